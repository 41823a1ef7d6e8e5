//! The libraries that a step's manifest names, ready for `rustc`.
//!
//! Cargo builds them and says where each one is. They are then linked into a folder of ours, so
//! nothing depends on how Cargo lays out its own, and a later build cannot change them under us.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::cargo::Build;
use crate::course::{Course, Step};
use crate::scratch::{self, Claim, Shelf};
use crate::{process, sources};

/// Half of a lesson's build is linking the same 24 MB again, so they are linked once, as a shared
/// library. A DLL cannot export so many symbols.
const IS_SHARED: bool = cfg!(all(target_os = "linux", target_env = "gnu"));
/// The shared library goes by this crate's name, and offers all that it does.
const FRONT: &str = "glkit";
const RECORD: &str = "latest.json";
/// The file that is written last in a folder of libraries.
const WHOLE: &str = "whole";

pub struct Libraries {
    pub contents: Contents,
    claim: Claim,
}

#[derive(Hash, Serialize, Deserialize)]
pub struct Contents {
    /// The toolchain's own folder.
    pub sysroot: PathBuf,
    standard_library: PathBuf,
    /// The files of each library that the manifest names, under that name.
    externs: BTreeMap<String, Vec<String>>,
    /// Folders in which build scripts have left native libraries, as `-L` takes them.
    native_folders: BTreeSet<String>,
}

/// The packages that a step depends on, by the names that its code knows them by.
type Dependencies = BTreeMap<String, String>;

impl Libraries {
    /// Cargo is asked once in a command, for all steps that have the same dependencies.
    pub fn of(course: &Course, step: &Step) -> Result<Arc<Self>> {
        static KNOWN: Mutex<BTreeMap<PathBuf, Arc<Libraries>>> = Mutex::new(BTreeMap::new());
        let (dependencies, shelf) = dependencies(step)?;
        let mut known = KNOWN.lock().expect("no panic while libraries are built");
        if !known.contains_key(&shelf) {
            let libraries = Self::build(course, step, &dependencies, shelf.clone())?;
            known.insert(shelf.clone(), libraries.into());
        }
        Ok(known[&shelf].clone())
    }

    /// The step's libraries as an earlier command left them. They may be out of date.
    pub fn remembered(step: &Step) -> Result<Self> {
        let shelf = Shelf::open(dependencies(step)?.1)?;
        let (key, contents): (String, _) = files::read_json(&shelf.folder.join(RECORD))?;
        let claim = shelf.claim(&key)?;
        ensure!(claim.folder.join(WHOLE).exists(), "they have been cleared away");
        Ok(Self { contents, claim })
    }

    fn build(course: &Course, step: &Step, named: &Dependencies, shelf: PathBuf) -> Result<Self> {
        let build = Build::libraries(course, &step.name, named.values())?;
        let (mut files, mut externs) = (BTreeMap::new(), BTreeMap::new());
        for library in &build.libraries {
            // Cargo drops the hash from some names, and rustc pairs a library's files by name.
            let metadata = library.filenames.iter().find(|it| it.extension() == Some("rmeta"));
            let mut names = Vec::new();
            for file in &library.filenames {
                let name = metadata.unwrap_or(file).with_extension(file.extension().unwrap_or(""));
                let name = name.file_name().context("a nameless library")?.to_owned();
                let about = file.metadata().with_context(|| format!("cannot read {file}"))?;
                files.insert(name.clone(), (file.as_std_path(), about.len(), about.modified()?));
                names.push(name);
            }
            let is_it = |package: &str| package.replace('-', "_") == library.target.name;
            let known_as = named.iter().filter(|(_, package)| is_it(package));
            externs.extend(known_as.map(|(name, _)| (name.replace('-', "_"), names.clone())));
        }
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(&course.root).args(["--print=sysroot", "--print=target-libdir"]);
        let answer = process::output(&mut rustc)?;
        let (sysroot, standard) = answer.split_once('\n').context("rustc names no folders")?;
        let contents = Contents {
            sysroot: sysroot.trim().into(),
            standard_library: standard.trim().into(),
            externs,
            native_folders: build.native_folders,
        };

        let (key, shelf) = (scratch::key((&contents, &files)), Shelf::open(shelf)?);
        let libraries = Self { contents, claim: shelf.claim(&key)? };
        let whole = libraries.claim.folder.join(WHOLE);
        if !whole.exists() {
            shelf.clear_unclaimed()?;
            sources::create_folder(&libraries.files())?;
            for (name, (file, ..)) in &files {
                scratch::link(file, &libraries.files().join(name))?;
            }
            libraries.link_shared_library()?;
            files::write(&whole, "")?;
        }
        files::write(&shelf.folder.join(RECORD), serde_json::to_vec(&(key, &libraries.contents))?)?;
        Ok(libraries)
    }

    fn link_shared_library(&self) -> Result<()> {
        let Some(library) = self.shared_library() else { return Ok(()) };
        let lines = self.names().map(|name| match name {
            FRONT => format!("pub use {name}::*;\n"),
            _ => format!("extern crate {name};\n"),
        });
        let source = self.claim.folder.join("shared.rs");
        files::write(&source, lines.collect::<String>())?;
        let mut rustc = Command::new(self.rustc());
        rustc.arg(source).args(["--crate-type=dylib", "--crate-name", FRONT, "--edition=2024"]);
        // Calls within it are bound now, and not whenever a program starts.
        rustc.args(["-Cmetadata=shared", "-Clink-arg=-Wl,-Bsymbolic", "-Cstrip=symbols"]);
        rustc.args(self.arguments(true)).args(self.dynamic_linking());
        process::output(rustc.arg("-o").arg(library)).map(drop)
    }

    fn shared_library(&self) -> Option<PathBuf> {
        (IS_SHARED && self.contents.externs.contains_key(FRONT))
            .then(|| self.files().join(format!("lib{FRONT}-shared.so")))
    }

    /// A folder for whatever is made from these libraries. Its name changes when any of them does.
    pub fn folder(&self) -> &Path {
        &self.claim.folder
    }

    /// The folder that holds the libraries, and nothing else.
    pub fn files(&self) -> PathBuf {
        self.claim.folder.join("files")
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.contents.externs.keys().map(String::as_str)
    }

    pub fn rustc(&self) -> PathBuf {
        self.contents.sysroot.join("bin/rustc")
    }

    /// What `rustc` must be told, to compile a program against these.
    pub fn arguments(&self, is_static: bool) -> Vec<OsString> {
        let shared = self.shared_library().filter(|_| !is_static);
        let mut arguments = vec![joined("-Ldependency=", &self.files())];
        arguments.extend(self.contents.native_folders.iter().map(|it| format!("-L{it}").into()));
        for (name, files) in &self.contents.externs {
            let files = match &shared {
                Some(library) if name == FRONT => vec![library.clone()],
                _ => files.iter().map(|file| self.files().join(file)).collect(),
            };
            arguments.extend(files.iter().map(|file| joined(&format!("--extern={name}="), file)));
        }
        if shared.is_some() {
            arguments.extend(self.dynamic_linking());
        }
        arguments
    }

    fn dynamic_linking(&self) -> Vec<OsString> {
        let mut arguments = vec!["-Cprefer-dynamic".into()];
        for folder in [&self.files(), &self.contents.standard_library] {
            arguments.extend(["-Clink-arg=-Xlinker".into(), joined("-Clink-arg=-rpath=", folder)]);
        }
        arguments
    }
}

fn joined(start: &str, path: &Path) -> OsString {
    OsString::from_iter([start.as_ref(), path.as_os_str()])
}

/// With the shelf on which libraries for them are kept.
fn dependencies(step: &Step) -> Result<(Dependencies, PathBuf)> {
    #[derive(Deserialize)]
    struct Manifest {
        #[serde(default)]
        dependencies: toml::Table,
    }
    let Manifest { dependencies } = files::read_toml(&step.folder.join("Cargo.toml"))?;
    let shelf = format!("libraries/{}-{}", step.worksheet, scratch::key(dependencies.to_string()));
    let packages = dependencies.iter().map(|(name, entry)| {
        let package = entry.get("package").and_then(toml::Value::as_str);
        (name.clone(), package.unwrap_or(name).to_owned())
    });
    Ok((packages.collect(), scratch::folder(&shelf)?))
}
