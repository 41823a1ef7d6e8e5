//! Marking a student's whole worksheet. `submit` and `grade` do it with the same code.

mod archive;
mod hall;
mod unseen;
mod work;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use serde::{Deserialize, Serialize};

pub use archive::{Contents, is_archive, zip_of};
pub use unseen::{Suspicion, Unseen};
pub use work::{NoWork, Work};

use crate::course::{Course, Step, Worksheet};
use crate::examiner::Examiner;
use crate::program::{Compiler, Sandbox};
use hall::Hall;

/// One exercise, ready to be sat.
pub struct Exam<'a> {
    pub step: &'a Step,
    pub examiner: Examiner,
    /// Links what the step's own manifest names, and so no library that would do the exercise.
    pub compiler: Compiler,
    /// It takes the solution to make these, so only the grader has them.
    pub unseen: Option<Unseen>,
    /// The earlier steps whose work this one takes out.
    replaces: Vec<&'a Step>,
}

impl<'a> Exam<'a> {
    pub fn all(course: &'a Course, worksheet: &'a Worksheet) -> Result<Vec<Self>> {
        let exam = |step| {
            Ok(Self {
                step,
                examiner: Examiner::of(step)?,
                compiler: Compiler::for_step(course, step)?,
                unseen: None,
                replaces: course.replaced_by(step)?,
            })
        };
        worksheet.exercises()?.into_iter().map(exam).collect()
    }

    /// The same exam for other people's work: with unseen probes, and in the sandbox.
    pub fn for_a_class(self, course: &Course, sandbox: Option<&Sandbox>) -> Result<Self> {
        let (step, compiler) = (self.step, self.compiler.within(sandbox));
        course.require_released(step).context("grading needs the solutions")?;
        let solution = compiler.solution(course, step)?;
        // If the solution itself cannot pass, the fault is this machine's and not the class's.
        let verdict = self.examiner.examine(&solution)?;
        ensure!(
            verdict.is_pass(),
            "the solution of {step} fails when it is graded here. {verdict}"
        );
        let unseen = Unseen::new(&self.examiner, &solution).with_context(|| step.to_string())?;
        Ok(Self { compiler, unseen: Some(unseen), ..self })
    }
}

/// The result for one exercise.
#[derive(Default, Serialize, Deserialize)]
pub struct Mark {
    pub step: String,
    pub passed: bool,
    pub evidence: Evidence,
    pub headline: String,
    pub details: String,
    /// Whether it drew, and the details are a diagnosis and not a program's output.
    pub is_wrong: bool,
    /// The diagnosis, in words that are the same for all who have it.
    pub cause: Option<String>,
    /// Why a person should look at it.
    pub review: Option<String>,
    /// Whether a limit or a signal stopped the program, which may have been this machine's doing.
    pub unsettled: bool,
    /// The student's frame beside the expected one.
    #[serde(skip)]
    pub picture: Option<RgbImage>,
    /// How far the frames are from the right ones, if the program drew all that was asked.
    #[serde(skip)]
    distance: Option<f32>,
}

/// What a mark rests on.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Evidence {
    #[default]
    FinalWork,
    /// The copy that was kept when the step passed on the student's machine.
    KeptCopy,
    /// A later exercise passes, and still does this one's work.
    LaterStep,
    /// The student's own record says that the step was skipped.
    Skipped,
}

impl Mark {
    fn unsat(evidence: Evidence, headline: String) -> Self {
        Self { passed: evidence == Evidence::LaterStep, evidence, headline, ..Self::default() }
    }

    /// The headline, with what it rests on.
    pub fn summary(&self) -> String {
        let kept = (self.evidence == Evidence::KeptCopy)
            .then_some("This is the copy kept from when it passed.");
        let parts = [Some(&*self.headline), kept, self.review.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// A mark for each exam. Work is tried from the last exercise back, and a pass earns the steps
/// before it whose work it still does.
pub fn mark(work: &Work, exams: &[Exam]) -> Result<Vec<Mark>> {
    let (mut hall, mut marks) = (Hall::default(), Vec::new());
    let (mut earned_by, mut replaced) = (None, Vec::new());
    for exam in exams.iter().rev() {
        let step = exam.step;
        let mark = match earned_by.filter(|_| !replaced.contains(&step)) {
            _ if work.skipped.contains(&step.name) => {
                Mark::unsat(Evidence::Skipped, "It was skipped, and earns nothing.".into())
            }
            Some(later) => {
                Mark::unsat(Evidence::LaterStep, format!("Credited, as {later} passes."))
            }
            None => {
                let mark = hall.sit(exam, work)?;
                if mark.passed {
                    (earned_by, replaced) = (Some(step), Vec::new());
                }
                mark
            }
        };
        replaced.extend(&exam.replaces);
        marks.push(Mark { step: step.name.clone(), ..mark });
    }
    marks.reverse();
    point_out_the_nearest(&mut marks);
    // A diagnosis takes another run, and is of use only at the step that the student was working on.
    let next = after_last_pass(&marks);
    let next =
        next + marks[next..].iter().take_while(|it| it.evidence == Evidence::Skipped).count();
    for (index, (exam, mark)) in exams.iter().zip(&mut marks).enumerate().skip(next) {
        if index == next || mark.review.is_some() {
            hall.explain(exam, work, mark)?;
        }
    }
    Ok(marks)
}

fn after_last_pass(marks: &[Mark]) -> usize {
    marks.iter().rposition(|mark| mark.passed).map_or(0, |last| last + 1)
}

/// The failure that says most: at the step that the student was working on.
pub fn stumble(marks: &[Mark]) -> Option<&Mark> {
    let reached = marks.iter().rposition(|mark| mark.passed).unwrap_or(0);
    let failed =
        marks.iter().enumerate().filter(|(_, it)| !it.passed && it.evidence != Evidence::Skipped);
    failed
        .min_by_key(|(index, mark)| (mark.review.is_none(), *index < reached))
        .map(|(_, mark)| mark)
}

/// Points, to the two decimals that gradebooks keep.
pub fn rounded(points: f64) -> f64 {
    (100.0 * points).round() / 100.0 + 0.0
}

/// Work with one slip in a late step fails the earlier steps too, as it has outgrown them. Only a
/// person can say what that is worth.
fn point_out_the_nearest(marks: &mut [Mark]) {
    let unearned = after_last_pass(marks);
    let mut sat = marks[unearned..].iter_mut().filter(|mark| mark.evidence != Evidence::Skipped);
    let far = |mark: &Mark| mark.distance.unwrap_or(f32::INFINITY);
    let Some(first) = sat.next() else { return };
    let nearest = sat.min_by(|a, b| far(a).total_cmp(&far(b)));
    if let Some(nearest) = nearest.filter(|nearest| 2.0 * far(nearest) < far(first)) {
        nearest.review.get_or_insert("The final work's frames are nearest to this step's.".into());
    }
}
