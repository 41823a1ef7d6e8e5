//! Other programs: the peers' drivers, and compilers.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Runs a program, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Says that a peer is left out of this run, and how to get it.
pub fn report_missing(peer: &str, install: &str) {
    println!("{peer} is not installed, so it is left out. To get it: {install}\n");
}
