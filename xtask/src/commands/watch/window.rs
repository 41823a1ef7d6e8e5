//! The student's window. It runs in their own crate, so that it reloads the shaders that they save,
//! and it is closed only once the next build's window has opened.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result};
use probe::{Probe, Probes};

use crate::course::Step;
use crate::program::Program;
use crate::scratch;
use crate::student::Workbench;

pub fn has_display() -> bool {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || named("DISPLAY") || named("WAYLAND_DISPLAY")
}

pub struct Window {
    open: Option<Running>,
    folder: PathBuf,
    handover: PathBuf,
}

/// Where a window's inspector is to open.
pub struct Inspection {
    /// The last has the frame and the pixel.
    pub probes: Vec<Probe>,
    pub call: Option<usize>,
}

/// A process, which ends when this is dropped.
struct Running {
    child: Child,
    program: Arc<Program>,
    step: Step,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Window {
    pub fn new(bench: &Workbench) -> Result<Self> {
        let handover = scratch::folder("watch")?.join(bench.package()).with_extension("json");
        Ok(Self { open: None, folder: bench.folder.clone(), handover })
    }

    /// Whether the latest window is this step's, and differs from `program` in its shaders at most.
    pub fn shows(&self, program: &Program, step: &Step) -> bool {
        self.open.as_ref().is_some_and(|it| it.step == *step && it.program.serves(&program.sources))
    }

    pub fn show(
        &mut self,
        program: &Arc<Program>,
        step: &Step,
        inspection: Option<Inspection>,
    ) -> Result<()> {
        if !has_display() {
            return Ok(());
        }
        let mut command = program.command(&self.folder);
        command.arg("--expect").arg(step.spec_file()).arg("--handover").arg(&self.handover);
        if let Some(Inspection { probes, call }) = inspection {
            let (file, list) = (self.handover.with_extension("toml"), probes);
            files::write(&file, toml::to_string(&Probes { list })?)?;
            command.arg("--inspect-probes").arg(file);
            command.args(call.map(|call| format!("--inspect-call={call}")));
        }
        // The window closes when its standard input does, so it cannot outlive us.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = files::patiently(|| command.spawn()).context("cannot open your window")?;
        let mut lines = BufReader::new(child.stdout.take().context("no pipe")?).split(b'\n');

        let old =
            self.open.replace(Running { child, program: program.clone(), step: step.clone() });
        std::thread::spawn(move || {
            lines.find(|line| line.as_deref().map_or(true, |line| line == b"open"));
            drop(old);
            lines.map_while(Result::ok).for_each(drop);
        });
        Ok(())
    }
}
