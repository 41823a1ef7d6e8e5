//! An exercise's reference data, read from its folder for the judge.

use std::path::Path;

use anyhow::{Context, Result};
use judge::{Fault, Findings, Judge, Symptom, Verdict, compare};
use probe::{Answer, Probe};

use crate::course::Step;
use crate::mistakes::Mistakes;
use crate::program::{Program, Run};

/// An exercise's questions, their right answers, and what its known mistakes look like.
pub struct Examiner {
    pub judge: Judge,
    pub probes: Vec<Probe>,
    pub expected: Vec<Answer>,
    /// Each with its message.
    pub symptoms: Vec<(String, Symptom)>,
    /// What the step before looks like.
    pub unchanged: Option<Symptom>,
}

impl Examiner {
    pub fn of(step: &Step) -> Result<Self> {
        let mend = || format!("{step} lacks reference data. To write it: cargo xtask bless {step}");
        let spec = step.spec()?;
        let expected =
            spec.probes.iter().map(|probe| Answer::load_pictures(&step.frames(), &probe.name));
        let expected = expected.collect::<Result<_>>().with_context(mend)?;

        let (mut symptoms, mut unchanged) = (Vec::new(), None);
        if spec.judge != Judge::None {
            unchanged = Some(load_symptom(&Self::unchanged_file(step)).with_context(mend)?);
            for mistake in Mistakes::of(step)?.wrong {
                let symptom = load_symptom(&mistake.symptom_file(step)).with_context(mend)?;
                symptoms.push((mistake.message, symptom));
            }
        }
        Ok(Self { judge: spec.judge, probes: spec.probes, expected, symptoms, unchanged })
    }

    /// Where `bless` keeps what the step before looks like.
    pub fn unchanged_file(step: &Step) -> std::path::PathBuf {
        step.frames().join("symptoms/_unchanged.png")
    }

    /// Runs a program and judges it.
    pub fn examine(&self, program: &Program) -> Result<Verdict> {
        Ok(self.verdict(program.ask(&self.probes)?))
    }

    pub fn verdict(&self, run: Run) -> Verdict {
        let answers = match run {
            Ok(reply) => reply.answers,
            Err(verdict) => return verdict,
        };
        let faults = self.faults(&answers);
        let symptom = Symptom::of(&faults);
        let causes = symptom.causes(&self.symptoms);
        let unchanged = self.unchanged.as_ref().is_some_and(|before| symptom.is_same(before));
        let mut findings =
            Findings { causes, unchanged, probes: self.probes.len(), ..Findings::default() };
        for ((probe, answer), fault) in self.probes.iter().zip(answers).zip(faults) {
            findings.problems.extend(answer.report.problems);
            findings.refused.extend(answer.report.refused);
            findings.faults.extend(fault.map(|fault| (probe.clone(), fault)));
        }
        findings.faults.sort_by(|(_, a), (_, b)| b.severity.total_cmp(&a.severity));
        if findings.is_empty() { Verdict::Pass } else { Verdict::Wrong(findings) }
    }

    /// What is wrong with each answer.
    pub fn faults(&self, answers: &[Answer]) -> Vec<Option<Fault>> {
        answers
            .iter()
            .zip(&self.expected)
            .map(|(yours, expected)| compare(self.judge, yours, expected))
            .collect()
    }
}

fn load_symptom(path: &Path) -> Result<Symptom> {
    Ok(Symptom(files::read_image(path)?.into_rgba8()))
}
