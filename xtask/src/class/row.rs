//! One student's results: what was found, and what the instructor has made of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::sites::Label;
use super::table::Typed;
use super::{Assignment, Task};
use crate::grading::{Evidence, Mark, Work, rounded};

pub struct Row {
    pub label: Label,
    pub work: Work,
    /// Or why there are no marks.
    pub marked: Result<Marked, String>,
    pub is_absent: bool,
    /// Of how it was handed in.
    pub remarks: Vec<String>,
    /// What a person must look into, besides the marks. Students never see these.
    pub flags: Vec<String>,
    pub typed: Typed,
    /// Their place in the roster.
    pub enrolment: Option<usize>,
}

/// What is stored of a piece of work, so that it need not be graded again.
#[derive(Serialize, Deserialize)]
pub struct Marked {
    /// One for each exercise from the first that was set, to the worksheet's last.
    pub marks: Vec<Mark>,
    /// The pictures' files, by step.
    pub pictures: BTreeMap<String, String>,
}

impl Row {
    pub fn new(label: Label, work: Work, mut marked: Result<Marked, String>) -> Self {
        let mut flags = Vec::new();
        if let (Ok(Marked { marks, .. }), false) = (&marked, work.lent.is_empty()) {
            let lent = work.lent.join(", ");
            if marks.iter().any(|mark| mark.passed) {
                flags.push(format!(
                    "It came without {lent}, and is graded with the starting code's."
                ));
            } else {
                marked = Err(format!(
                    "it came without {lent}, and passes no step with the starting code's"
                ));
            }
        }
        Self {
            label,
            work,
            marked,
            is_absent: false,
            remarks: Vec::new(),
            flags,
            typed: Typed::default(),
            enrolment: None,
        }
    }

    pub fn name(&self) -> &str {
        if self.label.student.is_empty() { &self.label.id } else { &self.label.student }
    }

    pub fn marks(&self) -> &[Mark] {
        self.marked.as_ref().map_or(&[], |marked| &marked.marks)
    }

    pub fn mark(&self, task: &Task) -> Option<&Mark> {
        self.marks().iter().find(|mark| mark.step == task.step.name)
    }

    /// The instructor's, or else ours, if there are any.
    pub fn points(&self, task: &Task) -> Option<f64> {
        let ours = self.mark(task).map(|mark| if mark.passed { task.points } else { 0.0 });
        self.typed.points.get(&task.step.name).copied().or(ours)
    }

    pub fn sum(&self, assignment: &Assignment) -> Option<f64> {
        assignment
            .tasks
            .iter()
            .filter_map(|task| self.points(task))
            .reduce(|a, b| a + b)
            .map(rounded)
    }

    pub fn score(&self, assignment: &Assignment) -> Option<f64> {
        self.typed.score.or(self.sum(assignment))
    }

    /// The failure that says most: at the step that the student was working on.
    pub fn stumble(&self, assignment: &Assignment) -> Option<&Mark> {
        let set = &self.marks()[..assignment.tasks.len().min(self.marks().len())];
        crate::grading::stumble(set)
    }

    pub fn why_ungraded(&self) -> Option<String> {
        let why = self.marked.as_ref().err()?;
        Some(if self.is_absent {
            "Handed in nothing.".into()
        } else {
            format!("Not graded: {why}")
        })
    }

    /// What is doubtful at any step, set or not.
    fn doubts(&self) -> impl Iterator<Item = (&String, String)> {
        let doubt = |it: &'_ Mark| Some(format!("Review {}: {}", it.step, it.review.as_ref()?));
        self.marks().iter().filter_map(move |mark| Some((&mark.step, doubt(mark)?)))
    }

    /// The passes that only the source can confirm, and that have no mark of the instructor's yet.
    pub fn unread<'a>(&self, assignment: &'a Assignment) -> Vec<&'a Task<'a>> {
        let is_unread = |task: &&Task| {
            task.review.is_some()
                && self.mark(task).is_some_and(|mark| mark.passed)
                && self.awaits(&task.step.name)
        };
        assignment.tasks.iter().filter(is_unread).collect()
    }

    fn awaits(&self, step: &str) -> bool {
        self.typed.score.is_none() && !self.typed.points.contains_key(step)
    }

    /// What still needs a person, besides [`Self::unread`].
    pub fn to_review(&self) -> Vec<String> {
        let ungraded = self.why_ungraded().filter(|_| !self.is_absent && !self.typed.has_marks());
        let doubts = self.doubts().filter(|(step, _)| self.awaits(step)).map(|(_, doubt)| doubt);
        ungraded.into_iter().chain(doubts).chain(self.flags.iter().cloned()).collect()
    }

    pub fn notes(&self, assignment: &Assignment) -> String {
        let marks = || assignment.tasks.iter().filter_map(|task| self.mark(task));
        let list = |start, names: Vec<&str>| {
            (!names.is_empty()).then(|| format!("{start} {}.", names.join(", ")))
        };
        let kept = marks().find(|mark| mark.passed && mark.evidence == Evidence::KeptCopy);
        let skipped = marks().filter(|mark| mark.evidence == Evidence::Skipped);
        let unread = self.unread(assignment).into_iter().map(|task| &*task.step.name);
        let found = [
            kept.map(|mark| format!("{} passes by its kept copy.", mark.step)),
            list("Skipped:", skipped.map(|mark| &*mark.step).collect()),
            self.stumble(assignment).map(|mark| format!("{}: {}", mark.step, mark.headline)),
            list("Only the source shows the method of", unread.collect()),
        ];
        let first = self.why_ungraded().into_iter().chain(self.doubts().map(|(_, doubt)| doubt));
        let last = self.remarks.iter().chain(&self.flags).cloned();
        first.chain(found.into_iter().flatten()).chain(last).collect::<Vec<_>>().join(" ")
    }
}
