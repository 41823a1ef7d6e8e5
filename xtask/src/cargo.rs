//! Building packages, exactly as `cargo run -p` would, so that neither rebuilds for the other.

use std::collections::BTreeSet;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};
use indicatif::ProgressBar;

use crate::course::Course;

/// Cargo, in the course's folder.
pub fn command(course: &Course) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(&course.root);
    cargo
}

/// Brings the lock file of the workspace in `folder`, which lists every package, up to date.
pub fn update_lock(course: &Course, folder: &Path) -> Result<()> {
    crate::process::require(command(course).current_dir(folder).args([
        "update",
        "--quiet",
        "--workspace",
    ]))
}

/// The root manifest without its profiles for a worksheet's packages. Cargo warns of one that has gone.
pub fn without_profiles(manifest: &str, worksheet: &str) -> String {
    manifest
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(&format!("{worksheet}-scene")))
        .collect()
}

/// The workspace's own packages, and its target folder.
pub fn metadata(course: &Course) -> Result<Metadata> {
    Ok(MetadataCommand::new().current_dir(&course.root).no_deps().exec()?)
}

/// The libraries that a build made.
#[derive(Default)]
pub struct Build {
    pub libraries: Vec<Artifact>,
    /// Folders in which build scripts have left native libraries, as `-L` takes them.
    pub native_folders: BTreeSet<String>,
    errors: String,
}

impl Build {
    /// Builds packages that a step depends on, with the features that it gives them.
    pub fn libraries<'a>(
        course: &Course,
        step: &'a String,
        packages: impl Iterator<Item = &'a String>,
    ) -> Result<Self> {
        let complaints = tempfile::NamedTempFile::new()?;
        let mut cargo = command(course);
        cargo.args(["build", "--quiet", "--lib", "--message-format=json"]);
        cargo.args(packages.chain([step]).flat_map(|package| ["--package", package]));
        cargo.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(complaints.reopen()?);
        let mut child = cargo.spawn().context("cannot run cargo")?;

        let mut build = Self::default();
        let spinner = ProgressBar::new_spinner();
        for message in
            Message::parse_stream(BufReader::new(child.stdout.take().context("no pipe")?))
        {
            build.note(message?, &spinner);
        }
        spinner.finish_and_clear();
        if !child.wait()?.success() {
            let complaints = build.errors + &files::read_text(complaints.path())?;
            bail!("cargo cannot build the libraries of {step}:\n{}", complaints.trim_end());
        }
        Ok(build)
    }

    fn note(&mut self, message: Message, spinner: &ProgressBar) {
        match message {
            Message::CompilerArtifact(artifact) if !artifact.target.is_custom_build() => {
                if !artifact.fresh {
                    let name = &artifact.target.name;
                    spinner
                        .set_message(format!("Compiling (the first time takes minutes): {name}"));
                }
                self.libraries.push(artifact);
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                self.errors.extend(said.message.rendered);
            }
            Message::BuildScriptExecuted(script) => {
                self.native_folders.extend(script.linked_paths.into_iter().map(String::from));
            }
            _ => {}
        }
    }
}

/// Cargo, for another system or for the web. With rustup, `rustup target add` is all it takes.
/// Without, `SHADOWLAB_CROSS` names the folder of a second toolchain that has those targets.
pub fn cross_command(course: &Course) -> Command {
    in_cross_folder(command(course))
}

/// The same for `cargo clippy`, which has to come from the compiler's own toolchain.
pub fn cross_clippy(course: &Course) -> Command {
    let mut clippy = in_cross_folder(cross_tool("cargo-clippy"));
    clippy.current_dir(&course.root).arg("clippy");
    clippy
}

fn in_cross_folder(mut cargo: Command) -> Command {
    cargo.env("RUSTC", cross_tool("rustc").get_program());
    // Its own folder, so that the two compilers do not undo each other's work.
    cargo.envs(crate::scratch::folder("cross").map(|folder| ("CARGO_TARGET_DIR", folder)));
    cargo
}

/// A program of the toolchain that [`cross_command`] uses.
pub fn cross_tool(name: &str) -> Command {
    let toolchain = std::env::var_os("SHADOWLAB_CROSS").map(PathBuf::from);
    Command::new(toolchain.map_or(name.into(), |toolchain| toolchain.join("bin").join(name)))
}
