//! An exercise's reference data, read from its folder for the judge.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::PathBuf;

use anyhow::{Context, Result};
use judge::{Exam, Findings, Known, Signature, Symptom, Verdict};
use probe::{Answer, Probe};

use crate::course::Step;
use crate::mistakes::{Mistakes, Variant};
use crate::program::{Program, Run};

/// Only the frames are read at first, so that a pass pays for nothing else.
pub struct Examiner {
    step: Step,
    exam: Exam,
}

/// What `bless` has found of each known mistake, by its name.
pub type Signatures = BTreeMap<String, Signature>;

impl Deref for Examiner {
    type Target = Exam;

    fn deref(&self) -> &Exam {
        &self.exam
    }
}

impl Examiner {
    pub fn of(step: &Step) -> Result<Self> {
        let mend = || format!("{step} lacks reference data. To write it: cargo xtask bless {step}");
        let spec = step.spec()?;
        let expected =
            spec.probes.iter().map(|probe| Answer::load_pictures(&step.frames(), &probe.name));
        let expected = expected.collect::<Result<_>>().with_context(mend)?;
        Ok(Self {
            step: step.clone(),
            exam: Exam { judge: spec.judge, probes: spec.probes, expected },
        })
    }

    /// A digest of every file that a verdict depends on.
    pub fn key(&self) -> Result<String> {
        let given = self.probes.iter().flat_map(|probe| probe.files.values().cloned());
        let all = crate::sources::files_under(&self.step.folder)?.into_iter().chain(given);
        let read = |file: PathBuf| {
            Ok((files::read(&file, files::IMAGE_LIMIT)?, file.file_name().map(ToOwned::to_owned)))
        };
        Ok(crate::scratch::key(all.map(read).collect::<Result<Vec<_>>>()?))
    }

    pub fn signatures_file(step: &Step) -> PathBuf {
        step.frames().join("symptoms/findings.json")
    }

    /// Runs a program, judges it, and explains what is wrong.
    pub fn examine(&self, program: &Program) -> Result<Verdict> {
        let mut verdict = self.verdict(program.ask(&self.probes)?);
        self.explain(&mut verdict, |probes| program.ask(probes))?;
        Ok(verdict)
    }

    /// Whether a run passes, with no word of why not.
    pub fn verdict(&self, run: Run) -> Verdict {
        match run.map(|reply| (self.exam.verdict(&reply.answers), reply.printed)) {
            Ok((Verdict::Wrong(findings), printed)) => {
                Verdict::Wrong(Box::new(Findings { printed, ..*findings }))
            }
            Ok((verdict, _)) | Err(verdict) => verdict,
        }
    }

    /// Adds the diagnosis to a verdict, for which `ask` runs the program again.
    pub fn explain(
        &self,
        verdict: &mut Verdict,
        ask: impl Fn(&[Probe]) -> Result<Run>,
    ) -> Result<()> {
        let Verdict::Wrong(findings) = verdict else { return Ok(()) };
        if let Some(name) = findings.unexplained_frame() {
            let Ok(right) = Answer::load_capture(&self.step.frames(), name) else {
                let step = &self.step;
                findings.remark = Some(format!(
                    "No more can be said until {step} is brought up to date: cargo xtask bless {step}"
                ));
                return Ok(());
            };
            let last = |run: Run| run.ok().and_then(|mut reply| reply.answers.pop());
            self.exam.explain(findings, &right, |probes| ask(probes).map(last))?;
        }
        findings.recognise(&self.known()?);
        Ok(())
    }

    pub fn known(&self) -> Result<Vec<Known>> {
        let known = |(mistake, signature): (Variant, _)| {
            let symptom = files::read_image(&mistake.symptom_file(&self.step))?.into_rgba8();
            Ok(Known { message: mistake.message, symptom: Symptom(symptom), signature })
        };
        Self::blessed(&self.step)?.into_iter().map(known).collect()
    }

    /// The mistakes that have been blessed, each with what was found of it.
    pub fn blessed(step: &Step) -> Result<Vec<(Variant, Signature)>> {
        let file = Self::signatures_file(step);
        let mut signatures: Signatures =
            if file.exists() { files::read_json(&file)? } else { return Ok(Vec::new()) };
        let signed = |mistake: Variant| signatures.remove(&mistake.name).map(|it| (mistake, it));
        Ok(Mistakes::of(step)?.wrong.into_iter().filter_map(signed).collect())
    }
}
