//! All that CI checks. `.ci/setup` installs what these need.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use console::style;

use super::verify;
use crate::course::Course;
use crate::{cargo, process};

/// The other systems, and the packages whose code differs there. The vector code
/// differs on a Mac's processor.
const OTHER_SYSTEMS: [(&str, &str); 3] = [
    ("x86_64-pc-windows-msvc", "-p glkit -p xtask -p basics-standalone"),
    (
        "aarch64-apple-darwin",
        "-p glkit -p xtask -p basics-standalone -p raytrace -p sunsweep -p visibility",
    ),
    ("wasm32-unknown-unknown", "-p glkit -p terrain-scene -p webjudge"),
];

/// Two lanes run at once. The second only computes, and holds no lock that the first needs. It fills
/// the time that the first spends waiting for a window, a browser or a single compiler.
const ROUNDS: [[&[Stage]; 2]; 2] = [
    [&[Stage::Lint, Stage::Test], &[Stage::Cross]],
    [&[Stage::Tools, Stage::Windows], &[Stage::Verify]],
];

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(default_values = ["lint", "test", "tools", "cross", "verify"])]
    stages: Vec<Stage>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Stage {
    /// rustfmt, and clippy, which does all that `cargo check` does
    Lint,
    /// `cargo test`, which needs only a GL driver
    Test,
    /// The tests that need Xvfb, tmux, bubblewrap or a browser
    Tools,
    /// Clippy for Windows, macOS and the web
    Cross,
    /// Every exercise's verdicts, on two rasterisers
    Verify,
    /// The Windows build, under Wine
    Windows,
}

pub fn run(course: &Course, Arguments { stages }: Arguments) -> Result<()> {
    let in_turn = |stages: Vec<Stage>| {
        stages.into_iter().try_for_each(|stage| {
            println!("{}", style(format!("== {stage:?}")).bold());
            let start = Instant::now();
            perform(course, stage).with_context(|| format!("{stage:?} failed"))?;
            println!("== {stage:?} passed in {:.0?}\n", start.elapsed());
            Ok(())
        })
    };
    let asked = |some: &[Stage]| some.iter().copied().filter(|it| stages.contains(it)).collect();
    ROUNDS.iter().try_for_each(|[main, beside]| {
        std::thread::scope(|scope| {
            let beside = scope.spawn(|| in_turn(asked(beside)));
            in_turn(asked(main)).and(beside.join().expect("no stage panics"))
        })
    })
}

fn perform(course: &Course, stage: Stage) -> Result<()> {
    let cargo = |line: &str| process::require(cargo::command(course).args(line.split(' ')));
    match stage {
        Stage::Lint => {
            // A student's work in progress is no concern of CI's.
            let packages = cargo::metadata(course)?.packages;
            let ours = packages.iter().filter(|it| !it.name.starts_with("my-"));
            let ours =
                ours.map(|it| format!("--package={}", it.name)).collect::<Vec<_>>().join(" ");
            cargo(&format!("fmt --check {ours}"))?;
            cargo("fmt --check --all --manifest-path bench/Cargo.toml")?;
            cargo("clippy --locked --workspace --exclude my-* --all-targets -- -D warnings")?;
            cargo(
                "clippy --locked --workspace --all-targets --manifest-path bench/Cargo.toml -- -D warnings",
            )
        }
        Stage::Test => cargo("test --locked"),
        Stage::Tools => cargo("test --locked --tests -- --ignored --skip wine::"),
        Stage::Windows => cargo("test --locked --test course -- --ignored wine::"),
        Stage::Verify => {
            ensure!(
                verify::run(course, verify::Arguments { softpipe: true, ..Default::default() })?,
                "a verdict is wrong"
            );
            Ok(())
        }
        Stage::Cross => OTHER_SYSTEMS.iter().try_for_each(|(target, packages)| {
            let line = format!("--locked --target {target} {packages} -- -D warnings");
            process::require(cargo::cross_clippy(course).args(line.split(' ')))
        }),
    }
}
