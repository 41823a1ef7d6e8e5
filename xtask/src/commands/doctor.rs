use std::process::Command;

use anyhow::{Context, Result, bail};
use console::style;
use judge::Verdict;

use crate::course::{Course, Step};
use crate::examiner::Examiner;
use crate::process;
use crate::program::Program;
use crate::sources::Sources;
use crate::terminal::sign;

/// Returns whether all is well.
pub fn run(course: &Course) -> Result<bool> {
    // The course begins by clearing the screen, which tries too little of a driver.
    let has_shaders = |step: &&Step| {
        let sources = Sources::of_step(course, step);
        sources.is_ok_and(|it| it.0.keys().any(|name| name.starts_with("shaders/")))
    };
    let step = course.steps().find(has_shaders).or(course.steps().next());
    let step = step.context("the course has no steps")?;
    let report = |part: &str, outcome: Result<String>| {
        match &outcome {
            Ok(found) => println!("{} {part}: {found}", sign(true)),
            Err(error) => println!("{} {part}: {error:#}", sign(false)),
        }
        outcome.is_ok()
    };
    let build = || {
        let advice = "Rust needs a linker: install build-essential, Xcode's command line tools or Visual Studio's C++ tools";
        Program::of_step(course, step).map_err(|error| anyhow::anyhow!("{error:#}\n{advice}"))
    };
    let draw = || match Examiner::of(step)?.examine(&build()?)? {
        Verdict::Pass => Ok(format!("{step} draws the frames that it should")),
        Verdict::Stopped(why) => bail!("{}", why.trim_start_matches("error: ")),
        other => {
            bail!("the driver answers, but cannot draw {step}; update it, or use Mesa's. {other}")
        }
    };

    let essential = report("Rust", rust_version())
        && report("Building", build().map(|_| format!("{step} compiles")))
        && report("OpenGL 3.3", draw());
    if !super::watch::has_display() {
        println!(
            "{} Window: there is no display, so steps will save a picture instead",
            style("!").yellow()
        );
    }
    if essential {
        println!("\nAll is ready. To begin: cargo xtask start {}", step.worksheet);
    }
    Ok(essential)
}

fn rust_version() -> Result<String> {
    let said = process::output(Command::new("rustc").arg("--version"));
    Ok(said.context("rustc is missing; install Rust from https://rustup.rs")?.trim().to_owned())
}
