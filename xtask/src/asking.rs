//! Putting probes to a program.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use judge::Verdict;
use probe::{Answer, Probe, Probes};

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
