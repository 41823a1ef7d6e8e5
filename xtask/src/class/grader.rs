//! Marking many students' work, and none of it twice.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;

use super::{Assignment, Choice, Marked, Row};
use crate::course::Course;
use crate::grading::{self, Exam, Work};
use crate::program::Sandbox;
use crate::scratch;
use crate::sources;

pub struct Grader<'a> {
    exams: Vec<Exam<'a>>,
    store: PathBuf,
    /// Changes whenever stored marks might no longer be right.
    edition: String,
}

impl<'a> Grader<'a> {
    pub fn new(
        course: &'a Course,
        assignment: &Assignment<'a>,
        sandbox: Option<&Sandbox>,
        store: PathBuf,
    ) -> Result<Self> {
        // Steps after the last that was set are sat too, as a pass there earns those before it.
        let exams = Exam::all(course, assignment.worksheet)?.into_par_iter();
        let exams = exams.filter(|exam| exam.step.number >= assignment.first().number);
        let exams =
            exams.map(|exam| exam.for_a_class(course, sandbox)).collect::<Result<Vec<_>>>()?;
        let edition = edition(&exams)?;
        sources::create_folder(&store)?;
        Ok(Self { exams, store, edition })
    }

    pub fn row(&self, Choice { label, work, note }: Choice) -> Result<Row> {
        let (marked, work) = match work {
            Ok(work) => (self.marked(&work)?, work),
            Err(why) => (Err(why), Work::default()),
        };
        let row = Row::new(label, work, marked.map_err(|why| format!("{why:#}")));
        Ok(Row { remarks: Vec::from_iter(note), ..row })
    }

    /// From an earlier run, if there was one of the same work. The inner error is one student's.
    fn marked(&self, work: &Work) -> Result<Result<Marked>> {
        let key = scratch::key((&self.edition, work));
        let stored = self.store.join(&key).with_extension("json");
        if let Ok(marked) = files::read_json(&stored) {
            return Ok(Ok(marked));
        }
        // A file's name can be one that no folder takes.
        let mut marked = match grading::mark(work, &self.exams) {
            Ok(marks) => Marked { marks, pictures: BTreeMap::new() },
            Err(why) => return Ok(Err(why)),
        };
        for mark in &mut marked.marks {
            if let Some(picture) = mark.picture.take() {
                let name = format!("{key}-{}.png", mark.step);
                files::write_png(&self.store.join(&name), &picture)?;
                marked.pictures.insert(mark.step.clone(), name);
            }
        }
        if marked.marks.iter().all(|mark| !mark.unsettled) {
            files::write(&stored, serde_json::to_vec(&marked)?)?;
        }
        Ok(Ok(marked))
    }
}

/// A digest of all that a mark depends on, but for the work itself: this program, the libraries,
/// every file of the steps, and what their solutions draw on this machine.
fn edition(exams: &[Exam]) -> Result<String> {
    let mut parts = vec![scratch::key(std::fs::read(std::env::current_exe()?)?)];
    for Exam { examiner, compiler, unseen, .. } in exams {
        parts.extend([compiler.key(), examiner.key()?]);
        let drawn = unseen.iter().flat_map(|unseen| &unseen.expected);
        parts.extend(drawn.map(|answer| scratch::key(answer.frame.as_raw())));
    }
    Ok(scratch::key(parts))
}
