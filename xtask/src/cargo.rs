//! Building packages, exactly as `cargo run -p` would, so that neither rebuilds for the other.

use std::collections::{BTreeMap, BTreeSet};
use std::io::BufReader;
use std::path::PathBuf;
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

/// The workspace's own packages, and its target folder.
pub fn metadata(course: &Course) -> Result<Metadata> {
    Ok(MetadataCommand::new().current_dir(&course.root).no_deps().exec()?)
}

/// What a build made.
#[derive(Default)]
pub struct Build {
    /// The compiler's errors, as it would print them. Nothing else is complete if there are any.
    pub errors: String,
    programs: BTreeMap<String, Artifact>,
    pub libraries: Vec<Artifact>,
    /// Folders in which build scripts have left native libraries, as `-L` takes them.
    pub native_folders: BTreeSet<String>,
}

impl Build {
    /// Builds packages that may well not compile.
    pub fn attempt(course: &Course, packages: &[&str]) -> Result<Self> {
        let format =
            if console::colors_enabled() { "json-diagnostic-rendered-ansi" } else { "json" };
        let complaints = tempfile::NamedTempFile::new()?;
        let mut cargo = command(course);
        cargo.args(["build", "--quiet", "--message-format", format]);
        cargo.args(packages.iter().flat_map(|package| ["--package", package]));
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
        if !child.wait()?.success() && build.errors.is_empty() {
            bail!("cargo failed:\n{}", files::read_text(complaints.path())?.trim_end());
        }
        Ok(build)
    }

    /// Builds packages of our own.
    pub fn of(course: &Course, packages: &[&str]) -> Result<Self> {
        let build = Self::attempt(course, packages)?;
        if !build.errors.is_empty() {
            bail!("{} does not compile:\n{}", packages.join(", "), build.errors.trim_end());
        }
        Ok(build)
    }

    fn note(&mut self, message: Message, spinner: &ProgressBar) {
        match message {
            Message::CompilerArtifact(artifact) => match &artifact.executable {
                Some(_) => _ = self.programs.insert(artifact.target.name.clone(), artifact),
                None => {
                    if !artifact.fresh {
                        spinner.set_message(format!(
                            "Compiling (the first time takes minutes): {}",
                            artifact.target.name
                        ));
                    }
                    self.libraries.push(artifact);
                }
            },
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                self.errors.extend(said.message.rendered);
            }
            Message::BuildScriptExecuted(script) => {
                self.native_folders.extend(script.linked_paths.into_iter().map(String::from));
            }
            _ => {}
        }
    }

    pub fn artifact(&self, package: &str) -> Result<&Artifact> {
        self.programs
            .get(package)
            .with_context(|| format!("cargo built no program named {package}"))
    }

    pub fn program(&self, package: &str) -> Result<PathBuf> {
        Ok(self.artifact(package)?.executable.clone().context("it has no file")?.into())
    }
}

/// Builds one of our own programs, and says where it is.
pub fn program(course: &Course, package: &str) -> Result<PathBuf> {
    Build::of(course, &[package])?.program(package)
}

/// A folder for what the commands leave behind. It is in Cargo's target folder, where this program
/// is, so `cargo clean` clears it and git ignores it.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let target = program.ancestors().find(|folder| folder.join("CACHEDIR.TAG").exists());
    let folder = target
        .or(program.parent())
        .context("cannot find the target folder")?
        .join("xtask")
        .join(name);
    crate::sources::create_folder(&folder)?;
    Ok(folder)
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
    cargo.envs(scratch("cross").map(|folder| ("CARGO_TARGET_DIR", folder)));
    cargo
}

/// A program of the toolchain that [`cross_command`] uses.
pub fn cross_tool(name: &str) -> Command {
    let toolchain = std::env::var_os("SHADOWLAB_CROSS").map(PathBuf::from);
    Command::new(toolchain.map_or(name.into(), |toolchain| toolchain.join("bin").join(name)))
}
