//! A course site's export, sorted by student.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::sites::{Label, Site};
use crate::course::{Course, Worksheet};
use crate::grading::{Contents, NoWork, Work, is_archive};
use crate::{scratch, sources};

const MOST_UNPACKED: u128 = 32 << 30;

pub struct Export {
    pub submissions: Vec<Submission>,
    /// Holds the files, if they came as a zip file.
    _unpacked: TempDir,
}

/// All that one student handed in, from the earliest to the latest.
pub struct Submission(Vec<HandIn>);

/// Files that belong together.
type HandIn = Vec<(Label, PathBuf)>;

/// The hand-in that counts.
pub struct Choice {
    pub label: Label,
    pub work: Result<Work>,
    /// Says what else there was.
    pub note: Option<String>,
}

impl Export {
    /// `is_ours` knows the roster and the results, which may lie in the same folder.
    pub fn read(
        path: &Path,
        course: &Course,
        worksheet: &Worksheet,
        is_ours: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        let unpacked = scratch::temporary()?;
        let list = |path: &Path| entries(path, unpacked.path(), &is_ours);
        let mut found = list(path).with_context(|| format!("cannot read {}", path.display()))?;
        // The whole class may lie within one more folder or zip file.
        while let [(name, only)] = found.as_slice()
            && Label::of(name).is_none()
            && let Ok(inner) = list(only)
            && (inner.iter().any(|(name, _)| Label::of(name).is_some())
                || Work::read(only, course, worksheet)
                    .is_err_and(|why| matches!(why.downcast_ref(), Some(NoWork::Ambiguous(_)))))
        {
            found = inner;
        }

        let mut students: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (name, path) in &found {
            // Brightspace adds a list of the files.
            if name != "index.html" {
                let label = Label::of(name).unwrap_or_else(|| plain_label(name, path, &found));
                students
                    .entry((label.student.clone(), label.id.clone()))
                    .or_default()
                    .push((label, path.clone()));
            }
        }
        ensure!(!students.is_empty(), "{} holds no submission", path.display());
        Ok(Self {
            submissions: students.into_values().map(Submission::of).collect(),
            _unpacked: unpacked,
        })
    }
}

/// What is in a folder, or in a zip file, which is unpacked within `spare`.
fn entries(
    path: &Path,
    spare: &Path,
    is_ours: impl Fn(&Path) -> bool,
) -> Result<Vec<(String, PathBuf)>> {
    let mut folder = path.to_owned();
    if !path.is_dir() {
        let zip = zip::ZipArchive::new(File::open(path)?);
        let mut zip = zip.context("it is neither a folder nor a whole zip file")?;
        ensure!(zip.decompressed_size().unwrap_or(0) <= MOST_UNPACKED, "it unpacks to over 32 GB");
        folder = TempDir::new_in(spare)?.keep();
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index)?;
            if let Some(place) = entry.enclosed_name().filter(|_| entry.is_file()) {
                let place = folder.join(place);
                sources::create_folder(&place.with_file_name(""))?;
                files::write_with(&place, |file| Ok(std::io::copy(&mut entry, file).map(drop)?))?;
            }
        }
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(&folder).min_depth(1).max_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        // A site's name may hold a student's own, whatever that is like.
        let name = sources::relative_name(&path, &folder);
        let is_litter =
            sources::is_litter(&name) && (name.starts_with('.') || Label::of(&name).is_none());
        found.extend((!is_litter && !is_ours(&path)).then_some((name, path)));
    }
    Ok(found)
}

/// A file or folder that is named after its student.
fn plain_label(name: &str, path: &Path, all: &[(String, PathBuf)]) -> Label {
    let stem = |name: &str, path: &Path| match name.rsplit_once('.') {
        Some((stem, _)) if !path.is_dir() => stem.trim_end_matches(".tar").to_owned(),
        _ => name.into(),
    };
    // Two of one name may be two people's, so their rows must differ.
    let is_alone = all.iter().filter(|it| stem(&it.0, &it.1) == stem(name, path)).count() == 1;
    let student = if is_alone { stem(name, path) } else { name.into() };
    Label { student, file: if path.is_dir() { "" } else { name }.into(), ..Label::default() }
}

impl Submission {
    fn of(mut parts: HandIn) -> Self {
        parts.sort_by_key(|(label, _)| (label.time.clone(), label.serial));
        if parts[0].0.site == Some(Site::Blackboard) {
            read_receipts(&mut parts);
        }
        let mut hand_ins: Vec<HandIn> = Vec::new();
        for (label, path) in parts {
            // Canvas does not say which files came together. Loose sources did, and archives did not.
            let is_loose = |label: &Label, path: &Path| !is_archive(&label.file) && !path.is_dir();
            let belongs = |(other, its_path): &(Label, PathBuf)| match label.site {
                Some(Site::Canvas) => is_loose(&label, &path) && is_loose(other, its_path),
                _ => label.time == other.time,
            };
            match hand_ins.iter_mut().find(|it| belongs(&it[0])) {
                Some(hand_in) => hand_in.push((label, path)),
                None => hand_ins.push(vec![(label, path)]),
            }
        }
        hand_ins.sort_by_key(|it| (latest(it).time.clone(), latest(it).serial));
        Self(hand_ins)
    }

    /// The latest hand-in that holds work on this worksheet, or that might.
    pub fn choose(&self, course: &Course, worksheet: &Worksheet) -> Choice {
        let (mut others, mut chosen) = (Vec::new(), None);
        for hand_in in self.0.iter().rev() {
            match self.open(hand_in).and_then(|it| Work::find(it, course, worksheet)) {
                Err(why) if matches!(why.downcast_ref(), Some(NoWork::Only(_))) => {
                    if let Ok(NoWork::Only(names)) = why.downcast() {
                        others.extend(names);
                    }
                }
                work => {
                    chosen = Some((hand_in, work));
                    break;
                }
            }
        }
        let last = &self.0[self.0.len() - 1];
        let (hand_in, work) = chosen.unwrap_or((last, Err(NoWork::Only(others).into())));
        let rest: Vec<_> = self.0.iter().filter(|it| *it != hand_in).map(describe).collect();
        let note = (!rest.is_empty()).then(|| {
            format!("What counts is {}. Also handed in: {}.", describe(hand_in), rest.join("; "))
        });
        Choice { label: latest(hand_in).clone(), work, note }
    }

    fn open(&self, hand_in: &HandIn) -> Result<Contents> {
        if self.0.len() > 1 && !self.0.iter().all(|it| latest(it).can_be_ordered()) {
            bail!("the dates of its hand-ins are not in English; leave only the one to grade");
        }
        // Canvas turns a second main.rs into main-1.rs.
        let again = Regex::new(r"-\d+(\.(rs|vert|frag))$")?;
        let mut contents = Contents::default();
        for (label, path) in hand_in {
            contents.add(&again.replace(&label.file, "$1"), path)?;
        }
        Ok(contents)
    }
}

/// The label of the last source file or, if there is none, of the last file.
fn latest(hand_in: &HandIn) -> &Label {
    let source = hand_in.iter().rfind(|(label, _)| sources::folder_for(&label.file).is_some());
    &source.unwrap_or(&hand_in[hand_in.len() - 1]).0
}

fn describe(hand_in: &HandIn) -> String {
    match latest(hand_in) {
        Label { time, .. } if !time.is_empty() => format!("that of {time}"),
        Label { file, late: true, .. } => format!("{file} (late)"),
        Label { file, .. } => file.clone(),
    }
}

/// Only Blackboard's receipt has the student's name, and says where the username begins.
fn read_receipts(parts: &mut HandIn) {
    let receipts = parts.iter().filter(|(label, _)| label.file == ".txt");
    let receipt =
        receipts.filter_map(|(_, path)| files::read_text(path).ok()).next().unwrap_or_default();
    let named = receipt
        .lines()
        .next()
        .and_then(|line| line.split_once(": ")?.1.trim_end().strip_suffix(')')?.rsplit_once(" ("));
    for (label, _) in parts {
        let (student, id) = named.unwrap_or((&label.id, &label.id));
        (label.student, label.id) = (student.into(), id.into());
        if label.file == ".txt" {
            label.file = "receipt.txt".into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::zip_of;
    use crate::testing::SmallCourse;

    /// A line for each student: who, and which `main.rs` counts or why none does.
    fn read(files: &[(&str, &str)]) -> Vec<String> {
        let (SmallCourse { course, folder }, name) = (SmallCourse::new(), "src/main.rs");
        let packed = |&(file, text): &(&str, &str)| match file.ends_with(".zip") {
            true => (file.to_owned(), zip_of([(name, text)]).unwrap()),
            false => (file.to_owned(), text.into()),
        };
        let (path, fog) = (folder.path().join("export.zip"), course.worksheet("fog").unwrap());
        files::write(&path, zip_of(files.iter().map(packed)).unwrap()).unwrap();
        let export = Export::read(&path, &course, fog, |_| false).unwrap();
        let line = |submission: &Submission| {
            let Choice { label, work, note } = submission.choose(&course, fog);
            let found = work.map_or_else(|why| why.to_string(), |work| work.last.text(name));
            format!(
                "{}|{}|{}|{found}|{}",
                label.student,
                label.id,
                label.late,
                note.unwrap_or_default()
            )
        };
        export.submissions.iter().map(line).collect()
    }

    #[test]
    fn the_latest_file_with_work_in_it_counts_on_canvas() {
        let lines = read(&[
            ("all/ada_1_99_my-fog.zip", "first"),
            ("all/ada_LATE_1_100_my-fog-1.zip", "second"),
            ("all/ada_LATE_1_101_my-rain.zip", "other"),
            ("all/bo_2_7_main.rs", "fn main"),
            ("all/bo_2_8_main-1.rs", "fn main again"),
            ("all/cy_3_5_a.zip", "superseded"),
            ("all/cy_3_6_a.rar", "Rar!"),
            ("all/di_4_text.html", "Sorry."),
        ]);
        let expected = [
            "ada|1|true|second|What counts is my-fog-1.zip (late). Also handed in: my-fog.zip; my-rain",
            "bo|2|false|fn main again|",
            "cy|3|false|a.rar cannot be opened: it is packed with RAR",
            "di|4|false|it holds no src/main.rs of this worksheet, but only text.html|",
        ];
        assert!(
            lines.len() == 4 && lines.iter().zip(expected).all(|(a, b)| a.starts_with(b)),
            "{lines:#?}"
        );
    }

    #[test]
    fn a_student_is_one_row_on_the_other_sites_too() {
        let moodle = [
            ("Ada B_7_assignsubmission_file/a.zip", "code"),
            ("Ada B_7_assignsubmission_onlinetext/onlinetext.html", "Hello"),
        ];
        assert_eq!(read(&moodle), ["Ada B|7|false|code|"]);
        let brightspace = [
            ("7-1 - Ada B - Feb 1, 2027 905 AM/a.zip", "new"),
            ("7-1 - Ada B - Jan 31, 2027 1159 PM/a.zip", "old"),
            ("index.html", ""),
        ];
        let note =
            "What counts is that of 2027-02-01 09:05. Also handed in: that of 2027-01-31 23:59.";
        assert_eq!(read(&brightspace), [format!("Ada B|7|false|new|{note}")]);
        let blackboard = [
            ("Lab_1_a_b_attempt_2027-01-31-23-59-00.txt", "Name: Ada B (a_b)\r\nAssignment: Lab_1"),
            ("Lab_1_a_b_attempt_2027-01-31-23-59-00_a.zip", "code"),
        ];
        assert_eq!(read(&blackboard), ["Ada B|a_b|false|code|"]);
    }
}
