//! A step of the course, built and run as a user would, but held to one thread.

use std::io::read_to_string;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

use crate::program::output;

pub struct Step {
    program: PathBuf,
}

/// One frame's time, and the part of it that went on the shadows.
#[derive(Clone, Copy)]
pub struct Times {
    pub frame: Duration,
    pub shadows: Duration,
}

impl Step {
    /// The very program that `cargo run -p NAME` runs.
    pub fn build(name: &str) -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
        let messages = output(cargo.args(["build", "--message-format=json", "-p", name]))?;
        let program =
            |line| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
        let program = messages.lines().rev().find_map(program);
        Ok(Self { program: program.with_context(|| format!("{name} is no program"))? })
    }

    pub fn command(&self, options: &[String]) -> Command {
        let mut command = Command::new(&self.program);
        // The second is for Mesa's software renderer, where there is no GPU.
        command.args(options).env("RAYON_NUM_THREADS", "1").env("LP_NUM_THREADS", "0");
        command
    }

    /// The medians by the clock, which suit work that is too brief to be interrupted often.
    pub fn times(&self, options: &[String], frames: u32) -> Result<Times> {
        Ok(self.bench(options, frames)?.0)
    }

    /// The processor's time, for longer work. It is what `frames` more frames add to a run.
    pub fn processor_times(&self, options: &[String], frames: u32) -> Result<Times> {
        let (_, short) = self.bench(options, 1)?;
        let (clock, long) = self.bench(options, 1 + frames)?;
        let frame = long.saturating_sub(short) / frames;
        Ok(Times { frame, shadows: frame.mul_f64(clock.shadows.div_duration_f64(clock.frame)) })
    }

    /// What `--bench` prints, and the processor's time for the whole run.
    fn bench(&self, options: &[String], frames: u32) -> Result<(Times, Duration)> {
        let mut command = self.command(options);
        let mut child = command.arg(format!("--bench={frames}")).stdout(Stdio::piped()).spawn()?;
        let printed = read_to_string(child.stdout.take().expect("it is piped"))?;
        let used = child.wait4()?;
        ensure!(used.status.success(), "{command:?} failed");

        let printed: Value = serde_json::from_str(&printed)?;
        let time = |name| {
            let milliseconds = printed[name].as_f64().with_context(|| format!("no {name}"))?;
            anyhow::Ok(Duration::from_secs_f64(milliseconds / 1e3))
        };
        let times = Times { frame: time("frame_ms")?, shadows: time("shadow_ms")? };
        Ok((times, used.rusage.utime + used.rusage.stime))
    }
}
