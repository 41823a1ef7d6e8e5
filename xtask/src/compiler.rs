//! Compiling sources that are no package of the workspace: known mistakes, and submissions.
//!
//! Cargo builds a step's libraries once. After that each set of sources is one call to `rustc`,
//! which runs no build script, takes no lock, and can link nothing that the step does not.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, TargetKind};

use crate::cargo::{self, Build};
use crate::course::{Course, Step};
use crate::process::{self, Ending};
use crate::sources::Sources;

/// A step compiles in about a second.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[derive(PartialEq, Eq, Hash)]
pub struct Compiler {
    /// The toolchain's own folder.
    pub sysroot: PathBuf,
    /// Every library that the step needs, directly or not.
    pub libraries: BTreeSet<PathBuf>,
    native_folders: BTreeSet<String>,
    /// The libraries that the step's manifest names, under those names.
    externs: Vec<(String, PathBuf)>,
    /// The step's edition and profile, so that other sources behave as the step's own do.
    options: [String; 4],
}

impl Compiler {
    pub fn for_step(course: &Course, step: &Step) -> Result<Self> {
        let build = Build::of(course, &[&step.name])?;
        let metadata = cargo::metadata(course)?;
        let package = metadata.packages.iter().find(|it| it.name == step.name);
        let package =
            package.with_context(|| format!("{step}'s Cargo.toml gives it another name"))?;

        let mut externs = Vec::new();
        for dependency in package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal)
        {
            let own_name = dependency.name.replace('-', "_");
            let built = build.libraries.iter().filter(|it| it.target.name == own_name);
            let file =
                built.flat_map(|it| &it.filenames).rfind(|it| it.extension() == Some("rlib"));
            let name = dependency.rename.as_ref().map_or(own_name, |name| name.replace('-', "_"));
            externs.extend(file.map(|file| (name, file.into())));
        }
        let linkable =
            build.libraries.iter().filter(|it| !it.target.is_kind(TargetKind::CustomBuild));
        let libraries = linkable.flat_map(|it| &it.filenames).map(PathBuf::from).collect();

        let answer =
            Command::new("rustc").current_dir(&course.root).arg("--print=sysroot").output();
        let answer = answer.context("cannot run rustc")?;
        ensure!(
            answer.status.success(),
            "rustc failed: {}",
            String::from_utf8_lossy(&answer.stderr)
        );
        let sysroot = String::from_utf8(answer.stdout)?.trim().into();
        let profile = &build.artifact(&step.name)?.profile;
        let options = [
            format!("--edition={}", package.edition),
            format!("-Copt-level={}", profile.opt_level),
            format!("-Cdebug-assertions={}", profile.debug_assertions),
            format!("-Coverflow-checks={}", profile.overflow_checks),
        ];
        Ok(Self { sysroot, libraries, native_folders: build.native_folders, externs, options })
    }

    /// The folder in which Cargo keeps the libraries.
    pub fn library_folder(&self) -> Result<&Path> {
        self.libraries.first().and_then(|it| it.parent()).context("the step links no library")
    }

    /// The command line that compiles `src/main.rs` into `program`. It is to be run in the crate's
    /// folder, with `CARGO_MANIFEST_DIR` naming that folder.
    pub fn arguments(&self, program: &Path) -> Result<Vec<OsString>> {
        let mut arguments: Vec<OsString> = vec![self.sysroot.join("bin/rustc").into()];
        arguments.extend(["src/main.rs", "--crate-name=work", "--cap-lints=allow"].map(Into::into));
        arguments.extend(self.options.iter().map(Into::into));
        arguments.extend(["-o".into(), program.into()]);
        arguments.push(format!("-Ldependency={}", self.library_folder()?.display()).into());
        arguments.extend(self.native_folders.iter().map(|it| format!("-L{it}").into()));
        arguments.extend(
            self.externs
                .iter()
                .map(|(name, it)| format!("--extern={name}={}", it.display()).into()),
        );
        Ok(arguments)
    }

    /// Writes the sources into `folder` and compiles them there, with no sandbox. The inner error
    /// is the compiler's.
    pub fn compile(&self, sources: &Sources, folder: &Path) -> Result<Result<PathBuf, String>> {
        sources.write(folder)?;
        let program = folder.join("work").with_extension(std::env::consts::EXE_EXTENSION);
        let arguments = self.arguments(&program)?;
        let mut rustc = Command::new(&arguments[0]);
        rustc.args(&arguments[1..]).current_dir(folder).env("CARGO_MANIFEST_DIR", folder);
        Ok(outcome(process::run(&mut rustc, PATIENCE, 0)?).map(|_| program))
    }
}

/// What a run of the compiler printed: its output if it succeeded, or else its errors.
pub fn outcome(ending: Ending) -> Result<Vec<u8>, String> {
    match ending {
        Ending::Exited { status, output, .. } if status.success() => Ok(output),
        Ending::Exited { complaints, .. } => Err(complaints),
        Ending::OutOfTime => {
            Err(format!("The compiler was stopped after {} seconds.", PATIENCE.as_secs()))
        }
    }
}
