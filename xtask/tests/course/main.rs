//! The course from the outside: its steps as processes, and its commands as users type them.
//!
//! A test that needs more than a GL driver is `#[ignore]`d, and `cargo xtask ci` runs it.

mod capture;
mod command_line;
mod diagnosis;
mod diagnostics;
mod every_step;
mod workspace;

#[cfg(target_os = "linux")]
mod classroom;
#[cfg(target_os = "linux")]
mod credit;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod grading;
#[cfg(target_os = "linux")]
mod standalone;
#[cfg(target_os = "linux")]
mod student;
#[cfg(target_os = "linux")]
mod verdicts;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod wine;

use std::process::Command;

/// The files that tests edit in a copy of a planar step.
const MAIN: &str = "src/main.rs";
const FRAGMENT: &str = "shaders/quad.frag";
#[cfg(target_os = "linux")]
const START: &str = "fn main() -> ExitCode {";

#[cfg(target_os = "linux")]
fn shell(script: &str, arguments: &[&std::path::Path]) {
    xtask::testing::succeeds(Command::new("sh").args(["-ec", script, "sh"]).args(arguments));
}

/// `cargo xtask` with these arguments, in the checkout.
fn xtask(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments).env("NO_COLOR", "1");
    command
}
