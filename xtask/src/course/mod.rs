//! The worksheets and their steps, as the folders have them.

mod edit;
mod record;
mod spec;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

pub use judge::Judge;
pub use record::{RECORD, Record};
pub use spec::{FORMAT, Spec, check_format};

pub struct Course {
    pub root: PathBuf,
    /// In the order in which they are best taken.
    pub worksheets: Vec<Worksheet>,
    /// What it came with, if it is a handout.
    pub handout: Option<Record>,
}

/// A folder of `crates` that has a `worksheet.toml`.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worksheet {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub steps: Vec<Step>,
    /// The folder of a program that is no step: the last picture, with nothing of the course.
    #[serde(skip)]
    pub standalone: Option<PathBuf>,
    pub order: u32,
    pub title: String,
    pub summary: String,
}

/// A folder such as `crates/planar/3-depth`.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The package's name, such as `planar-3-depth`.
    pub name: String,
    pub worksheet: String,
    pub number: u32,
    pub folder: PathBuf,
    /// Whether this is a handout that leaves its solution out.
    pub is_withheld: bool,
}

impl Course {
    /// The course that this program was run in.
    pub fn open() -> Result<Self> {
        Self::at(&root()?)
    }

    pub fn at(root: &Path) -> Result<Self> {
        let (mut worksheets, handout) = (Vec::new(), Record::of(root)?);
        for (name, folder) in subfolders(&root.join("crates"))? {
            let file = folder.join("worksheet.toml");
            if file.exists() {
                let steps = subfolders(&folder)?.into_iter().filter_map(|(own_name, folder)| {
                    let number = own_name.split_once('-')?.0.parse().ok()?;
                    if handout.as_ref().is_some_and(|it| it.is_outdated(&name, &own_name)) {
                        return None;
                    }
                    let place = format!("crates/{name}/{own_name}");
                    Some(Step {
                        is_withheld: handout
                            .as_ref()
                            .is_some_and(|it| it.withheld.contains(&place)),
                        name: format!("{name}-{own_name}"),
                        worksheet: name.clone(),
                        number,
                        folder,
                    })
                });
                let mut steps: Vec<_> = steps.collect();
                steps.sort_by_key(|step| step.number);
                let standalone = Some(folder.join("standalone")).filter(|it| it.is_dir());
                worksheets.push(Worksheet { name, steps, standalone, ..files::read_toml(&file)? });
            }
        }
        worksheets.sort_by_key(|worksheet| worksheet.order);
        Ok(Self { root: root.into(), worksheets, handout })
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.worksheets.iter().flat_map(|worksheet| &worksheet.steps)
    }

    /// A step by its name, or by its worksheet and number alone, as in `planar-3`.
    pub fn step(&self, name: &str) -> Result<&Step> {
        let is_meant = |step: &&Step| {
            step.name == name || format!("{}-{}", step.worksheet, step.number) == name
        };
        self.steps()
            .find(is_meant)
            .ok_or_else(|| unknown("step", name, self.steps().map(|it| &it.name)))
    }

    pub fn worksheet(&self, name: &str) -> Result<&Worksheet> {
        let names = self.worksheets.iter().map(|worksheet| &worksheet.name);
        self.worksheets
            .iter()
            .find(|it| it.name == name)
            .ok_or_else(|| unknown("worksheet", name, names))
    }

    /// The steps that a name stands for: one, a worksheet's, or with no name, all.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<&Step>> {
        match name.map(|name| (name, self.worksheet(name))) {
            None => Ok(self.steps().collect()),
            Some((_, Ok(worksheet))) => Ok(worksheet.steps.iter().collect()),
            Some((name, Err(_))) => Ok(vec![self.step(name)?]),
        }
    }

    /// The steps of `step`'s worksheet, itself among them.
    pub fn siblings(&self, step: &Step) -> impl DoubleEndedIterator<Item = &Step> + use<'_> {
        let worksheet = self.worksheets.iter().find(|it| it.name == step.worksheet);
        worksheet.into_iter().flat_map(|worksheet| &worksheet.steps)
    }

    pub fn before(&self, step: &Step) -> Option<&Step> {
        self.siblings(step).rfind(|other| other.number < step.number)
    }

    /// The first exercise that follows `step`.
    pub fn exercise_after(&self, step: &Step) -> Result<Option<&Step>> {
        let later = self.worksheet(&step.worksheet)?.exercises()?;
        Ok(later.into_iter().find(|other| other.number > step.number))
    }

    /// The steps that `step` says it replaces.
    pub fn replaced_by(&self, step: &Step) -> Result<Vec<&Step>> {
        let earlier = |name: &String| {
            let other = self.step(name)?;
            let is_earlier = other.worksheet == step.worksheet && other.number < step.number;
            ensure!(is_earlier, "{other} is no earlier step of {}", step.worksheet);
            Ok(other)
        };
        let steps: Result<_> = step.spec()?.replaces.iter().map(earlier).collect();
        steps.with_context(|| format!("`replaces` in {}", self.show(&step.spec_file())))
    }

    /// A path as a user would type it in the course's folder.
    pub fn show<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.root).unwrap_or(path).display()
    }

    /// An error, naming what can be had instead, if a handout has left `step`'s solution out.
    pub fn require_released(&self, step: &Step) -> Result<()> {
        let latest = self.siblings(step).rfind(|other| other.is_released());
        match latest.filter(|_| !step.is_released()) {
            None => Ok(()),
            Some(latest) => Err(anyhow!(
                "the solution of {step} is not released yet; the latest that is, is {latest}"
            )),
        }
    }
}

impl Worksheet {
    /// A step is known by the words of its name, so that what a student has stored of it outlasts
    /// a change of its number. A name that is no step's comes back as it is.
    pub fn name_now(&self, name: &str) -> String {
        let words = name.strip_prefix(&self.name).and_then(|rest| rest.splitn(3, '-').nth(2));
        let same = self.steps.iter().find(|step| step.name == name);
        let step = same.or_else(|| self.steps.iter().find(|step| Some(step.words()) == words));
        step.map_or(name, |step| &step.name).into()
    }

    /// The steps that are judged.
    pub fn exercises(&self) -> Result<Vec<&Step>> {
        let mut exercises = Vec::new();
        for step in &self.steps {
            if step.spec()?.judge != Judge::None {
                exercises.push(step);
            }
        }
        Ok(exercises)
    }
}

impl Step {
    /// Its folder's name, such as `3-depth`.
    pub fn own_name(&self) -> &str {
        &self.name[self.worksheet.len() + 1..]
    }

    /// Its name, without its worksheet and number.
    pub fn words(&self) -> &str {
        self.own_name().split_once('-').unwrap_or_default().1
    }

    pub fn spec_file(&self) -> PathBuf {
        self.folder.join("step.toml")
    }

    pub fn spec(&self) -> Result<Spec> {
        Spec::read(&self.spec_file())
    }

    /// The folder of reference frames.
    pub fn frames(&self) -> PathBuf {
        self.folder.join("frames")
    }

    pub fn readme(&self) -> PathBuf {
        self.folder.join("README.md")
    }

    /// The README's heading.
    pub fn title(&self) -> Result<String> {
        Ok(title_of(&files::read_text(&self.readme())?).unwrap_or(&self.name).to_owned())
    }

    pub fn is_released(&self) -> bool {
        !self.is_withheld
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// The folder of the course that this program was run in.
pub fn root() -> Result<PathBuf> {
    // Cargo says where the package is now, which matters once a checkout has been moved.
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let root = Path::new(&package).ancestors().find(|folder| folder.join("xtask").is_dir());
    Ok(root.context("run this from inside the shadowlab folder, as `cargo xtask`")?.into())
}

pub fn title_of(markdown: &str) -> Option<&str> {
    markdown.lines().find_map(|line| line.strip_prefix("# ")).map(str::trim)
}

/// The folders in a folder, with their names, in order.
pub fn subfolders(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry?;
        if entry.path().is_dir() {
            found.push((entry.file_name().to_string_lossy().into_owned(), entry.into_path()));
        }
    }
    Ok(found)
}

fn unknown<'a>(kind: &str, typed: &str, names: impl Iterator<Item = &'a String>) -> anyhow::Error {
    let names: Vec<_> = names.map(String::as_str).collect();
    anyhow!("there is no {kind} `{typed}`{}", files::spelling::advice(typed, &names))
}
