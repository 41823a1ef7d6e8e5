//! The students' copy of the course.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::course::{Course, FORMAT, Judge, Step, check_format};
use crate::mistakes::Mistakes;
use crate::student::Workbench;
use crate::{VERSION, cargo, process, scratch, sources};

/// What every handout has. Anything that is not named here, or by a worksheet, stays behind.
const COMMON: [&str; 15] = [
    ".cargo/config.toml",
    ".gitattributes",
    ".gitignore",
    "CHANGELOG.md",
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE-APACHE",
    "LICENSE-FONTS",
    "LICENSE-MIT",
    "README.md",
    "assets",
    "crates/lib",
    "docs",
    "rustfmt.toml",
    "xtask",
];
/// Tests work the answers out a second time, and would give them away.
const LEFT_OUT: [&str; 3] = ["tests", "benches", "target"];
const RECORD: &str = "handout.toml";

#[derive(clap::Args)]
pub struct Arguments {
    /// A new or empty folder, or an earlier handout to update
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Release a worksheet's solutions up to this step; repeat it for each worksheet
    #[arg(long, value_name = "STEP")]
    through: Vec<String>,
}

/// A checksum of each file that a handout came with, by which the next one knows what a student
/// has edited.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    format: Option<u32>,
    files: BTreeMap<String, u32>,
}

struct Handout<'a> {
    course: &'a Course,
    files: BTreeMap<String, Vec<u8>>,
}

pub fn run(course: &Course, Arguments { folder, through }: Arguments) -> Result<()> {
    let limits = through.iter().map(|name| course.step(name)).collect::<Result<Vec<_>>>()?;
    let is_released = |step: &Step| {
        step.number == 0
            || limits.iter().any(|it| it.worksheet == step.worksheet && it.number >= step.number)
    };
    let earlier = earlier_record(course, &folder)?;

    let mut handout = Handout { course, files: BTreeMap::new() };
    for name in COMMON {
        handout.add(&course.root.join(name))?;
    }
    for worksheet in &course.worksheets {
        handout.add_crate(&course.root.join("crates").join(&worksheet.name).join("scene"))?;
        // The student's crate has its manifest and no placeholder, so that a handout can be
        // unpacked over their work.
        handout.add(&Workbench::new(course, &worksheet.name).folder.join("Cargo.toml"))?;
        // `worksheet.toml`, and any file that the steps' probes share.
        for entry in course.root.join("crates").join(&worksheet.name).read_dir()? {
            let path = entry?.path();
            if path.is_file() && !sources::is_litter(&handout.name(&path)) {
                handout.add(&path)?;
            }
        }
        for step in &worksheet.steps {
            handout.add_step(step, is_released(step))?;
        }
        if let Some(folder) = &worksheet.standalone {
            handout.add_standalone(folder, worksheet.steps.iter().all(is_released))?;
        }
    }
    handout.stamp()?;
    handout.write(&folder, &earlier)?;

    let released: Vec<_> = course
        .steps()
        .filter(|step| step.number > 0 && is_released(step))
        .map(|step| &*step.name)
        .collect();
    println!("Wrote the handout in {}", folder.display());
    println!(
        "Solutions in it: {}",
        if released.is_empty() { "none".into() } else { released.join(", ") }
    );
    Ok(())
}

fn earlier_record(course: &Course, folder: &Path) -> Result<Record> {
    let existing = std::path::absolute(folder)?.ancestors().find_map(|it| it.canonicalize().ok());
    let (existing, root) =
        (existing.context("that folder cannot be reached")?, course.root.canonicalize()?);
    let in_the_way = COMMON
        .iter()
        .chain(&["crates", "shaders"])
        .any(|part| existing.starts_with(root.join(part)));
    let is_course = folder.exists() && existing == root;
    ensure!(
        !in_the_way && !is_course,
        "{} is part of the course itself; name a folder outside it",
        folder.display()
    );

    let file = folder.join(RECORD);
    if file.exists() {
        let record: Record = files::read_toml(&file)?;
        return check_format(record.format, &file).map(|()| record);
    }
    let is_free =
        !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{} is neither empty nor a handout, and is left as it is", folder.display());
    Ok(Record::default())
}

impl Handout<'_> {
    fn name(&self, path: &Path) -> String {
        sources::relative_name(path, &self.course.root)
    }

    /// Adds a file, or all that is in a folder.
    fn add(&mut self, path: &Path) -> Result<()> {
        for file in if path.exists() { sources::files_under(path)? } else { Vec::new() } {
            let within = sources::relative_name(&file, path);
            if !sources::is_litter(&within)
                && !within.split('/').any(|part| LEFT_OUT.contains(&part))
            {
                self.files.insert(self.name(&file), files::read(&file, files::IMAGE_LIMIT)?);
            }
        }
        Ok(())
    }

    /// Adds a crate, and the shaders that it points at. The modules that it points at come with the
    /// folders of earlier steps, which are released too.
    fn add_crate(&mut self, folder: &Path) -> Result<()> {
        self.add(folder)?;
        let origins = sources::origins(self.course, folder)?;
        let mut shaders = origins.iter().filter(|(name, _)| name.starts_with("shaders/"));
        shaders.try_for_each(|(_, origin)| self.add(origin))
    }

    fn add_step(&mut self, step: &Step, released: bool) -> Result<()> {
        if released {
            self.course.require_released(step)?;
            return self.add_crate(&step.folder);
        }
        let advice = match step.spec()?.judge {
            Judge::None => {
                format!("{step} is not released yet, as it holds the exercises' answers.")
            }
            _ => format!(
                "The solution of {step} is not released yet. To write it yourself: cargo xtask start {}",
                step.worksheet
            ),
        };
        self.add_withheld(&step.folder, &advice)?;
        self.files.insert(
            self.name(&Mistakes::file(step)),
            toml::to_string(&Mistakes::of(step)?.without_edits())?.into(),
        );
        Ok(())
    }

    /// It holds the answers to all of its worksheet, and also the shapes that the steps draw.
    fn add_standalone(&mut self, folder: &Path, released: bool) -> Result<()> {
        if released {
            return self.add(folder);
        }
        self.add_withheld(folder, "This is released with the worksheet's last solution.")?;
        self.add(&folder.join("src/scene"))
    }

    /// Adds a crate whose sources are replaced by a program that prints `advice`.
    fn add_withheld(&mut self, folder: &Path, advice: &str) -> Result<()> {
        self.add(folder)?;
        let folder = self.name(folder);
        self.files.retain(|name, _| {
            !sources::FOLDERS.iter().any(|part| name.starts_with(&format!("{folder}/{part}/")))
        });
        let main = format!("{}\n\nfn main() {{\n    println!(\"{advice}\");\n}}\n", Step::WITHHELD);
        self.files.insert(format!("{folder}/src/main.rs"), main.into());
        Ok(())
    }

    /// Cargo goes by the times of files, and an unpacked file may be older than the last build. So
    /// each package gets a digest of its contents in its version, and is a new one when they change.
    fn stamp(&mut self) -> Result<()> {
        let version = Regex::new(r"(?m)^version\b.*")?;
        let within = |start: &str| {
            let is_input = |name: &str| name.starts_with(start) || name.starts_with("assets/");
            scratch::key(Vec::from_iter(self.files.iter().filter(|(name, _)| is_input(name))))
        };
        let everything = within("");
        let mut stamped = Vec::new();
        for (name, bytes) in &self.files {
            let Some(folder) = name.strip_suffix("/Cargo.toml") else { continue };
            let digest = match folder {
                _ if folder.starts_with("crates/mine/") => continue,
                // These take minutes to build, and point at no file of another package's.
                _ if folder == "xtask" || folder.starts_with("crates/lib/") => within(folder),
                _ => everything.clone(),
            };
            let line = format!("version = \"{}+{digest}\"", VERSION.join("."));
            let manifest = version.replace(&files::text::decode(bytes), line).into_owned();
            stamped.push((name.clone(), manifest.into()));
        }
        self.files.extend(stamped);
        Ok(())
    }

    fn write(&self, folder: &Path, earlier: &Record) -> Result<()> {
        // Until the end, this marks the folder as a handout, so that a run cut short can be repeated.
        sources::write_file(&folder.join(RECORD), toml::to_string(earlier)?)?;
        let present =
            |name: &str| std::fs::read(folder.join(name)).ok().map(|bytes| crc32fast::hash(&bytes));
        let mut record = Record { format: Some(FORMAT), files: BTreeMap::new() };
        for (name, bytes) in &self.files {
            let (ours, before, theirs) =
                (crc32fast::hash(bytes), earlier.files.get(name).copied(), present(name));
            record.files.insert(name.clone(), ours);
            if theirs == Some(ours) || (theirs.is_some() && before == Some(ours)) {
                continue;
            }
            // Cargo prunes the lock file, and that is no edit of the student's.
            if theirs.is_some() && theirs != before && name != "Cargo.lock" {
                let mut places =
                    (1..).map(|number: u32| folder.join(format!("edited/{number}/{name}")));
                let place = places.find(|place| !place.exists()).context("no room for a backup")?;
                sources::write_file(&place, std::fs::read(folder.join(name))?)?;
                println!(
                    "{name} was edited, and has a new version. The edited one is {}",
                    place.display()
                );
            }
            sources::write_file(&folder.join(name), bytes)?;
        }
        for (name, checksum) in
            earlier.files.iter().filter(|(name, _)| !self.files.contains_key(*name))
        {
            let is_inside = Path::new(name)
                .components()
                .all(|part| matches!(part, std::path::Component::Normal(_)));
            if is_inside && present(name) == Some(*checksum) {
                files::remove(&folder.join(name))?;
                // A step's folder with no manifest would stop the whole workspace.
                Path::new(name)
                    .ancestors()
                    .skip(1)
                    .try_for_each(|parent| std::fs::remove_dir(folder.join(parent)))
                    .ok();
            }
        }
        files::write(&folder.join(RECORD), toml::to_string(&record)?)?;
        process::require(cargo::command(self.course).current_dir(folder).args([
            "update",
            "--quiet",
            "--workspace",
        ]))
    }
}
