use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::{Key, Size};

/// Parameters by name.
type Settings = BTreeMap<String, toml::Value>;

/// Everything that one frame depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Probe {
    /// Names the probe's files, and the probe in a verdict.
    pub name: String,
    pub size: Size,
    /// In seconds.
    pub time: f32,
    /// In pixels from the top left; the centre, if it is not given.
    pub pointer: Option<[f32; 2]>,
    /// Where the mouse was clicked before the frame, in pixels.
    pub clicks: Vec<[f32; 2]>,
    /// The keys that were pressed before the frame.
    pub keys: Vec<Key>,
    /// How far the camera is swung round its target and raised, in degrees.
    pub orbit: [f32; 2],
    /// How many frames are drawn, 1/60 s apart, before the one that counts.
    pub frames_before: u32,
    /// Parameters, as for `--set`.
    pub set: Settings,
    /// Parameters that change after a first frame, as when a slider is dragged.
    pub moved: Settings,
    /// Files, by the name of their option; relative to the file that holds the probe.
    pub files: BTreeMap<String, PathBuf>,
    /// Whether the lesson must do without `Mesh`, `Program`, `Texture` and `Framebuffer`.
    pub plain: bool,
    /// Whether the frame is drawn as in a window that cannot keep up.
    pub hurried: bool,
    /// Whether the answer is to hold a [`Capture`](crate::Capture).
    pub capture: bool,
    /// The pixel that the capture is to tell most about.
    pub focus: Option<[u32; 2]>,
    pub stand_ins: Vec<StandIn>,
}

/// A value that one draw is to have for a uniform, in place of the lesson's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandIn {
    /// Which of the frame's clears and draws, counted from 1.
    pub call: usize,
    pub name: String,
    pub values: Vec<f32>,
}

impl Default for Probe {
    fn default() -> Self {
        Self {
            name: String::new(),
            size: Size::new(320, 320),
            time: 0.0,
            pointer: None,
            clicks: Vec::new(),
            keys: Vec::new(),
            orbit: [0.0; 2],
            frames_before: 0,
            set: BTreeMap::new(),
            moved: BTreeMap::new(),
            files: BTreeMap::new(),
            plain: false,
            hurried: false,
            capture: false,
            focus: None,
            stand_ins: Vec::new(),
        }
    }
}

impl Probe {
    const MOST_FRAMES_BEFORE: u32 = 600;

    /// The parameters, each as it would be typed after `--set NAME=`.
    pub fn settings(&self) -> impl Iterator<Item = (&str, String)> {
        typed(&self.set)
    }

    /// The same, for those that are moved.
    pub fn moves(&self) -> impl Iterator<Item = (&str, String)> {
        typed(&self.moved)
    }

    /// Loading is slow, so where it can, a lesson goes on from one probe to the next.
    pub fn shares_lesson_with(&self, next: &Self) -> bool {
        (&self.set, &self.files, self.plain) == (&next.set, &next.files, next.plain)
            && self.has_no_input()
    }

    /// The probes before one of a list whose lesson it goes on with.
    pub fn leading_up_to(list: &[Self], index: usize) -> &[Self] {
        let is_fresh = |&it: &usize| !list[it - 1].shares_lesson_with(&list[it]);
        &list[(1..=index).rev().find(is_fresh).unwrap_or(0)..index]
    }

    /// Whether a lesson is left as it was loaded.
    pub fn has_no_input(&self) -> bool {
        self.clicks.is_empty() && self.keys.is_empty() && self.moved.is_empty()
    }

    /// The options that ask a step for this frame, apart from input, orbit and frames before.
    pub fn arguments(&self) -> Vec<String> {
        let mut options = vec![format!("--size={}", self.size), format!("--time={}", self.time)];
        options.extend(self.pointer.map(|[x, y]| format!("--pointer={x},{y}")));
        options.extend(self.settings().map(|(name, value)| format!("--set={name}={value}")));
        options
            .extend(self.files.iter().map(|(name, file)| format!("--{name}={}", file.display())));
        options
    }

    /// Makes the probe's files independent of where it was written down.
    pub fn anchor(&mut self, folder: &Path) {
        self.files.values_mut().for_each(|file| *file = folder.join(&*file));
    }

    fn validate(&self) -> Result<()> {
        ensure!(
            files::is_plain_name(&self.name),
            "its `name` must be lower-case letters, digits and -"
        );
        let points = self.pointer.iter().chain(&self.clicks).chain([&self.orbit]);
        let finite = points.flatten().chain([&self.time]).all(|number| number.is_finite());
        ensure!(finite, "it holds a number that is not finite");
        let most = Self::MOST_FRAMES_BEFORE;
        ensure!(self.frames_before <= most, "`frames_before` can be at most {most}");
        Ok(())
    }
}

fn typed(settings: &Settings) -> impl Iterator<Item = (&str, String)> {
    let text = |value: &toml::Value| value.as_str().map_or(value.to_string(), str::to_owned);
    settings.iter().map(move |(name, value)| (name.as_str(), text(value)))
}

/// The probe in words, for a student who wants to see the same frame.
impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, time {}", self.size, self.time)?;
        if let Some([x, y]) = self.pointer {
            write!(f, ", pointer at {x},{y}")?;
        }
        for (name, value) in self.settings() {
            write!(f, ", {name}={value}")?;
        }
        for (name, value) in self.moves() {
            write!(f, ", then {name} moved to {value}")?;
        }
        for key in &self.keys {
            write!(f, ", {key} pressed")?;
        }
        for (option, file) in &self.files {
            write!(f, ", {option} {}", file.file_name().unwrap_or_default().display())?;
        }
        if self.orbit != [0.0; 2] {
            write!(f, ", with the camera moved")?;
        }
        match self.frames_before {
            0 => Ok(()),
            before => write!(f, ", frame {}", before + 1),
        }
    }
}

/// A file's `[[probe]]` tables. Other keys are ignored, so a `step.toml` is such a file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Probes {
    #[serde(default, rename = "probe")]
    pub list: Vec<Probe>,
}

impl Probes {
    pub fn read(path: &Path) -> Result<Self> {
        let mut probes: Self = files::read_toml(path)?;
        probes.settle(path)?;
        Ok(probes)
    }

    /// Validates probes that came from the file `path`, and anchors them beside it.
    pub fn settle(&mut self, path: &Path) -> Result<()> {
        let mut names = BTreeSet::new();
        for (number, probe) in (1..).zip(&mut self.list) {
            let place = || format!("probe {number} in {}", path.display());
            probe.validate().with_context(place)?;
            ensure!(
                names.insert(probe.name.clone()),
                "{}: `{}` is used twice",
                place(),
                probe.name
            );
            probe.anchor(path.parent().unwrap_or(path));
        }
        Ok(())
    }
}
