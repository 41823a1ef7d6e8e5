//! Where one student's work sits the exams. Nothing is compiled twice.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use judge::{Fault, Verdict};

use super::{Evidence, Exam, Mark, Suspicion, Work};
use crate::program::{Compiled, PATIENCE};
use crate::sources::Sources;

/// Work that hangs at one step may well pass another, so it is still tried, but not for so long.
const PATIENCE_AFTER_A_HANG: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Hall<'a> {
    /// By their sources and their compiler.
    programs: HashMap<(&'a Sources, String), Compiled>,
    /// On the final work, by the step.
    verdicts: HashMap<String, Verdict>,
    has_hung: bool,
}

impl<'a> Hall<'a> {
    /// The final work's mark or, if only that passes, the kept copy's.
    pub fn sit(&mut self, exam: &Exam, work: &'a Work) -> Result<Mark> {
        let patience = if self.has_hung { PATIENCE_AFTER_A_HANG } else { PATIENCE };
        let last = self.attempt(exam, &work.last, patience)?;
        let kept = work.kept.get(&exam.step.name);
        let is_worth_trying =
            |kept: &&Sources| !last.passed && (**kept != work.last || last.unsettled);
        let Some(kept) = kept.filter(is_worth_trying) else { return Ok(last) };
        let kept = Mark { evidence: Evidence::KeptCopy, ..self.attempt(exam, kept, PATIENCE)? };
        let unsettled = last.unsettled || kept.unsettled;
        Ok(if kept.passed {
            kept
        } else {
            Mark { unsettled, review: last.review.or(kept.review), ..last }
        })
    }

    /// Adds the diagnosis to a mark that the final work has failed to earn.
    pub fn explain(&mut self, exam: &Exam, work: &'a Work, mark: &mut Mark) -> Result<()> {
        let program = self.programs.get(&(&work.last, exam.compiler.key()));
        if let (Some(Ok(program)), Some(verdict @ Verdict::Wrong(_))) =
            (program, self.verdicts.get_mut(&mark.step))
        {
            exam.examiner.explain(verdict, |probes| program.ask(probes))?;
            mark.details = console::strip_ansi_codes(&verdict.details()).into();
            mark.cause = cause(verdict);
        }
        Ok(())
    }

    fn attempt(&mut self, exam: &Exam, sources: &'a Sources, patience: Duration) -> Result<Mark> {
        let Exam { examiner, compiler, unseen, .. } = exam;
        let key = (sources, compiler.key());
        if !self.programs.contains_key(&key) {
            self.programs.insert(key.clone(), compiler.compile(sources)?);
        }
        let program = &self.programs[&key];
        let run = match program {
            Ok(program) => program.ask_with(&examiner.probes, &[], patience)?,
            Err(verdict) => Err(verdict.clone()),
        };

        let answers = run.as_ref().map_or(&[][..], |reply| &reply.answers);
        let pairs = || answers.iter().zip(&examiner.expected);
        let drew_all = !answers.is_empty() && answers.iter().all(|it| it.report.refused.is_empty());
        let distances = pairs().map(|(theirs, right)| judge::distance(&theirs.frame, &right.frame));
        let distance = drew_all.then(|| distances.sum::<f32>() / answers.len() as f32);
        let shown = pairs().next_back().map(|(theirs, right)| (theirs.frame.clone(), &right.frame));

        let verdict = examiner.verdict(run);
        self.has_hung |= matches!(verdict, Verdict::Hung(_));
        let agreeing =
            || shown.map(|(a, b)| judge::side_by_side([("yours", &a), ("expected", b)], &[]));
        let mut mark = Mark {
            passed: verdict.is_pass(),
            headline: verdict.headline(),
            details: console::strip_ansi_codes(&verdict.details()).into(),
            unsettled: matches!(
                verdict,
                Verdict::Hung(_) | Verdict::OverLimit(_) | Verdict::Crashed(_)
            ),
            picture: verdict.worst_fault().map(Fault::picture).or_else(agreeing),
            distance,
            is_wrong: matches!(verdict, Verdict::Wrong(_)),
            ..Mark::default()
        };
        self.verdicts.entry(exam.step.name.clone()).or_insert(verdict);
        if let (true, Some(unseen), Ok(program)) = (mark.passed, unseen, program) {
            match unseen.examine(program)? {
                Suspicion::None => {}
                Suspicion::Doubt(probe) => {
                    mark.review = Some(format!("It is far off in an unseen frame ({probe})."));
                }
                Suspicion::Replay(probe) => {
                    (mark.passed, mark.unsettled) = (false, true);
                    mark.headline = "It is right only in the frames that students see.".into();
                    mark.review = Some(format!("It is far off in most unseen frames ({probe})."));
                }
            }
        }
        Ok(mark)
    }
}

/// A known mistake's message, or else the first stage of the pipeline that differs.
fn cause(verdict: &Verdict) -> Option<String> {
    let Verdict::Wrong(findings) = verdict else { return None };
    let place = findings.diagnosis.first().map(|finding| {
        let stage = serde_json::to_value(finding.stage).unwrap_or_default();
        let stage = stage.as_str().unwrap_or_default().replace(['-', '_'], " ");
        match &*finding.subject {
            "" => format!("The first difference is at the stage `{stage}`."),
            subject => format!("The first difference is at the stage `{stage}`: {subject}."),
        }
    });
    findings.known.first().cloned().or(place)
}
