//! Files that are the same as someone else's, comments included. That costs no mark: it is for a
//! person to ask about.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::{Assignment, Row};
use crate::course::Course;
use crate::sources::Sources;

/// Fewer new lines than this, with no comment among them, come out the same for honest students.
const FEWEST_LINES: usize = 10;

/// A file's text, but for its line ends, blank lines and indentation.
fn lines(sources: &Sources, name: &str) -> Vec<String> {
    sources.text(name).lines().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect()
}

pub fn flag_copies(course: &Course, assignment: &Assignment, rows: &mut [Row]) -> Result<()> {
    let (mut solutions, mut given) = (BTreeMap::new(), BTreeSet::new());
    for step in assignment.worksheet.steps.iter().filter(|step| step.is_released()) {
        let solution = Sources::of_step(course, step)?;
        for name in solution.0.keys() {
            solutions.entry(lines(&solution, name)).or_insert(step);
        }
        // What everybody was given, the lessons' own listings among it, is nobody's work.
        let open = if step.number < assignment.first().number {
            solution
        } else {
            Sources::of_crate(&step.folder.join("given"))?
        };
        given.extend(open.0.keys().flat_map(|name| lines(&open, name)));
        given.extend(files::read_text(&step.readme())?.lines().map(|it| it.trim().to_owned()));
    }
    let is_telling = |text: &Vec<String>| {
        let new: Vec<_> = text.iter().filter(|line| !given.contains(*line)).collect();
        new.len() >= FEWEST_LINES || new.iter().any(|line| line.contains("//"))
    };

    let mut holders: BTreeMap<Vec<String>, BTreeMap<usize, &String>> = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        for sources in [&row.work.last].into_iter().chain(row.work.kept.values()) {
            for name in sources.0.keys() {
                holders.entry(lines(sources, name)).or_default().insert(index, name);
            }
        }
    }
    // For each student, which of their files are the same as whose.
    let mut found: BTreeMap<(usize, String), BTreeSet<&str>> = BTreeMap::new();
    for (text, holders) in holders.iter().filter(|(text, _)| is_telling(text)) {
        for (&index, name) in holders {
            let whose = match solutions.get(text) {
                // Whoever skips a step is handed its solution.
                Some(step) if rows[index].work.skipped.contains(&step.name) => continue,
                Some(_) => "in our solution".into(),
                None if holders.len() == 1 => continue,
                None => {
                    let others = holders.keys().filter(|other| **other != index);
                    let names: Vec<_> = others.take(3).map(|&other| rows[other].name()).collect();
                    let more =
                        (holders.len() > 4).then(|| format!(" and {} more", holders.len() - 4));
                    format!("in the work of {}{}", names.join("; "), more.unwrap_or_default())
                }
            };
            found.entry((index, whose)).or_default().insert(name);
        }
    }
    let flag = |((index, whose), names): ((usize, String), BTreeSet<&str>)| {
        (
            index,
            format!(
                "The same as {whose}, comments included: {}.",
                Vec::from_iter(names).join(", ")
            ),
        )
    };
    for (index, flag) in Vec::from_iter(found.into_iter().map(flag)) {
        rows[index].flags.push(flag);
    }
    Ok(())
}
