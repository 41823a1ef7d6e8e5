//! The checker. It judges what a program draws, and never its source.

mod compare;
mod picture;
mod symptom;
mod verdict;
mod words;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use probe::{Answer, Probe, Probes, files};

pub use compare::{Fault, compare};
pub use picture::side_by_side;
pub use symptom::Symptom;
pub use verdict::{Cause, Findings, Verdict};

use crate::course::{Judge, Step};
use crate::mistakes::Mistakes;
use crate::process::{self, Ending};

/// How long a program has for all of its probes. A solution needs about a hundredth of this.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// A program's answers, or the verdict on a program that gave none.
pub type Run = Result<Vec<Answer>, Verdict>;

/// Has a step's program, which `command` starts, answer probes.
pub fn ask(mut command: Command, probes: &[Probe], patience: Duration) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let (questions, out) = (folder.path().join("probes.toml"), folder.path().join("out"));
    write_probes(&questions, probes)?;
    command.arg("--probes").arg(questions).arg("--out").arg(&out).env("RUST_BACKTRACE", "0");
    Ok(finished(process::run(&mut command, patience, 0)?, patience)
        .and_then(|_| read_answers(&out, probes)))
}

/// As [`ask`], for a program of our own, which has no excuse.
pub fn ask_solution(program: &Path, probes: &[Probe]) -> Result<Vec<Answer>> {
    let answers = ask(Command::new(program), probes, PATIENCE * 10)?;
    let answers = answers.map_err(|verdict| anyhow::anyhow!("{}: {verdict}", program.display()))?;
    let reports = answers.iter().map(|answer| &answer.report);
    match reports.flat_map(|report| report.problems.iter().chain(&report.refused)).next() {
        Some(problem) => anyhow::bail!("{}: {problem}", program.display()),
        None => Ok(answers),
    }
}

pub fn write_probes(path: &Path, probes: &[Probe]) -> Result<()> {
    files::write(path, toml::to_string(&Probes { list: probes.to_vec() })?)
}

/// What a program printed, if it ran to a proper end.
pub fn finished(ending: Ending, patience: Duration) -> Result<Vec<u8>, Verdict> {
    match ending {
        Ending::OutOfTime => Err(Verdict::Hung(patience)),
        Ending::Exited { status, output, .. } if status.success() => Ok(output),
        Ending::Exited { status, complaints, .. } => Err(match status.code() {
            Some(101) => Verdict::Panicked(complaints),
            Some(1 | 2) => Verdict::Stopped(complaints),
            _ => Verdict::Crashed(format!("{complaints}\n{status}")),
        }),
    }
}

pub fn read_answers(folder: &Path, probes: &[Probe]) -> Run {
    let answers: Result<_> = probes.iter().map(|probe| Answer::load(folder, &probe.name)).collect();
    answers.map_err(|error| match folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        true => Verdict::Stopped(format!("Its answers are not whole: {error:#}")),
        false => Verdict::Stopped(
            "It ended without drawing. Does `main` still call `glkit::run`?".into(),
        ),
    })
}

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
            unchanged = Some(Symptom::load(&Self::unchanged_file(step)).with_context(mend)?);
            for mistake in Mistakes::of(step)?.wrong {
                let symptom = Symptom::load(&mistake.symptom_file(step)).with_context(mend)?;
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
    pub fn examine(&self, program: &Path) -> Result<Verdict> {
        Ok(self.verdict(ask(Command::new(program), &self.probes, PATIENCE)?))
    }

    pub fn verdict(&self, run: Run) -> Verdict {
        let answers = match run {
            Ok(answers) => answers,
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
