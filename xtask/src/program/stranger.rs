//! Walls for a container that forbids bubblewrap's, as Gradescope's may. We are root there, and each
//! job runs as a user of its own, who can reach only the files that are opened to all.
//!
//! It keeps the network, and it changes the modes of files, so it is not for anyone's own machine.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::desk::{Desk, Job};
use super::libraries::Libraries;
use super::sandbox::{ADDRESS_SPACE, DISK, MACHINE, MOST_RESULTS, MOST_TASKS};
use crate::process::{self, Limits, Outcome};
use crate::sources::rename;

/// A user that no account has, and that no earlier job had.
struct Stranger(u32);

impl Stranger {
    fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(61_000);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    fn runs(&self, line: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new("setpriv");
        command.env_clear().envs(MACHINE).env("MESA_SHADER_CACHE_DISABLE", "true").current_dir("/");
        command.args([format!("--reuid={}", self.0), format!("--regid={}", self.0)]);
        command.args(["--clear-groups", "--no-new-privs", "prlimit", "--core=0", "--cpu=300"]);
        command.args([
            format!("--nproc={MOST_TASKS}"),
            format!("--as={ADDRESS_SPACE}"),
            format!("--fsize={DISK}"),
        ]);
        command.args(line);
        command
    }
}

/// Fails unless we can become a stranger, and one can neither read nor write any of `secrets`.
pub fn try_walls(secrets: &[&Path]) -> Result<()> {
    let script = r#"for it; do if [ -r "$it" ] || [ -w "$it" ]; then echo "$it"; fi; done"#;
    let open = process::output(Stranger::new().runs(["sh", "-c", script, "sh"]).args(secrets))?;
    ensure!(open.is_empty(), "other users can reach {}", open.trim_end());
    Ok(())
}

/// Does a job on a copy of the desk. Its results come back as a tar file.
pub fn run(
    desk: &Desk,
    libraries: &Libraries,
    variables: &[(&str, OsString)],
    job: &Job,
) -> Result<Outcome> {
    let (stranger, top, files) = (Stranger::new(), desk.top(), libraries.files());
    let beside = top.parent().context("a desk with no folder")?;
    let change = |tool: &str, options: &[&str], paths: &[&Path]| {
        process::output(Command::new(tool).args(options).args(paths))
    };
    let open = [&job.reads[..], &[&files]].concat();
    let leading = open.iter().flat_map(|path| path.ancestors().skip(1)).chain(beside.ancestors());
    change("chmod", &["-R", "o+rX"], &open)?;
    change("chmod", &["o+x"], &leading.collect::<Vec<_>>())?;

    // We never touch what a stranger has had, lest we follow a link that they have left in it.
    let aside = TempDir::new_in(beside)?;
    let given = aside.path().join("given");
    rename(&top, &given)?;
    change("cp", &["-r"], &[&given, &top])?;
    change("chown", &["-R", &stranger.0.to_string()], &[&top])?;

    let mut command = stranger.runs(&job.line);
    command.current_dir(desk.work()).envs(variables.iter().cloned());
    let mut outcome =
        process::run(command, Limits { time: job.patience, tasks: MOST_TASKS, output: None })?;
    if outcome.ending.is_success() {
        let tar =
            stranger.runs(["tar".as_ref(), "-cC".as_ref(), desk.out().as_os_str(), ".".as_ref()]);
        let limits = Limits { time: job.patience, tasks: MOST_TASKS, output: Some(MOST_RESULTS) };
        outcome.output = process::run(tar, limits)?.output;
    }
    rename(&top, &aside.path().join("used"))?;
    rename(&given, &top).map(|()| outcome)
}
