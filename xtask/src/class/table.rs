//! `grades.csv`, which is both our result and the instructor's to type in.
//!
//! Its last column has a checksum of each cell that we wrote. Any other cell was typed, and stays.
//! So the file can be sorted, passed round, or saved from a spreadsheet that had it open all along.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::sheet::{self, Sheet, as_text};
use super::{Assignment, Row};

const STUDENT: &str = "student";
const SCORE: &str = "score";
const ID: &str = "id";
const COMMENT: &str = "comment";
const CHECKSUMS: &str = "checksums";
const AFTER_THE_STEPS: [&str; 6] = [SCORE, "notes", ID, "late", "handed in", COMMENT];

/// What an instructor has typed in one row.
#[derive(Clone, Default)]
pub struct Typed {
    /// By step.
    pub points: BTreeMap<String, f64>,
    pub score: Option<f64>,
    pub comment: String,
    /// Those and any others, as they stand, by their headings.
    cells: BTreeMap<String, String>,
}

impl Typed {
    pub fn has_marks(&self) -> bool {
        self.score.is_some() || !self.points.is_empty()
    }
}

/// The table as an earlier run and the instructor have left it.
#[derive(Default)]
pub struct Table {
    /// Whether there was one, and all that was typed in it will be in the next.
    pub is_carried_over: bool,
    /// The rows in which anything was typed, until they find their student.
    lines: Vec<Line>,
    /// Headings that are not ours, under which something was typed.
    extra: Vec<String>,
}

struct Line {
    cells: BTreeMap<String, String>,
    checksums: BTreeSet<String>,
    typed: Typed,
}

/// A way to tell whether a line is a student's.
type Match<'a> = &'a dyn Fn(&Line, &Row) -> bool;

impl Table {
    pub fn read(path: &Path, assignment: &Assignment) -> Result<Self> {
        let read = || {
            let sheet = Sheet::read(path, |it| it.column(CHECKSUMS).is_some())?;
            sheet.map(|sheet| Self::of(&sheet, assignment)).transpose()
        };
        let table = if path.exists() { read() } else { Ok(None) };
        Ok(table
            .with_context(|| format!("{} is left as it is", path.display()))?
            .unwrap_or_default())
    }

    fn of(sheet: &Sheet, assignment: &Assignment) -> Result<Self> {
        let ours = headings(assignment);
        // A step's column follows it to a new number.
        let heading = |text: &String| {
            let name = assignment.worksheet.name_now(&plain(text));
            let mut known = ours.iter().map(String::as_str).chain([CHECKSUMS]);
            known.find(|it| plain(it) == name).unwrap_or(text).to_owned()
        };
        let header: Vec<_> = sheet.header.iter().map(heading).collect();
        let mut table = Self { is_carried_over: !sheet.has_title, ..Self::default() };
        for (number, cells) in &sheet.rows {
            let cell = |name| sheet.column(name).map_or("", |index| &cells[index]);
            let checksums: BTreeSet<_> =
                cell(CHECKSUMS).split('#').map(|it| it.trim().to_owned()).collect();
            let (mut all, mut typed) = (BTreeMap::new(), Typed::default());
            for ((written, heading), text) in sheet.header.iter().zip(&header).zip(cells) {
                if text.trim().is_empty() {
                    continue;
                }
                let is_new = all.insert(heading.clone(), text.clone()).is_none();
                ensure!(is_new, "line {number} has two cells under the heading `{heading}`");
                if heading != CHECKSUMS && !checksums.contains(&of_cell(written, text)) {
                    typed
                        .note(heading, text, assignment)
                        .with_context(|| format!("line {number}, under {heading}"))?;
                }
            }
            if !typed.cells.is_empty() {
                table.lines.push(Line { cells: all, checksums, typed });
            }
        }
        let is_extra = |it: &String| {
            !ours.contains(it) && table.lines.iter().any(|line| line.typed.cells.contains_key(it))
        };
        table.extra = header.into_iter().filter(is_extra).collect();
        Ok(table)
    }

    /// Gives each row what was typed for its student.
    pub fn apply(&mut self, rows: &mut [Row]) -> Result<()> {
        let by_checksum = |line: &Line, row: &Row| line.checksums.contains(&of_student(row));
        let is = |line: &Line, heading, text: &str| {
            line.cells.get(heading).is_some_and(|it| of_cell("", it) == of_cell("", &as_text(text)))
        };
        let by_id = |line: &Line, row: &Row| is(line, ID, &row.label.id);
        let by_name = |line: &Line, row: &Row| {
            is(line, STUDENT, row.name())
                && (!line.cells.contains_key(ID) || row.label.id.is_empty())
        };
        for line in std::mem::take(&mut self.lines) {
            let ways: [Match; 3] = [&by_checksum, &by_id, &by_name];
            let only = |fits: &Match| {
                let mut found = (0..rows.len()).filter(|&index| fits(&line, &rows[index]));
                found.next().filter(|_| found.next().is_none())
            };
            let Some(row) = ways.iter().find_map(only).map(|index| &mut rows[index]) else {
                self.lines.push(line);
                continue;
            };
            ensure!(
                row.typed.cells.is_empty(),
                "you have typed in two rows for {}; make them one",
                row.name()
            );
            if line.typed.has_marks()
                && by_checksum(&line, row)
                && !line.checksums.contains(&of_work(row))
            {
                row.flags
                    .push("The work has changed since you marked it, and your mark stands.".into());
            }
            row.typed = line.typed;
        }
        Ok(())
    }

    /// Who has something typed for them, and is in the export no more. Their rows stay as they are.
    pub fn strays(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.cells.get(STUDENT).map_or("a row with no name", |it| it))
    }

    pub fn to_bytes(&self, assignment: &Assignment, rows: &[Row]) -> Result<Vec<u8>> {
        let header = [headings(assignment), self.extra.clone(), vec![CHECKSUMS.into()]].concat();
        let line = |row: &Row| {
            let mut checksums = format!("#{}#{}", of_student(row), of_work(row));
            let mut cells = row.typed.cells.clone();
            for (heading, text) in header.iter().zip(our_cells(assignment, row)) {
                if !text.is_empty() && !cells.contains_key(heading) {
                    checksums += &format!("#{}", of_cell(heading, &text));
                    cells.insert(heading.clone(), text);
                }
            }
            cells.insert(CHECKSUMS.into(), checksums);
            cells
        };
        let lines = rows.iter().map(line).chain(self.lines.iter().map(|line| line.cells.clone()));
        let in_order = |mut cells: BTreeMap<_, _>| {
            (0, header.iter().map(|it| cells.remove(it).unwrap_or_default()).collect())
        };
        let rows = lines.map(in_order).collect();
        Sheet { delimiter: b',', has_title: false, header, rows }.to_bytes()
    }
}

impl Typed {
    fn note(&mut self, heading: &str, text: &str, assignment: &Assignment) -> Result<()> {
        let number = || {
            sheet::number(text).with_context(|| {
                format!("`{}` is no number of points, such as 2.5", text.escape_debug())
            })
        };
        match assignment.tasks.iter().find(|task| task.step.name == heading) {
            Some(task) => {
                let points = match &*text.trim().to_lowercase() {
                    "pass" => task.points,
                    "fail" => 0.0,
                    _ => number()?,
                };
                self.points.insert(heading.into(), points);
            }
            None if heading == SCORE => self.score = Some(number()?),
            None if heading == COMMENT => self.comment = text.trim().replace("\r\n", "\n"),
            None => {}
        }
        self.cells.insert(heading.into(), text.into());
        Ok(())
    }
}

fn headings(assignment: &Assignment) -> Vec<String> {
    let steps = assignment.tasks.iter().map(|task| &*task.step.name);
    [STUDENT].into_iter().chain(steps).chain(AFTER_THE_STEPS).map(String::from).collect()
}

/// In the order of the headings.
fn our_cells(assignment: &Assignment, row: &Row) -> Vec<String> {
    let word = |task| row.mark(task).map_or("", |mark| if mark.passed { "pass" } else { "fail" });
    let score = row.sum(assignment).map(|it| it.to_string()).unwrap_or_default();
    let (notes, late) = (row.notes(assignment), if row.label.late { "late" } else { "" });
    let ending = [&*score, &notes, &row.label.id, late, &row.label.time];
    let cells = [row.name()].into_iter().chain(assignment.tasks.iter().map(word)).chain(ending);
    cells.map(as_text).collect()
}

/// A heading, whatever its case and whatever parts its words.
fn plain(heading: &str) -> String {
    let words = heading.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}

fn checksum(inputs: impl Hash) -> String {
    let mut hasher = crc32fast::Hasher::new();
    inputs.hash(&mut hasher);
    format!("{:08x}", hasher.finalize())
}

/// The same however a spreadsheet has respelled the cell.
fn of_cell(heading: &str, text: &str) -> String {
    let words = || text.split_whitespace().collect::<String>().to_lowercase().replace('\'', "");
    let text = sheet::number(text).map_or_else(words, |number| number.to_string());
    let heading = plain(heading);
    // A spreadsheet turns a date into any of a dozen forms, and nobody has a reason to type one.
    checksum((heading != "handed-in").then_some((heading, text)).map(|it| it.0 + &it.1))
}

fn of_student(row: &Row) -> String {
    checksum((row.label.id.is_empty().then_some(&row.label.student), &row.label.id))
}

fn of_work(row: &Row) -> String {
    checksum(&row.work.last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::sites::Label;
    use crate::class::{Marked, Range};
    use crate::grading::{Mark, Work};
    use crate::testing::SmallCourse;

    /// Grades students who pass so many steps, over an earlier table. Returns it, and their scores.
    fn grade(earlier: &str, class: &[(&str, usize)]) -> Result<(String, Vec<f64>)> {
        let SmallCourse { course, folder } = SmallCourse::new();
        let assignment = Assignment::new(&course, "fog", &Range { from: None, through: None })?;
        let row = |&(name, passes): &(&str, usize)| {
            let mark = |(index, task): (usize, &crate::class::Task)| {
                let mut mark = Mark::default();
                (mark.step, mark.passed) = (task.step.name.clone(), index < passes);
                mark
            };
            let marks = assignment.tasks.iter().enumerate().map(mark).collect();
            let label = Label { student: name.into(), ..Label::default() };
            Row::new(label, Work::default(), Ok(Marked { marks, pictures: BTreeMap::new() }))
        };
        let (mut rows, path) = (Vec::from_iter(class.iter().map(row)), folder.path().join("a.csv"));
        files::write(&path, earlier)?;
        let mut table = Table::read(&path, &assignment)?;
        table.apply(&mut rows)?;
        let scores = rows.iter().filter_map(|row| row.score(&assignment)).collect();
        Ok((String::from_utf8(table.to_bytes(&assignment, &rows)?)?, scores))
    }

    #[test]
    fn what_is_typed_stays_and_all_else_follows_the_work() {
        let (table, scores) = grade("", &[("Ada", 1), ("Bo", 1), ("Cy", 1)]).unwrap();
        assert_eq!(scores, [1.0; 3]);
        let typed = table
            .replace("Ada,pass,fail", "Ada,pass,Pass")
            .replace("Bo,pass,fail,1", "Bo,pass,fail,0.5");
        // Ada's mark must outlast a run in which we agree with it.
        let (table, scores) = grade(&typed, &[("Ada", 2), ("Bo", 2), ("Cy", 2)]).unwrap();
        assert_eq!(scores, [3.0, 0.5, 3.0]);
        let (table, scores) = grade(&table, &[("Ada", 0), ("Cy", 0)]).unwrap();
        assert_eq!(scores, [2.0, 0.0]);
        assert_eq!(grade(&table, &[("Bo", 0)]).unwrap().1, [0.5]);
    }

    #[test]
    fn a_spreadsheets_own_spelling_is_no_edit_and_its_columns_are_kept() {
        let table = grade("", &[("Ada", 1), ("Bo", 1)]).unwrap().0.replace(',', ";");
        let saved = table
            .replace("Ada;pass;fail;1", "Ada;pass;fail;1,00")
            .replace("Bo;pass;fail", "Bo;pass;1,5");
        let saved = saved.replace("\r\n", ";Group\r\n").replace("fog-2-thick", "Fog 2 Thick ");
        let (table, scores) = grade(&saved, &[("Ada", 2), ("Bo", 1)]).unwrap();
        assert_eq!(scores, [3.0, 2.5]);
        assert_eq!(table.matches(",Group,").count(), 3);
    }

    #[test]
    fn a_mark_that_is_no_number_is_refused_with_its_line() {
        let table = grade("", &[("Ada", 1)]).unwrap().0.replace("fail,1", "fail,2/3");
        assert!(
            format!("{:#}", grade(&table, &[]).unwrap_err()).contains("line 2, under score: `2/3`")
        );
    }
}
