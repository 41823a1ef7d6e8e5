//! A student's crate under `crates/mine`: their work, their progress, and the copies kept of both.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::course::{Course, FORMAT, Step, check_format};
use crate::sources::{self, FOLDERS, Sources};

/// The folder of a student's crate that holds a copy of the work that passed each step.
pub const PASSED: &str = "passed";
pub const BACKUPS: &str = "backups";

pub struct Workbench {
    pub worksheet: String,
    pub folder: PathBuf,
}

/// `progress.toml`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    format: Option<u32>,
    /// The step that the student is on.
    pub current: Option<String>,
    pub passed: BTreeSet<String>,
    pub skipped: BTreeSet<String>,
    /// How many of each step's hints have been shown.
    pub hints: BTreeMap<String, usize>,
}

impl Workbench {
    pub fn new(course: &Course, worksheet: &str) -> Self {
        Self {
            worksheet: worksheet.into(),
            folder: course.root.join("crates/mine").join(worksheet),
        }
    }

    /// The crate that the student worked on last, and the step that they are on in it.
    pub fn latest(course: &Course) -> Result<(Self, &Step)> {
        let benches = course.worksheets.iter().map(|worksheet| Self::new(course, &worksheet.name));
        let begun = benches.filter(|bench| bench.progress_file().exists());
        let bench = begun.max_by_key(Self::last_touched);
        let bench =
            bench.context("no worksheet is begun yet. To begin: cargo xtask start planar")?;
        let step = bench.current(course)?;
        Ok((bench, step))
    }

    /// The step that the student is on: the first, unless their progress says otherwise.
    pub fn current<'a>(&self, course: &'a Course) -> Result<&'a Step> {
        let name = self.progress()?.current.unwrap_or(format!("{}-1", self.worksheet));
        course.step(&name).with_context(|| format!("in {}", self.progress_file().display()))
    }

    fn last_touched(&self) -> Option<SystemTime> {
        let work =
            FOLDERS.iter().flat_map(|part| sources::files_under(&self.folder.join(part))).flatten();
        work.chain([self.progress_file()])
            .filter_map(|file| file.metadata().ok()?.modified().ok())
            .max()
    }

    pub fn package(&self) -> String {
        format!("my-{}", self.worksheet)
    }

    /// The `main.rs` that stands in the crate until it is started. It must never change, or a pull
    /// would conflict with the student's work.
    pub fn placeholder(&self) -> String {
        let advice = format!("Nothing is here yet. To begin: cargo xtask start {}", self.worksheet);
        format!("fn main() {{\n    println!(\"{advice}\");\n}}\n")
    }

    pub fn sources(&self) -> Result<Sources> {
        Sources::of_crate(&self.folder)
    }

    pub fn has_work(&self) -> Result<bool> {
        let sources = self.sources()?;
        Ok(sources
            .0
            .keys()
            .any(|name| name != "src/main.rs" || sources.text(name) != self.placeholder()))
    }

    pub fn require_work(&self) -> Result<()> {
        ensure!(
            self.has_work()?,
            "{} is empty. To begin: cargo xtask start {}",
            self.package(),
            self.worksheet
        );
        Ok(())
    }

    /// Puts `sources` in the crate. Any work that was there is first moved to a new folder, which
    /// is returned.
    pub fn replace(&self, sources: &Sources) -> Result<Option<PathBuf>> {
        let backup = self.has_work()?.then(|| self.new_backup()).transpose()?;
        if let Some(backup) = &backup {
            for part in FOLDERS.into_iter().filter(|part| self.folder.join(part).exists()) {
                rename(&self.folder.join(part), &backup.join(part))?;
            }
        }
        sources.write(&self.folder)?;
        Ok(backup)
    }

    fn new_backup(&self) -> Result<PathBuf> {
        let mut folders =
            (1..).map(|number: u32| self.folder.join(BACKUPS).join(number.to_string()));
        let folder = folders.find(|folder| !folder.exists()).context("no room for a backup")?;
        sources::create_folder(&folder)?;
        Ok(folder)
    }

    /// Keeps the sources that passed `step`, and moves on. Returns the next exercise, if any.
    pub fn record_pass<'a>(
        &self,
        course: &'a Course,
        step: &Step,
        sources: &Sources,
    ) -> Result<Option<&'a Step>> {
        let kept = self.folder.join(PASSED).join(&step.name);
        if Sources::of_crate(&kept).ok().as_ref() != Some(sources) {
            // The new copy is whole before the old one goes.
            sources::create_folder(&self.folder.join(PASSED))?;
            let draft = tempfile::tempdir_in(self.folder.join(PASSED))?;
            sources.write(&draft.path().join("new"))?;
            if kept.exists() {
                rename(&kept, &draft.path().join("old"))?;
            }
            rename(&draft.path().join("new"), &kept)?;
        }
        let next = course.exercise_after(step)?;
        self.update(|progress| {
            progress.passed.insert(step.name.clone());
            progress.skipped.remove(&step.name);
            let current = progress.current.as_deref().and_then(|name| course.step(name).ok());
            if current.is_none_or(|current| current.number <= step.number) {
                progress.current = Some(next.unwrap_or(step).name.clone());
            }
        })?;
        Ok(next)
    }

    fn progress_file(&self) -> PathBuf {
        self.folder.join("progress.toml")
    }

    pub fn progress(&self) -> Result<Progress> {
        let path = self.progress_file();
        let progress: Progress =
            if path.exists() { files::read_toml(&path)? } else { Progress::default() };
        check_format(progress.format, &path)?;
        Ok(progress)
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut Progress) -> T) -> Result<T> {
        let mut progress = Progress { format: Some(FORMAT), ..self.progress()? };
        let result = change(&mut progress);
        files::write(&self.progress_file(), toml::to_string(&progress)?)?;
        Ok(result)
    }
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    std::fs::rename(from, to)
        .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}
