//! The student's window. It runs from a copy of their program, because Windows cannot relink one
//! that is running, and it is closed only once the next build's window has opened.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::{TempDir, TempPath};

use crate::cargo;
use crate::course::Step;
use crate::student::Workbench;

pub fn has_display() -> bool {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || named("DISPLAY") || named("WAYLAND_DISPLAY")
}

pub struct Window {
    open: Option<Running>,
    copies: TempDir,
    handover: std::path::PathBuf,
}

/// A process, with the copy that it runs from. Dropping it ends the one and removes the other.
struct Running {
    child: Child,
    _copy: TempPath,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Window {
    pub fn new(bench: &Workbench) -> Result<Self> {
        let folder = cargo::scratch("watch")?;
        // A `watch` that was killed has left its copies behind.
        let own = folder.join(bench.package());
        std::fs::remove_dir_all(&own).ok();
        crate::sources::create_folder(&own)?;
        Ok(Self {
            open: None,
            copies: tempfile::tempdir_in(&own)?,
            handover: own.with_extension("json"),
        })
    }

    pub fn show(&mut self, program: &Path, step: &Step) -> Result<()> {
        if !has_display() {
            return Ok(());
        }
        let copy = tempfile::Builder::new()
            .suffix(std::env::consts::EXE_SUFFIX)
            .tempfile_in(&self.copies)?;
        let copy = copy.into_temp_path();
        std::fs::copy(program, &copy).context("cannot copy your program for its window")?;

        let mut command = Command::new(&copy);
        command.arg("--expect").arg(step.spec_file()).arg("--handover").arg(&self.handover);
        // The window closes when its standard input does, so it cannot outlive us.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().context("cannot open your window")?;
        let mut lines = BufReader::new(child.stdout.take().context("no pipe")?).split(b'\n');

        let old = self.open.replace(Running { child, _copy: copy });
        std::thread::spawn(move || {
            lines.find(|line| line.as_deref().map_or(true, |line| line == b"open"));
            drop(old);
            lines.map_while(Result::ok).for_each(drop);
        });
        Ok(())
    }
}
