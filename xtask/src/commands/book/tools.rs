//! What the book needs beyond Rust, and how to get what is missing.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;

use crate::cargo;
use crate::course::Course;

pub const TARGET: &str = "wasm32-unknown-unknown";

pub struct Tools {
    /// The package that typesets mathematics. It comes with a font and a style sheet.
    pub typesetter: PathBuf,
}

impl Tools {
    /// Names everything that is missing at once, before any long build.
    pub fn find(course: &Course, with_demos: bool) -> Result<Self> {
        let packages = MetadataCommand::new()
            .current_dir(&course.root)
            .other_options(["--filter-platform".into(), TARGET.into()])
            .exec()?
            .packages;
        let package = |name: &str| {
            let found = packages.iter().find(|package| package.name == name);
            found.with_context(|| format!("Cargo.lock has no {name}"))
        };
        let bindgen = &package("wasm-bindgen")?.version;

        let mut missing = Vec::new();
        if !says(Command::new("mdbook").arg("--version")).starts_with("mdbook v0.5.") {
            missing.push("mdBook 0.5:  cargo install mdbook --version ^0.5 --locked".to_owned());
        }
        // It reads what the library of the same name wrote, so the two versions must be equal.
        let installed = says(Command::new("wasm-bindgen").arg("--version"));
        if with_demos && installed.split(' ').nth(1) != Some(&bindgen.to_string()) {
            missing.push(format!(
                "wasm-bindgen {bindgen}:  cargo install wasm-bindgen-cli --version {bindgen} --locked"
            ));
        }
        let libraries =
            says(cargo::cross_tool("rustc").args(["--print=target-libdir", "--target", TARGET]));
        if with_demos && !PathBuf::from(libraries).is_dir() {
            missing.push(format!("Rust for the web:  rustup target add {TARGET}"));
        }
        let node = says(Command::new("node").args(["--print", "parseInt(process.versions.node)"]));
        let has_node = node.parse().is_ok_and(|major: u32| major >= 18);
        if with_demos && (!has_node || says(npm().arg("--version")).is_empty()) {
            missing.push("Node.js 18 or later, with npm:  https://nodejs.org".to_owned());
        }
        ensure!(missing.is_empty(), "the book needs\n  {}", missing.join("\n  "));
        Ok(Self { typesetter: package("pulldown-latex")?.manifest_path.with_file_name("").into() })
    }
}

pub fn npm() -> Command {
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
}

/// What a command prints; nothing, if there is no such program.
fn says(command: &mut Command) -> String {
    let output = command.output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&output).trim().to_owned()
}
