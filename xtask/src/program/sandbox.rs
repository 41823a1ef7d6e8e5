//! Walls round other people's code, by bubblewrap.
//!
//! Inside there is the system's `/usr`, the toolchain, the libraries and the probes' files, all
//! read-only and under their own names, and a copy of the desk. There is no network, and no folder
//! of ours to write to: results come back through a pipe, so no link or pile of files can be left.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use files::MEGABYTE;

use super::desk::{Desk, Job};
use super::libraries::Libraries;
use super::{PATIENCE, stranger};
use crate::process::{self, Limits, MOST_MEMORY, Outcome};

pub const MOST_TASKS: u64 = 256;
/// Address space includes what is mapped and never touched, such as the libraries.
pub const ADDRESS_SPACE: u64 = 3 * MOST_MEMORY;
pub const DISK: u64 = 128 * MEGABYTE;
pub const MOST_RESULTS: u64 = 64 * MEGABYTE;

const SYSTEM: [&str; 8] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/glvnd",
    "/etc/drirc",
];

pub const MACHINE: [(&str, &str); 5] = [
    ("PATH", "/usr/bin:/bin"),
    ("MESA_SHADER_CACHE_DIR", "/tmp/mesa"),
    // A machine with many cores would spend the limits on threads.
    ("LP_NUM_THREADS", "2"),
    ("RAYON_NUM_THREADS", "2"),
    ("MALLOC_ARENA_MAX", "2"),
];

/// Most of a run is Mesa compiling shaders. So its cache comes back with the results, and goes in
/// again with the same program. It is unpacked only within the walls.
const CACHE: &str = "mesa.tar";
const SCRIPT: &str = r#"
    cp -r /given/. . && mkdir /tmp/mesa && cd work || exit
    [ ! -f /mesa.tar ] || tar -xf /mesa.tar -C /tmp/mesa 2>/dev/null
    "$@" >&2 || exit
    tar -cSf ../out/mesa.tar -C /tmp/mesa . 2>/dev/null
    exec tar -c -C ../out .
"#;

#[derive(Clone)]
pub struct Sandbox {
    /// Folders to keep from view even if they lie within the system's.
    secrets: Vec<PathBuf>,
    /// Whether the walls are only those between one user and another.
    is_of_strangers: bool,
}

impl Sandbox {
    /// Fails, with the cause, on a machine where code cannot be confined.
    pub fn new(secrets: &[&Path]) -> Result<Self> {
        let home = std::env::home_dir();
        let secrets =
            secrets.iter().copied().chain(home.as_deref()).filter_map(|it| it.canonicalize().ok());
        let exposed = |folder: &PathBuf| SYSTEM.iter().any(|system| folder.starts_with(system));
        let sandbox = Self { secrets: secrets.filter(exposed).collect(), is_of_strangers: false };
        let mut trial = sandbox.walls();
        // Memory and processes are counted by way of this file.
        trial.args(["prlimit", "cat", "/proc/thread-self/children"]);
        let limits = Limits { time: PATIENCE, tasks: MOST_TASKS, output: None };
        let Outcome { ending, printed, .. } = process::run(trial, limits)?;
        ensure!(
            ending.is_success(),
            "bubblewrap failed. {printed}{}",
            apparmor().unwrap_or_default()
        );
        Ok(sandbox)
    }

    /// For root in a container that is thrown away, and where [`Self::new`] fails.
    pub fn of_strangers(secrets: &[&Path]) -> Result<Self> {
        stranger::try_walls(secrets).map(|()| Self { secrets: Vec::new(), is_of_strangers: true })
    }

    fn walls(&self) -> Command {
        let mut bwrap = Command::new("bwrap");
        bwrap.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
        bwrap.args(["--die-with-parent", "--new-session", "--clearenv"]);
        bwrap.args(MACHINE.iter().flat_map(|(name, value)| ["--setenv", name, value]));
        bwrap.args(SYSTEM.iter().flat_map(|path| ["--ro-bind-try", path, path]));
        bwrap.args(["--proc", "/proc", "--dev", "/dev"]);
        bwrap.args(["--size", &DISK.to_string(), "--tmpfs", "/tmp"]);
        for secret in &self.secrets {
            bwrap.args(["--size", "4096", "--tmpfs"]).arg(secret);
        }
        bwrap
    }

    /// Does a job on a copy of the desk, and brings back its results.
    pub(super) fn run(
        &self,
        desk: &Desk,
        libraries: &Libraries,
        variables: &[(&str, OsString)],
        job: Job,
    ) -> Result<Outcome> {
        let outcome = match self.is_of_strangers {
            true => stranger::run(desk, libraries, variables, &job)?,
            false => self.within_walls(desk, libraries, variables, &job)?,
        };
        let cache = desk.top().with_file_name(CACHE);
        for (name, bytes) in plain_files(&outcome.output).take(job.most_results + 1) {
            let path = if name == CACHE { cache.clone() } else { desk.out().join(name) };
            files::write(&path, bytes)?;
            #[cfg(unix)]
            std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
        Ok(outcome)
    }

    fn within_walls(
        &self,
        desk: &Desk,
        libraries: &Libraries,
        variables: &[(&str, OsString)],
        job: &Job,
    ) -> Result<Outcome> {
        let mut bwrap = self.walls();
        for path in
            job.reads.iter().copied().chain([&*libraries.files(), &libraries.contents.sysroot])
        {
            bwrap.arg("--ro-bind").args([path, path]);
        }
        let cache = desk.top().with_file_name(CACHE);
        bwrap.arg("--ro-bind-try").arg(&cache).arg(format!("/{CACHE}"));
        bwrap.arg("--ro-bind").arg(desk.top()).arg("/given");
        bwrap.args(["--size", &DISK.to_string(), "--tmpfs"]).arg(desk.top());
        bwrap.args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir"]).arg(desk.top());
        for (name, value) in variables {
            bwrap.args(["--setenv", name]).arg(value);
        }
        // Where the kernel holds the user to it, this stops a burst between two of our glances.
        let tasks = format!("--nproc={}", 4 * MOST_TASKS);
        bwrap.args(["prlimit", "--core=0", &tasks, &format!("--as={ADDRESS_SPACE}")]);
        bwrap.args(["sh", "-c", SCRIPT, "sh"]).args(&job.line);

        let limits = Limits { time: job.patience, tasks: MOST_TASKS, output: Some(MOST_RESULTS) };
        let outcome = process::run(bwrap, limits)?;
        let never_began = !outcome.ending.is_success() && outcome.printed.starts_with("bwrap: ");
        ensure!(!never_began, "the sandbox failed. {}", outcome.printed);
        Ok(outcome)
    }
}

/// The likeliest reason that bubblewrap fails on Ubuntu, if it holds here.
fn apparmor() -> Option<&'static str> {
    let setting = std::fs::read_to_string("/proc/sys/kernel/apparmor_restrict_unprivileged_userns");
    (setting.ok()?.trim() == "1").then_some(
        "\nAppArmor denies user namespaces here, as on Ubuntu 24.04. To allow them until the next \
         restart: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0",
    )
}

/// By their bare names. An archive that is cut short leaves answers missing, and that is the verdict.
fn plain_files(archive: &[u8]) -> impl Iterator<Item = (OsString, Vec<u8>)> {
    let mut archive = tar::Archive::new(archive);
    let entries = archive.entries().into_iter().flatten().map_while(Result::ok);
    let files = entries.filter(|it| it.header().entry_type().is_file()).filter_map(|mut entry| {
        let (name, mut bytes) = (entry.path().ok()?.file_name()?.to_owned(), Vec::new());
        entry.read_to_end(&mut bytes).ok().map(|_| (name, bytes))
    });
    files.collect::<Vec<_>>().into_iter()
}
