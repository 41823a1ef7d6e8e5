//! Marking a student's whole worksheet. `submit` and `grade` do it with the same code.

mod report;
mod submission;
mod unseen;

use std::collections::HashMap;

use anyhow::Result;
use image::RgbImage;
use serde::{Deserialize, Serialize};

use judge::Verdict;
pub use report::{Row, write_csv, write_html};
pub use submission::{Ambiguous, Submission, Work};
pub use unseen::unseen_probes;

use crate::course::{Course, Step, Worksheet};
use crate::examiner::Examiner;
use crate::program::{Compiled, Compiler, Sandbox};
use crate::sources::Sources;

/// One exercise, ready to be sat.
pub struct Exam<'a> {
    pub step: &'a Step,
    pub examiner: Examiner,
    /// Links what the step's own manifest names, and so no library that would do the exercise.
    pub compiler: Compiler,
}

impl<'a> Exam<'a> {
    pub fn all(
        course: &Course,
        worksheet: &'a Worksheet,
        sandbox: Option<&Sandbox>,
    ) -> Result<Vec<Self>> {
        let exam = |step| {
            Ok(Self {
                step,
                examiner: Examiner::of(step)?,
                compiler: Compiler::for_step(course, step)?.within(sandbox),
            })
        };
        worksheet.exercises()?.into_iter().map(exam).collect()
    }
}

/// The result for one exercise.
#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub passed: bool,
    pub evidence: Evidence,
    pub headline: String,
    pub details: String,
    /// The student's frame beside the expected one.
    #[serde(skip)]
    pub picture: Option<RgbImage>,
}

/// What a mark rests on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Evidence {
    FinalWork,
    /// The copy that was kept when the step passed on the student's machine.
    KeptCopy,
    /// A later exercise passes, and builds on this one.
    LaterStep,
}

/// A mark for each exam. Work is tried from the last exercise back, and the first that passes
/// earns all before it.
pub fn mark(work: &Work, exams: &[Exam]) -> Result<Vec<Mark>> {
    let mut hall = Hall { programs: HashMap::new() };
    let mut marks = Vec::new();
    let mut earned_by = None;
    for exam in exams.iter().rev() {
        if let Some(later) = earned_by {
            let headline = format!("Credited, as {later} passes.");
            marks.push(Mark {
                passed: true,
                evidence: Evidence::LaterStep,
                headline,
                details: String::new(),
                picture: None,
            });
            continue;
        }
        let mut mark = hall.sit(exam, &work.last, Evidence::FinalWork)?;
        if let Some(kept) = work.kept.get(&exam.step.name).filter(|_| !mark.passed) {
            mark = Some(hall.sit(exam, kept, Evidence::KeptCopy)?)
                .filter(|it| it.passed)
                .unwrap_or(mark);
        }
        earned_by = mark.passed.then_some(exam.step);
        marks.push(mark);
    }
    marks.reverse();
    Ok(marks)
}

/// Where one student's sources are compiled and run. Nothing is compiled twice.
struct Hall<'a> {
    programs: HashMap<(&'a Sources, String), Compiled>,
}

impl<'a> Hall<'a> {
    fn sit(&mut self, exam: &'a Exam, sources: &'a Sources, evidence: Evidence) -> Result<Mark> {
        let key = (sources, exam.compiler.key());
        if !self.programs.contains_key(&key) {
            self.programs.insert(key.clone(), exam.compiler.compile(sources)?);
        }
        let run = match &self.programs[&key] {
            Ok(program) => program.ask(&exam.examiner.probes)?,
            Err(verdict) => Err(verdict.clone()),
        };
        // A hang is waited for once, and not again at every step.
        if let Err(hung @ Verdict::Hung(_)) = &run {
            self.programs.insert(key, Err(hung.clone()));
        }

        let frames =
            run.as_ref().ok().and_then(|it| it.answers.last().zip(exam.examiner.expected.last()));
        let agreeing = frames.map(|(theirs, expected)| {
            judge::side_by_side([("yours", &theirs.frame), ("expected", &expected.frame)], &[])
        });
        let verdict = exam.examiner.verdict(run);
        let picture = verdict.worst_fault().map(judge::Fault::picture).or(agreeing);
        Ok(Mark {
            passed: verdict.is_pass(),
            evidence,
            headline: verdict.headline(),
            details: verdict.details(),
            picture,
        })
    }
}
