//! A class's results: a table for a spreadsheet, and a page to read.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::{Evidence, Mark};
use crate::course::Step;

/// One student's results.
#[derive(Serialize, Deserialize)]
pub struct Row {
    pub student: String,
    /// One for each exercise, set or not; or why the submission could not be read.
    pub marks: Result<Vec<Mark>, String>,
    /// The pictures' files, by step.
    pub pictures: BTreeMap<String, String>,
    /// The text of the best work that passed, or else of the final work, by file.
    pub sources: BTreeMap<String, String>,
}

/// An exercise that was set, with what its source must be read for.
pub type Column<'a> = (&'a Step, Option<String>);

impl Row {
    fn passed(&self, index: usize) -> bool {
        self.marks.as_ref().is_ok_and(|marks| marks[index].passed)
    }

    fn score(&self, columns: &[Column]) -> usize {
        (0..columns.len()).filter(|&index| self.passed(index)).count()
    }

    /// What a person should look into, at any step, set or not.
    fn doubts(&self) -> Option<String> {
        let marks = self.marks.iter().flatten();
        let doubts =
            marks.filter_map(|it| Some(format!("Review {}: {}", it.step, it.review.as_ref()?)));
        doubts.reduce(|all, next| all + " " + &next)
    }

    fn notes(&self, columns: &[Column]) -> String {
        let marks = match &self.marks {
            Ok(marks) => columns.iter().zip(marks),
            Err(why) => return format!("Not graded: {why}"),
        };
        let named = |((step, _), mark): (&Column, &Mark)| format!("{step}: {}", mark.headline);
        let kept =
            marks.clone().find(|(_, mark)| mark.passed && mark.evidence == Evidence::KeptCopy);
        let skipped = marks.clone().filter(|(_, mark)| mark.evidence == Evidence::Skipped);
        let skipped: Vec<_> = skipped.map(|((step, _), _)| &*step.name).collect();
        let failed = marks.clone().filter(|(_, it)| !it.passed && it.evidence != Evidence::Skipped);
        let failed = failed.min_by_key(|(_, mark)| mark.review.is_none());
        let review: Vec<_> = marks
            .filter(|((_, review), mark)| review.is_some() && mark.passed)
            .map(|((step, _), _)| &*step.name)
            .collect();
        let notes = [
            self.doubts(),
            kept.map(|((step, _), _)| format!("{step} passes by its kept copy.")),
            (!skipped.is_empty()).then(|| format!("Skipped: {}.", skipped.join(", "))),
            failed.map(named),
            (!review.is_empty())
                .then(|| format!("Only the source shows the method of {}.", review.join(", "))),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn word(passed: bool) -> &'static str {
    if passed { "pass" } else { "fail" }
}

pub fn write_csv(path: &Path, columns: &[Column], rows: &[Row]) -> Result<()> {
    // Excel reads accents rightly only after a byte-order mark.
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    let steps = columns.iter().map(|(step, _)| step.name.as_str());
    table.write_record(["student"].into_iter().chain(steps).chain(["score", "notes"]))?;
    for row in rows {
        let results = (0..columns.len()).map(|index| word(row.passed(index)).to_owned());
        let ending = [row.score(columns).to_string(), as_text(&row.notes(columns))];
        table.write_record([as_text(&row.student)].into_iter().chain(results).chain(ending))?;
    }
    files::write(path, table.into_inner()?)
}

/// Keeps a spreadsheet from taking text for a formula. Where the list separator is `;`, a cell
/// can begin after one of those too.
fn as_text(text: &str) -> String {
    let guard = |piece: &str| {
        if piece.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{piece}")
        } else {
            piece.into()
        }
    };
    text.split_inclusive([';', '\t', '\n', '\r']).map(guard).collect()
}

/// `pictures` is a folder beside the page.
pub fn write_html(
    path: &Path,
    pictures: &Path,
    worksheet: &str,
    columns: &[Column],
    rows: &[Row],
) -> Result<()> {
    let pictures = pictures.file_name().unwrap_or_default().to_string_lossy();
    let pictures = utf8_percent_encode(&pictures, NON_ALPHANUMERIC).to_string();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Grades: " (worksheet) }
            style { (PreEscaped(include_str!("report.css"))) }
            h1 { "Grades: " (worksheet) }
            (summary(columns, rows))
            @for (number, row) in rows.iter().enumerate() { (student(number, row, columns, &pictures)) }
        }
    };
    files::write(path, page.into_string())
}

fn summary(columns: &[Column], rows: &[Row]) -> Markup {
    html! {
        table {
            tr { th { "Student" } @for (step, _) in columns { th { (step.name) } } th { "Score" } }
            @for (number, row) in rows.iter().enumerate() {
                tr {
                    td { a href={ "#student-" (number) } { (row.student) } }
                    @for result in (0..columns.len()).map(|index| word(row.passed(index))) { td class=(result) { (result) } }
                    td { (row.score(columns)) }
                }
            }
        }
    }
}

fn student(number: usize, row: &Row, columns: &[Column], pictures: &str) -> Markup {
    let marks = columns.iter().zip(row.marks.iter().flatten());
    let reached = (0..columns.len()).rfind(|&index| row.passed(index)).map_or(0, |last| last + 1);
    let needs_reading = marks.clone().any(|((_, review), mark)| review.is_some() && mark.passed);
    html! {
        section id={ "student-" (number) } {
            h2 { (row.student) small { (row.score(columns)) " of " (columns.len()) } }
            @if let Err(why) = &row.marks { p.fail { "Not graded: " (why) } }
            @if let Some(doubts) = row.doubts() { p.review { (doubts) } }
            @for (index, ((step, review), mark)) in marks.enumerate() {
                // Open are the last step that passes, the one after it, and any to be reviewed.
                details open[(index + 1 == reached || index == reached || mark.review.is_some())] {
                    summary {
                        b class=(word(mark.passed)) { (step.name) } " " (mark.summary())
                    }
                    @if !mark.details.is_empty() { pre { (mark.details) } }
                    @if let Some(file) = row.pictures.get(&step.name) {
                        img src={ (pictures) "/" (file) } loading="lazy" alt="The student's frame, the expected one, and their difference";
                    }
                }
                @if let (Some(review), true) = (review, mark.passed) {
                    p.review { "Results cannot tell the method here, so read the source below. " (review) }
                }
            }
            @for (name, text) in &row.sources {
                details open[needs_reading] { summary { code { (name) } } pre.source { (text) } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn no_name_becomes_a_formula() {
        assert_eq!(as_text("Zoë Smith-Jones"), "Zoë Smith-Jones");
        assert_eq!(as_text("=1+1"), "'=1+1");
        assert_eq!(as_text(" @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(as_text("a;-2+3"), "a;'-2+3");
    }
}
