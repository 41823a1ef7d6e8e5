//! A course site's own gradebook file: who is in the class, and where their marks go.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use maud::html;
use regex_lite::Regex;

use super::sheet::{self, Sheet};
use super::sites::{Label, Site};
use super::{Assignment, Row};
use crate::grading::{Work, rounded};

/// Headings by which each site's file is known. The first is the one that says who a student is.
const SITES: [(Site, [&str; 2]); 5] = [
    (Site::Canvas, ["ID", "Section"]),
    (Site::Moodle, ["Identifier", "Maximum Grade"]),
    (Site::Brightspace, ["Username", "End-of-Line Indicator"]),
    (Site::Brightspace, ["OrgDefinedId", "End-of-Line Indicator"]),
    (Site::Blackboard, ["Username", "Last Name"]),
];

pub struct Roster {
    sheet: Sheet,
    site: Site,
    ids: usize,
    /// Where the marks go.
    column: usize,
    /// What the site takes the assignment to be out of.
    pub most: Option<f64>,
}

impl Roster {
    pub fn read(path: &Path, column: Option<&str>, worksheet: &str) -> Result<Self> {
        Self::open(path, column, worksheet)
            .with_context(|| format!("cannot use {}", path.display()))
    }

    fn open(path: &Path, wanted: Option<&str>, worksheet: &str) -> Result<Self> {
        let site = |sheet: &Sheet| {
            SITES.iter().find_map(|(site, [id, other])| {
                Some((*site, sheet.column(other).and(sheet.column(id))?))
            })
        };
        let unknown = "it is not the gradebook of Canvas, Brightspace or Blackboard, nor Moodle's grading \
                       worksheet, as each exports it in English";
        let sheet = Sheet::read(path, |it| site(it).is_some())?.context(unknown)?;
        let (site, ids) = site(&sheet).context(unknown)?;

        let pattern = Regex::new(match site {
            Site::Canvas => r"^(?<title>.*) \(\d+\)$",
            Site::Moodle => "(?i)^(?<title>grade)$",
            Site::Brightspace => r"^(?<title>.*) Points Grade(?: <.*MaxPoints:(?<most>[\d.]+).*)?$",
            Site::Blackboard => r"^(?<title>.*) \[Total Pts: (?:up to )?(?<most>[\d.,]+).*$",
        })?;
        let found = sheet
            .header
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, pattern.captures(it.trim())?)));
        let columns: Vec<_> = found.collect();
        let is_meant = |found: &regex_lite::Captures| match wanted {
            Some(name) => [&found[0], &found["title"]]
                .iter()
                .any(|it| it.to_lowercase() == name.trim().to_lowercase()),
            None => {
                columns.len() == 1
                    || found["title"]
                        .to_lowercase()
                        .split(|it: char| !it.is_alphanumeric())
                        .any(|it| it == worksheet)
            }
        };
        let [(column, found)] = columns.iter().filter(|it| is_meant(&it.1)).collect::<Vec<_>>()[..]
        else {
            ensure!(
                !columns.is_empty(),
                "it has no column for marks; make the assignment on the site first"
            );
            let names: Vec<_> =
                columns.iter().map(|it| format!("\n  {}", it.1[0].escape_debug())).collect();
            bail!("say which of its columns is for these marks, with --column:{}", names.concat());
        };

        let most = match site {
            Site::Canvas => {
                let is_label = |cell: &String| cell.split_whitespace().eq(["Points", "Possible"]);
                let row = sheet.rows.iter().find(|(_, cells)| cells.iter().any(is_label));
                Some(&*row.context("it lacks the row Points Possible; export it again")?.1[*column])
            }
            Site::Moodle => sheet
                .rows
                .first()
                .zip(sheet.column("Maximum Grade"))
                .map(|((_, cells), index)| &*cells[index]),
            _ => found.name("most").map(|it| it.as_str()),
        };
        let points = |text| {
            sheet::number(text).with_context(|| {
                format!("the assignment is out of `{text}`, and not a number of points")
            })
        };
        let most =
            most.filter(|it| !it.trim().is_empty()).map(points).transpose()?.filter(|it| *it > 0.0);
        let column = *column;
        drop(columns);
        Ok(Self { sheet, site, ids, column, most })
    }

    pub fn heading(&self) -> &str {
        &self.sheet.header[self.column]
    }

    fn cell(&self, index: usize, heading: &str) -> &str {
        self.sheet.column(heading).map_or("", |column| self.sheet.rows[index].1[column].trim())
    }

    /// None for a row that is no student's.
    fn student(&self, index: usize) -> Option<Label> {
        let id = self.sheet.rows[index].1[self.ids].trim();
        let id = id.trim_start_matches("Participant").trim_start_matches('#').trim();
        let parts = ["Student", "Full name", "First Name", "FirstName", "Last Name", "LastName"];
        let name = parts.map(|it| self.cell(index, it)).join(" ");
        let student = name.split_whitespace().collect::<Vec<_>>().join(" ");
        // Moodle's names hold no lateness, and this does.
        let late = self.cell(index, "Status").split(" - ").any(|part| part.ends_with(" late"));
        (!id.is_empty()).then(|| Label {
            site: Some(self.site),
            student,
            id: id.into(),
            late,
            ..Label::default()
        })
    }

    /// Finds each row's student, and adds a row for each student who has none.
    pub fn enrol(&self, rows: &mut Vec<Row>) -> Result<()> {
        let class: Vec<_> = (0..self.sheet.rows.len())
            .filter_map(|index| Some((index, self.student(index)?)))
            .collect();
        let words = |name: &str| -> BTreeSet<String> {
            name.split(|it: char| !it.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .map(str::to_lowercase)
                .collect()
        };
        // Brightspace's export and its gradebook have no id in common.
        let is_same = |ours: &Label, theirs: &Label| match ours.site {
            site if site == theirs.site && site != Some(Site::Brightspace) => {
                ours.id.eq_ignore_ascii_case(&theirs.id)
                    || sheet::number(&ours.id)
                        .is_some_and(|it| Some(it) == sheet::number(&theirs.id))
            }
            _ => {
                let names = [
                    theirs.student.clone(),
                    theirs.id.clone(),
                    format!("{} {}", theirs.id, theirs.student),
                ];
                names.iter().any(|name| !name.is_empty() && words(name) == words(&ours.student))
            }
        };
        let fitting =
            |row: &Row| class.iter().filter(|it| is_same(&row.label, &it.1)).collect::<Vec<_>>();
        let fits: Vec<_> = rows.iter().map(fitting).collect();
        let claims = |index| fits.iter().flatten().filter(|it| it.0 == index).count();
        ensure!(
            fits.iter().any(|it| !it.is_empty()),
            "nobody in the export is in the roster; are both of the same assignment?"
        );
        for (row, fits) in rows.iter_mut().zip(&fits) {
            match fits[..] {
                [(index, student)] if claims(*index) == 1 => {
                    row.enrolment = Some(*index);
                    row.label.late |= student.late;
                    if row.label.site == Some(Site::Canvas) {
                        row.label.student = student.student.clone();
                    }
                }
                [] => row.flags.push("Is not in the roster, and so not in the upload.".into()),
                _ => row.flags.push("Cannot be told from another student in the roster, and so is not in the upload.".into()),
            }
        }
        // Canvas lists the teacher's own view of the course as a student.
        for (index, student) in
            class.iter().filter(|it| claims(it.0) == 0 && it.1.student != "Student, Test")
        {
            let row = Row::new(student.clone(), Work::default(), Err(String::new()));
            rows.push(Row { is_absent: true, enrolment: Some(*index), ..row });
        }
        Ok(())
    }

    /// A score, out of what the site takes the assignment to be out of.
    pub fn scaled(&self, score: f64, assignment: &Assignment) -> f64 {
        let total = assignment.total();
        self.most.filter(|_| total > 0.0).map_or(score, |most| rounded(score * most / total))
    }

    /// The file with the marks in it. `sent` has all that earlier runs have put in one, so what is
    /// not in that was typed on the site, and stays unless another was typed in our table.
    pub fn filled(
        &self,
        assignment: &Assignment,
        rows: &mut [Row],
        sent: &mut BTreeSet<String>,
    ) -> Result<Vec<u8>> {
        let mut sheet = self.sheet.clone();
        let has_commas = sheet.delimiter == b';'
            || sheet.rows.iter().any(|(_, cells)| {
                cells.iter().any(|it| it.contains(',') && sheet::number(it).is_some())
            });
        for row in rows {
            let Some(index) = row.enrolment else { continue };
            let (cells, id) = (&mut sheet.rows[index].1, &row.label.id);
            if let Some(score) = row.score(assignment).map(|it| self.scaled(it, assignment)) {
                let (theirs, record) = (cells[self.column].trim(), |mark: f64| {
                    format!("{id} {} {mark}", row.label.student)
                });
                let is_theirs = match sheet::number(theirs) {
                    Some(mark) => {
                        mark != score && !sent.contains(&record(mark)) && !row.typed.has_marks()
                    }
                    None => ["EX", "N/A"].contains(&theirs),
                };
                if is_theirs {
                    row.flags.push(format!(
                        "The gradebook has {theirs} already, and that is left as it is."
                    ));
                } else {
                    sent.insert(record(score));
                    cells[self.column] =
                        score.to_string().replace('.', if has_commas { "," } else { "." });
                }
            }
            if let Some(column) =
                self.sheet.column("Feedback comments").filter(|_| !row.typed.comment.is_empty())
            {
                cells[column] =
                    html! { @for line in row.typed.comment.lines() { p { (line) } } }.into_string();
            }
        }
        sheet.to_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::Range;
    use crate::testing::SmallCourse;

    /// The upload, for students of whom each has 2 of 3 points, and who is absent.
    fn fill(roster: &str, column: Option<&str>, files: &[&str]) -> Result<(String, Vec<String>)> {
        let SmallCourse { course, folder } = SmallCourse::new();
        let assignment = Assignment::new(&course, "fog", &Range { from: None, through: None })?;
        let path = folder.path().join("roster.csv");
        files::write(&path, roster)?;
        let row = |name: &&str| {
            let mut row = Row::new(Label::of(name).unwrap(), Work::default(), Err(String::new()));
            row.typed.points.insert("fog-2-thick".into(), 2.0);
            row
        };
        let (roster, mut rows) =
            (Roster::read(&path, column, "fog")?, files.iter().map(row).collect());
        roster.enrol(&mut rows)?;
        let upload =
            String::from_utf8(roster.filled(&assignment, &mut rows, &mut BTreeSet::new())?)?;
        let absent = rows.iter().filter(|row| row.is_absent).map(|row| row.name().into());
        Ok((upload.trim_start_matches('\u{feff}').replace('\r', ""), absent.collect()))
    }

    #[test]
    fn each_sites_file_comes_back_with_one_column_changed() {
        for (roster, mark, file) in [
            (
                "Student;ID;Section;Quiz (4);Fog lab (5);Final Score\n    Points Possible;;;2,00;10,00;(read only)\n\
                 B, Ada;7;A;1,00;?;50\nBo;8;A;;;\nStudent, Test;9;A;;;\n",
                "6,67",
                "bada_7_1_a.zip",
            ),
            (
                "Identifier,Full name,Grade,Maximum grade\nParticipant 7,Ada B,?,100.00\nParticipant 8,Bo,,100.00\n",
                "66.67",
                "Ada B_7_assignsubmission_file",
            ),
            (
                "Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:3>,End-of-Line Indicator\n#ab,B,Ada,?,#\n#bo,,Bo,,#\n",
                "2",
                "7-1 - Ada B - Feb 1, 2027 905 AM",
            ),
            (
                "Last Name\tFirst Name\tUsername\tLab [Total Pts: 6 Score] |77\nB\tAda\tab\t?\n\tBo\tbo\t\n",
                "4",
                "Lab_ab_attempt_2027-01-31-23-59-00_a.zip",
            ),
        ] {
            let (upload, absent) = fill(&roster.replace('?', ""), None, &[file]).unwrap();
            assert_eq!((upload, absent), (roster.replace('?', mark), vec!["Bo".into()]));
        }
    }

    #[test]
    fn a_column_is_never_guessed_and_an_excuse_stands() {
        let (roster, ada) = (
            "Student,ID,Section,A (4),B (5)\nPoints Possible,,,3,3\nAda,7,,,EX\n",
            ["ada_7_1_a.zip"],
        );
        assert!(
            format!("{:#}", fill(roster, None, &ada).unwrap_err())
                .contains("--column:\n  A (4)\n  B (5)")
        );
        assert!(fill(roster, Some("a"), &ada).unwrap().0.ends_with("Ada,7,,2,EX\n"));
        assert_eq!(fill(roster, Some("B (5)"), &ada).unwrap().0, roster);
    }
}
