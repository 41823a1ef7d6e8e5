//! Where sources are compiled and run: the same folders and variables, whichever command asks.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::Compiler;
use crate::VERSION;
use crate::process::{self, Limits, Outcome};
use crate::scratch::{self, Claim};
use crate::sources::{Sources, create_folder};

/// The variable that names the folder for temporary files.
pub const TEMPORARY: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// A folder for one program.
pub enum Desk {
    Temporary(TempDir),
    /// One that outlasts the command, with what `rustc` remembers of the last sources compiled at it.
    Standing(Claim),
}

/// A command line, to be run in the crate's folder.
pub struct Job<'a> {
    pub line: Vec<OsString>,
    /// What it is given of this machine's variables, if there is no sandbox.
    pub machine: Vec<(OsString, OsString)>,
    /// Files that it reads, besides those on the desk.
    pub reads: Vec<&'a Path>,
    /// How many files it may leave in [`Desk::out`].
    pub most_results: usize,
    pub patience: Duration,
}

impl Desk {
    pub fn new() -> Result<Self> {
        scratch::temporary().map(Self::Temporary)
    }

    fn folder(&self) -> &Path {
        match self {
            Self::Temporary(folder) => folder.path(),
            Self::Standing(claim) => &claim.folder,
        }
    }

    pub fn memory(&self) -> Option<PathBuf> {
        matches!(self, Self::Standing(_)).then(|| self.folder().join("incremental"))
    }

    pub fn program(&self) -> PathBuf {
        self.folder().join("program").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// All that a job may write to.
    pub fn top(&self) -> PathBuf {
        self.folder().join("desk")
    }

    /// The working folder, which holds the sources.
    pub fn work(&self) -> PathBuf {
        self.top().join("work")
    }

    pub fn out(&self) -> PathBuf {
        self.top().join("out")
    }

    /// Clears away whatever an earlier job left, and lays out the sources.
    pub fn lay(&self, sources: &Sources) -> Result<()> {
        files::remove(&self.top())?;
        [self.work(), self.out()].iter().try_for_each(|folder| create_folder(folder))?;
        sources.write(&self.work())
    }

    /// What `env!` and `std::env::var` find: what Cargo would set for the student's crate.
    pub fn variables(&self, worksheet: &str) -> Vec<(&'static str, OsString)> {
        let package = format!("my-{worksheet}");
        let texts = [
            ("CARGO_PKG_NAME", package.clone()),
            ("CARGO_CRATE_NAME", package.replace('-', "_")),
            ("CARGO_BIN_NAME", package),
            ("CARGO_PKG_DESCRIPTION", format!("Your own work on the {worksheet} worksheet")),
            ("CARGO_PKG_AUTHORS", String::new()),
            ("CARGO_PKG_VERSION", VERSION.join(".")),
            ("CARGO_PKG_VERSION_MAJOR", VERSION[0].into()),
            ("CARGO_PKG_VERSION_MINOR", VERSION[1].into()),
            ("CARGO_PKG_VERSION_PATCH", VERSION[2].into()),
            // By this `shader!` reads from the working folder.
            ("SHADOWLAB_SNAPSHOT", "1".into()),
        ];
        let folders = [("CARGO_MANIFEST_DIR", self.work()), (TEMPORARY, self.top())];
        let texts = texts.map(|(name, text)| (name, text.into()));
        texts.into_iter().chain(folders.map(|(name, folder)| (name, folder.into()))).collect()
    }

    pub fn run(&self, compiler: &Compiler, job: Job) -> Result<Outcome> {
        let variables = self.variables(&compiler.worksheet);
        if let Some(sandbox) = &compiler.sandbox {
            return sandbox.run(self, &compiler.libraries, &variables, job);
        }
        let mut command = Command::new(&job.line[0]);
        command.args(&job.line[1..]).current_dir(self.work());
        command.env_clear().envs(job.machine).envs(variables);
        process::run(command, Limits { time: job.patience, tasks: u64::MAX, output: None })
    }
}
