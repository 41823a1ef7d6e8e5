//! The pages: one of the whole class for the instructor, and one for each student.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Assignment, Roster, Row, Task};
use crate::grading::Evidence;

/// The most of one source file that a page shows.
const MOST_SHOWN: usize = 50_000;
const MOST_DIAGNOSES: usize = 8;

pub struct Report<'a> {
    pub assignment: &'a Assignment<'a>,
    pub roster: Option<&'a Roster>,
    pub rows: &'a [Row],
    /// The folder of pictures, which lies beside the instructor's page.
    pub store: &'a Path,
}

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Instructor,
    Student,
}

impl Report<'_> {
    pub fn class_page(&self) -> String {
        let Assignment { worksheet, tasks } = self.assignment;
        let mut scores: Vec<_> =
            self.rows.iter().filter_map(|row| row.score(self.assignment)).collect();
        scores.sort_by(f64::total_cmp);
        let count = |is_one: fn(&Row) -> bool| self.rows.iter().filter(|row| is_one(row)).count();
        let figures = [
            (count(|row| !row.is_absent), "handed in"),
            (count(|row| row.label.late), "late"),
            (count(|row| row.is_absent), "handed in nothing"),
            (count(|row| !row.to_review().is_empty()), "to review"),
        ];
        let body = html! {
            header {
                div { p.kicker { "Grades · " (worksheet.name) } h1 { (worksheet.title) } }
            }
            div.figures {
                @if let Some(high) = scores.get(scores.len() / 2) {
                    div { b { (crate::grading::rounded(high.midpoint(scores[(scores.len() - 1) / 2]))) small { " / " (self.assignment.total()) } } "median" }
                }
                @for (number, what) in figures.into_iter().filter(|it| it.0 > 0) { div { b { (number) } (what) } }
            }
            div.columns { (self.passes()) (self.diagnoses()) }
            (self.reviews())
            h2 { "The class" }
            table.card.class {
                tr { th { "Student" } @for task in tasks { th title=(task.title) { (task.step.own_name()) } } th { "Score" } }
                @for (number, row) in self.rows.iter().enumerate() {
                    tr {
                        td { (link(number, row)) @if row.label.late { span.tag { "late" } } }
                        @if row.sum(self.assignment).is_some() {
                            @for task in tasks { td { (sign(row, task)) } }
                        } @else {
                            td.aside colspan=(tasks.len()) { @if row.is_absent { "handed in nothing" } @else { "not graded" } }
                        }
                        td { b { @if let Some(score) = row.score(self.assignment) { (score) } } }
                    }
                }
            }
            @for (number, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.is_absent) {
                section id={ "student-" (number) } { (self.student(row, Reader::Instructor)) }
            }
        };
        page(&format!("Grades: {}", worksheet.name), body)
    }

    /// Each student's page, by the name under which their site takes it back.
    pub fn feedback(&self) -> BTreeMap<String, String> {
        let mut pages = BTreeMap::new();
        for row in self.rows.iter().filter(|row| !row.is_absent) {
            let name = match (&*row.label.address, &*row.label.id) {
                ("", "") => row.label.student.clone(),
                ("", id) => id.replace(['/', '\\', ':'], "_"),
                (address, _) => format!("{address}feedback"),
            };
            let mut names = (1..).map(|again| {
                if again == 1 { format!("{name}.html") } else { format!("{name} {again}.html") }
            });
            let name = names.find(|it| !pages.contains_key(it)).unwrap_or_default();
            let title = format!("{}: {}", self.assignment.worksheet.title, row.name());
            pages.insert(
                name,
                page(&title, html! { article { (self.student(row, Reader::Student)) } }),
            );
        }
        pages
    }

    fn passes(&self) -> Markup {
        html! {
            div {
                h2 { "Passes by step" }
                table.card.bars {
                    @for task in &self.assignment.tasks {
                        @let points: Vec<_> = self.rows.iter().filter_map(|row| row.points(task)).collect();
                        @let passes = self.rows.iter().filter(|row| passes(row, task)).count();
                        tr {
                            td { (task.step.own_name()) }
                            td { div.bar { div style={ "width: " (100 * passes / points.len().max(1)) "%" } {} } }
                            td { (passes) " of " (points.len()) }
                        }
                    }
                }
            }
        }
    }

    fn diagnoses(&self) -> Markup {
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        for mark in self.rows.iter().filter_map(|row| row.stumble(self.assignment)) {
            *counts
                .entry((&mark.step, mark.cause.as_ref().unwrap_or(&mark.headline)))
                .or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        html! {
            div {
                h2 { "The commonest diagnoses" }
                table.card.counts {
                    @for ((step, cause), count) in counts.iter().take(MOST_DIAGNOSES) {
                        tr { td { b { (count) } } td { (prose(cause)) " " small { (step) } } }
                    }
                    @if counts.is_empty() { tr { td { "There are none." } } }
                }
            }
        }
    }

    fn reviews(&self) -> Markup {
        let rows = || self.rows.iter().enumerate();
        let names = |is_one: &dyn Fn(&Row) -> bool| {
            let mut found = rows().filter(|(_, row)| is_one(row));
            let (number, row) = found.next()?;
            Some(
                html! { (link(number, row)) @for (number, row) in found { " · " (link(number, row)) } },
            )
        };
        let list = html! {
            @for (number, row) in rows().filter(|(_, row)| !row.to_review().is_empty()) {
                tr { td { (link(number, row)) } td { @for note in row.to_review() { div { (note) } } } }
            }
            @for task in &self.assignment.tasks {
                @if let Some(names) = names(&|row| row.unread(self.assignment).iter().any(|it| it.step == task.step)) {
                    tr { td { (task.step.name) } td { div { (prose(task.review.as_deref().unwrap_or_default())) } (names) } }
                }
            }
            @if let Some(names) = names(&|row| row.is_absent) { tr { td { "Handed in nothing" } td { (names) } } }
        };
        html! {
            @if !list.0.is_empty() {
                h2 { "To review" }
                table.card.reviews { (list) }
                p.aside { "Type your points over a step's cell or the score in the table, and grade again." }
            }
        }
    }

    fn student(&self, row: &Row, reader: Reader) -> Markup {
        let (assignment, label) = (self.assignment, &row.label);
        let is_to_be_read = reader == Reader::Instructor && !row.unread(assignment).is_empty();
        let kept = row.marks().iter().rfind(|mark| mark.evidence == Evidence::KeptCopy);
        let kept = kept
            .filter(|_| reader == Reader::Instructor)
            .and_then(|it| row.work.kept.get_key_value(&it.step));
        let copies = [(String::new(), &row.work.last)]
            .into_iter()
            .chain(kept.map(|(step, it)| (format!("passed/{step}/"), it)));
        html! {
            header {
                div {
                    @if reader == Reader::Student { p.kicker { (assignment.worksheet.title) } }
                    h1 { (row.name()) @if label.late { span.tag { "late" } } }
                }
                @if let Some(score) = row.score(assignment) {
                    div.score {
                        b { (score) } " / " (assignment.total())
                        @if let Some((roster, most)) = self.roster.and_then(|it| Some((it, it.most?))).filter(|it| it.1 != assignment.total()) {
                            small { "which is " (roster.scaled(score, assignment)) " of " (most) }
                        }
                    }
                }
            }
            @if !row.typed.comment.is_empty() { blockquote { p.kicker { "From your instructor" } (row.typed.comment) } }
            @if row.typed.score.is_some() { p.aside { "The score was set by your instructor." } }
            @if let Some(why) = row.why_ungraded() { p.note { (why) } }
            @for remark in &row.remarks { p.aside { (remark) } }
            @if reader == Reader::Instructor { @for flag in &row.flags { p.note { (flag) } } }
            div.card { @for task in &assignment.tasks { (self.step(row, task, reader)) } }
            div.card {
                @for (folder, sources) in copies {
                    @for name in sources.0.keys().filter(|name| !row.work.lent.contains(name)) {
                        details open[is_to_be_read] {
                            summary { code { (folder) (name) } }
                            pre.source { @for line in sources.text(name).chars().take(MOST_SHOWN).collect::<String>().lines() { span { (line) } "\n" } }
                        }
                    }
                }
            }
        }
    }

    fn step(&self, row: &Row, task: &Task, reader: Reader) -> Markup {
        let Some(points) = row.points(task) else { return html! {} };
        let (name, mark) = (&task.step.name, row.mark(task));
        let is_stumble = row.stumble(self.assignment).is_some_and(|it| it.step == *name);
        // Beyond the step that a student was on, a picture shows only that they were not there yet.
        let is_telling = is_stumble || mark.is_some_and(|it| it.passed || it.review.is_some());
        let picture = row.marked.as_ref().ok().and_then(|it| it.pictures.get(name));
        let picture = picture.and_then(|file| match reader {
            Reader::Student if !is_telling => None,
            Reader::Student => Some(format!(
                "data:image/png;base64,{}",
                BASE64_STANDARD.encode(std::fs::read(self.store.join(file)).ok()?)
            )),
            Reader::Instructor => Some(format!(
                "{}/{file}",
                utf8_percent_encode(&self.store.file_name()?.to_string_lossy(), NON_ALPHANUMERIC)
            )),
        });
        let details = mark.map_or("", |it| &it.details);
        let details = if is_telling || reader == Reader::Instructor { details } else { "" };
        let summary = html! {
            (sign(row, task))
            div {
                b { (task.title) } " " small { (name) }
                p {
                    @if row.typed.points.contains_key(name) { "Marked by your instructor. " @if mark.is_some() { "The check said: " } }
                    @if let Some(mark) = mark { (prose(&mark.summary())) }
                }
            }
            span.points { (points) " / " (task.points) }
        };
        html! {
            @if picture.is_none() && details.is_empty() {
                div.step { (summary) }
            } @else {
                details open[is_stumble || mark.is_some_and(|it| it.review.is_some())] {
                    summary.step { (summary) }
                    div.findings {
                        @if mark.is_some_and(|it| it.is_wrong) { p.words { (prose(details)) } } @else if !details.is_empty() { pre { (details) } }
                        @if let Some(picture) = picture { img src=(picture) loading="lazy" alt="The frame that was drawn, beside the expected one"; }
                    }
                }
            }
            @if let (Reader::Instructor, Some(review)) = (reader, &task.review) {
                @if row.unread(self.assignment).iter().any(|it| it.step == task.step) {
                    p.note { "Results cannot tell the method here, so read the source below. " (prose(review)) }
                }
            }
        }
    }
}

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("pages.css"))) }
            (body)
        }
    };
    page.into_string()
}

/// Text with its `code` picked out.
fn prose(text: &str) -> Markup {
    html! { @for (index, piece) in text.split('`').enumerate() { @if index % 2 == 1 { code { (piece) } } @else { (piece) } } }
}

fn link(number: usize, row: &Row) -> Markup {
    html! { @if row.is_absent { (row.name()) } @else { a href={ "#student-" (number) } { (row.name()) } } }
}

fn passes(row: &Row, task: &Task) -> bool {
    match row.typed.points.get(&task.step.name) {
        Some(points) => *points >= task.points,
        None => row.mark(task).is_some_and(|mark| mark.passed),
    }
}

fn sign(row: &Row, task: &Task) -> Markup {
    html! {
        @match row.points(task) {
            None => {}
            Some(_) if passes(row, task) => span.sign.pass title="pass" { "✓" },
            Some(0.0) => span.sign.fail title="fail" { "✗" },
            Some(_) => span.sign.part title="in part" { "◐" },
        }
    }
}
