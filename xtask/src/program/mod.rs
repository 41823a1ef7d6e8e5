//! The one way from sources to answers, for every command and test.
//!
//! A snapshot of the sources is compiled against the step's own libraries, and run in a folder that
//! holds that snapshot and nothing else. The sandbox adds walls, and changes nothing within them.

mod compiler;
mod desk;
mod libraries;
mod sandbox;
mod stranger;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use files::MEGABYTE;
use judge::Verdict;
use probe::{Answer, Probe, Probes};

pub use compiler::{Compiled, Compiler, PROFILE};
pub use sandbox::Sandbox;

use crate::course::{Course, Step};
use crate::process::{self, Ending, Outcome};
use crate::sources::Sources;
use desk::{Desk, Job};

/// How long a program has for all of its probes. A solution needs about a hundredth of this.
pub const PATIENCE: Duration = Duration::from_secs(20);
const MOST_FILES_A_PROBE: usize = 16;

/// How the names begin of the variables by which a program finds this machine's GL driver. It is
/// given no others.
const DRIVER_VARIABLES: &str = "PATH LD_ DYLD_ DISPLAY WAYLAND_ XAUTHORITY XDG_ \
    SYSTEMROOT SYSTEMDRIVE WINDIR PROGRAMDATA LOCALAPPDATA \
    EGL_ __EGL_ __GL __NV_ LIBGL_ MESA_ GALLIUM_ LP_ DRI_ VK_";

pub struct Program {
    compiler: Compiler,
    desk: Mutex<Desk>,
    path: PathBuf,
    /// The snapshot that it was made from.
    pub sources: Sources,
    /// The compiler's, each with its place in the student's files.
    pub warnings: Vec<String>,
}

/// What a program gave, or the verdict on one that gave no answers.
pub type Run = Result<Reply, Verdict>;

pub struct Reply {
    /// One for each probe.
    pub answers: Vec<Answer>,
    /// Both ends of its standard output and error.
    pub printed: String,
}

impl Program {
    fn new(compiler: Compiler, desk: Desk, sources: Sources, warnings: Vec<String>) -> Self {
        Self { compiler, path: desk.program(), desk: desk.into(), sources, warnings }
    }

    /// A step's solution.
    pub fn of_step(course: &Course, step: &Step) -> Result<Self> {
        Compiler::for_step(course, step)?.solution(course, step)
    }

    /// Whether this file would do for other sources. It reads its shaders as it starts, so it
    /// does if only they differ.
    pub fn serves(&self, other: &Sources) -> bool {
        let is_shader = |name: &str| name.starts_with("shaders/") && !name.ends_with(".rs");
        let (ours, theirs) = (&self.sources.0, &other.0);
        ours.keys().eq(theirs.keys())
            && ours.iter().all(|(name, bytes)| is_shader(name) || theirs[name] == *bytes)
            && !other.finds_own_files()
    }

    /// The file. It reads its shaders from the folder that it is run in, if they are there.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A command that runs it with no limits and no sandbox, in the crate `folder`.
    pub fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.path);
        let desk = self.desk.lock().expect("no panic while a program runs");
        command.current_dir(folder).envs(desk.variables(&self.compiler.worksheet));
        command.env("CARGO_MANIFEST_DIR", folder).env(desk::TEMPORARY, std::env::temp_dir());
        command
    }

    pub fn ask(&self, probes: &[Probe]) -> Result<Run> {
        self.ask_with(probes, &[], PATIENCE)
    }

    /// As [`Self::ask`], with more variables for the driver.
    pub fn ask_with(
        &self,
        probes: &[Probe],
        driver: &[(&str, &str)],
        patience: Duration,
    ) -> Result<Run> {
        let desk = self.desk.lock().expect("no panic while a program runs");
        desk.lay(&self.sources)?;
        let (questions, mut list) = (desk.top().join("probes.toml"), probes.to_vec());
        for file in list.iter_mut().flat_map(|probe| probe.files.values_mut()) {
            *file = file.canonicalize().or_else(|_| std::path::absolute(&*file))?;
        }
        let asked = Probes { list };
        files::write(&questions, toml::to_string(&asked)?)?;

        let line = [&self.path, Path::new("--probes"), &questions, Path::new("--out"), &desk.out()];
        let given = asked.list.iter().flat_map(|probe| probe.files.values());
        let job = Job {
            line: line.map(OsString::from).into(),
            machine: driver_variables(driver)?,
            reads: given.chain([&self.path]).map(PathBuf::as_path).collect(),
            most_results: MOST_FILES_A_PROBE * probes.len(),
            patience,
        };
        let Outcome { ending, printed, .. } = desk.run(&self.compiler, job)?;
        Ok(match ending {
            Ending::OutOfTime => Err(Verdict::Hung(patience)),
            Ending::Exited(status) => match status.code() {
                Some(0) => {
                    read_answers(&desk.out(), probes).map(|answers| Reply { answers, printed })
                }
                Some(101) => Err(Verdict::Panicked(printed)),
                Some(1 | 2) => Err(Verdict::Stopped(printed)),
                _ => Err(Verdict::Crashed(format!("{printed}\n{status}"))),
            },
            other => Err(Verdict::OverLimit(format!("it {}", limit_passed(other, patience)))),
        })
    }

    /// The answers of a program of our own, which has no excuse.
    pub fn right_answers(&self, probes: &[Probe]) -> Result<Vec<Answer>> {
        let reply = self.ask_with(probes, &[], PATIENCE * 10)?.map_err(|why| anyhow!("{why}"))?;
        let reports = reply.answers.iter().map(|answer| &answer.report);
        match reports.flat_map(|report| report.problems.iter().chain(&report.refused)).next() {
            Some(problem) => bail!("{problem}"),
            None => Ok(reply.answers),
        }
    }
}

fn driver_variables(more: &[(&str, &str)]) -> Result<Vec<(OsString, OsString)>> {
    let is_for_driver = |(name, _): &(OsString, _)| {
        let name = name.to_string_lossy().to_uppercase();
        DRIVER_VARIABLES.split_whitespace().any(|start| name.starts_with(start))
    };
    let mut variables =
        vec![("MESA_SHADER_CACHE_DIR".into(), crate::scratch::folder("mesa")?.into())];
    variables.extend(std::env::vars_os().filter(is_for_driver));
    variables.extend(more.iter().map(|(name, value)| (name.into(), value.into())));
    Ok(variables)
}

/// Why a process was stopped.
fn limit_passed(ending: Ending, patience: Duration) -> String {
    match ending {
        Ending::OutOfMemory => {
            format!("took more than {} GB of memory", process::MOST_MEMORY / 1024 / MEGABYTE)
        }
        Ending::OutOfTasks => {
            format!("started more than {} processes and threads", sandbox::MOST_TASKS)
        }
        _ => format!("was still running after {} seconds", patience.as_secs()),
    }
}

fn read_answers(folder: &Path, probes: &[Probe]) -> Result<Vec<Answer>, Verdict> {
    let answers: Result<_> = probes.iter().map(|probe| Answer::load(folder, &probe.name)).collect();
    answers.map_err(|error| match folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        true => Verdict::Stopped(format!("Its answers are not whole: {error:#}")),
        false => Verdict::Stopped(
            "It ended without drawing. Does `main` still call `glkit::run`?".into(),
        ),
    })
}
