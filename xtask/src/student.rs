//! A student's crate under `crates/mine`: their work, their progress, and the copies kept of both.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::course::{Course, FORMAT, Step, Worksheet, check_format, subfolders};
use crate::sources::{self, FOLDERS, Sources, rename};

/// The folder of a student's crate that holds a copy of the work that passed each step.
pub const PASSED: &str = "passed";
/// Ends the name of such a copy from when it is whole until the one before it has gone.
pub const ARRIVING: &str = ".new";
pub const BACKUPS: &str = "backups";
pub const PROGRESS: &str = "progress.toml";

pub struct Workbench {
    pub worksheet: String,
    pub folder: PathBuf,
    steps: Worksheet,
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
    /// The step whose solution the crate was last filled with.
    pub given: Option<String>,
    /// How many of each step's hints have been shown.
    pub hints: BTreeMap<String, usize>,
    /// A checksum of the hints that were last given on a fault of the student's own.
    pub hinted_fault: Option<u32>,
}

impl Progress {
    /// The same, under the numbers that the steps have now.
    pub fn renumbered(self, worksheet: &Worksheet) -> Self {
        let now = |name: String| worksheet.name_now(&name);
        // Of a step that has been removed, the next has the number, and the one before the code.
        let or_near = |name: String, back: u32| {
            let (name, steps) = (now(name), &worksheet.steps);
            let is_gone = name.matches('-').count() > 1 && steps.iter().all(|it| it.name != name);
            let number =
                name.split('-').nth(1).and_then(|it| it.parse::<u32>().ok()).filter(|_| is_gone);
            let near =
                number.and_then(|number| steps.iter().rfind(|it| it.number + back <= number));
            near.map_or(name, |step| step.name.clone())
        };
        Self {
            current: self.current.map(|name| or_near(name, 0)),
            given: self.given.map(|name| or_near(name, 1)),
            passed: self.passed.into_iter().map(now).collect(),
            skipped: self.skipped.into_iter().map(now).collect(),
            hints: self.hints.into_iter().map(|(name, shown)| (now(name), shown)).collect(),
            ..self
        }
    }

    /// The steps that earn no mark, whatever the code does.
    pub fn unearned(&self) -> BTreeSet<String> {
        &self.skipped - &self.passed
    }
}

/// What came of a pass.
pub struct Pass<'a> {
    /// The next exercise, if there is one.
    pub next: Option<&'a Step>,
    /// Why it earns nothing, if it does not.
    pub caveat: Option<String>,
}

impl Workbench {
    pub fn new(course: &Course, worksheet: &str) -> Self {
        Self {
            worksheet: worksheet.into(),
            folder: course.root.join("crates/mine").join(worksheet),
            steps: course.worksheet(worksheet).cloned().unwrap_or_default(),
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

    /// Whether `sources` are still the code that `step` was begun from.
    pub fn is_untouched(&self, course: &Course, step: &Step, sources: &Sources) -> bool {
        course.before(step).is_some_and(|before| {
            let kept = Sources::of_crate(&self.folder.join(PASSED).join(&before.name));
            [kept, Sources::of_step(course, before)].iter().flatten().any(|it| it == sources)
        })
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

    /// Puts `sources` in the crate. Any work that was there is moved to a new folder, which is
    /// returned.
    pub fn replace(&self, sources: &Sources) -> Result<Option<PathBuf>> {
        // Nothing moves until all has been written, so a full disk leaves the work where it was.
        sources::create_folder(&self.folder)?;
        let draft = self.draft(sources).context("your work is left as it was")?;
        let backup = self.has_work()?.then(|| self.new_backup()).transpose()?;
        let aside = backup.clone().unwrap_or(draft.path().into());
        let swap = |part: &str| {
            let moves = [
                (self.folder.join(part), aside.join(part)),
                (draft.path().join("new").join(part), self.folder.join(part)),
            ];
            moves
                .iter()
                .filter(|(from, _)| from.exists())
                .try_for_each(|(from, to)| files::rename(from, to))
        };
        let swapped = FOLDERS.into_iter().try_for_each(swap);
        swapped.map_err(|error| with_backup_named(error, &backup)).map(|()| backup)
    }

    /// A hidden folder that holds `sources` as `new`, ready to be moved into place.
    fn draft(&self, sources: &Sources) -> Result<TempDir> {
        let draft = TempDir::new_in(&self.folder)?;
        sources.write(&draft.path().join("new"))?;
        Ok(draft)
    }

    fn new_backup(&self) -> Result<PathBuf> {
        let mut folders =
            (1..).map(|number: u32| self.folder.join(BACKUPS).join(number.to_string()));
        let folder = folders.find(|folder| !folder.exists()).context("no room for a backup")?;
        sources::create_folder(&folder)?;
        Ok(folder)
    }

    /// Keeps the sources that passed `step`, unless they were handed to the student, and moves on.
    pub fn record_pass<'a>(
        &self,
        course: &'a Course,
        step: &Step,
        sources: &Sources,
    ) -> Result<Pass<'a>> {
        let number = |name: &Option<String>| Some(course.step(name.as_ref()?).ok()?.number);
        let is_own = number(&self.progress()?.given).is_none_or(|given| given < step.number);
        if is_own {
            self.keep(step, sources)?;
        }
        let next = course.exercise_after(step)?;
        self.update(|progress| {
            if is_own {
                progress.passed.insert(step.name.clone());
                progress.skipped.remove(&step.name);
            }
            if number(&progress.current).is_none_or(|current| current <= step.number) {
                progress.current = Some(next.unwrap_or(step).name.clone());
            }
            let caveat = (!progress.passed.contains(&step.name)).then(|| {
                format!(
                    "Your crate was filled with this step's solution, so it earns no mark. To write \
                     it yourself: cargo xtask start {step} --fresh"
                )
            });
            Pass { next, caveat }
        })
    }

    /// At every moment a whole copy is in plain view, the new one or the old.
    fn keep(&self, step: &Step, sources: &Sources) -> Result<()> {
        let kept = self.folder.join(PASSED).join(&step.name);
        let arriving = kept.with_file_name(format!("{step}{ARRIVING}"));
        let settle = || {
            files::remove(&kept)?;
            files::rename(&arriving, &kept)
        };
        // A copy from when the step had another number is the one to replace.
        for name in self.kept().unwrap_or_default().into_keys() {
            if self.steps.name_now(&name) == step.name && !kept.exists() {
                rename(&kept.with_file_name(name), &kept)?;
            }
        }
        if arriving.exists() {
            settle()?;
        }
        if Sources::of_crate(&kept).ok().as_ref() == Some(sources) {
            return Ok(());
        }
        sources::create_folder(&self.folder.join(PASSED))?;
        files::rename(&self.draft(sources)?.path().join("new"), &arriving)?;
        settle()
    }

    /// The copies kept of passes, by the names of their folders.
    pub fn kept(&self) -> Result<BTreeMap<String, Sources>> {
        let folder = self.folder.join(PASSED);
        let copies = if folder.exists() { subfolders(&folder)? } else { Vec::new() };
        let copies = copies.into_iter().filter(|(name, _)| !sources::is_litter(name));
        copies.map(|(name, copy)| Ok((name, Sources::of_crate(&copy)?))).collect()
    }

    fn progress_file(&self) -> PathBuf {
        self.folder.join(PROGRESS)
    }

    pub fn progress(&self) -> Result<Progress> {
        let path = self.progress_file();
        let remedy = |error| {
            anyhow!(
                "{error:#}\nMend that file, or delete it and say where you are: cargo xtask check STEP. \
                 Your work, and the copies that earn your marks, are not in it."
            )
        };
        let read = path.exists().then(|| files::read_toml(&path)).transpose();
        let progress: Progress = read.map_err(remedy)?.unwrap_or_default();
        check_format(progress.format, &path)?;
        Ok(progress.renumbered(&self.steps))
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut Progress) -> T) -> Result<T> {
        let mut progress = Progress { format: Some(FORMAT), ..self.progress()? };
        let result = change(&mut progress);
        files::write(&self.progress_file(), toml::to_string(&progress)?)?;
        Ok(result)
    }
}

/// An error that comes after work has been moved says where to.
pub fn with_backup_named(error: anyhow::Error, backup: &Option<PathBuf>) -> anyhow::Error {
    match backup {
        Some(backup) => anyhow!("{error:#}\nYour earlier work is in {}.", backup.display()),
        None => error,
    }
}
