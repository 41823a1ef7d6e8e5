//! `step.toml`: how a step is judged, and its hints.

use std::path::Path;

use anyhow::{Result, ensure};
use probe::{Probe, Probes, files};
use serde::Deserialize;

/// The version of the files that instructors and students keep: `step.toml`, `mistakes.toml` and
/// `progress.toml`. A file that does not say is of version 1.
pub const FORMAT: u32 = 1;

/// Refuses a file from a later release, which this one might misread.
pub fn check_format(format: Option<u32>, path: &Path) -> Result<()> {
    let format = format.unwrap_or(1);
    ensure!(
        format <= FORMAT,
        "{} is in format {format}, from a newer shadowlab; update this one",
        path.display()
    );
    Ok(())
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    format: Option<u32>,
    pub judge: Judge,
    /// From a nudge to nearly the answer.
    #[serde(default)]
    pub hints: Vec<String>,
    /// What a grader must read the source for, because a wrong method can give the right results.
    pub review: Option<String>,
    /// The frame that becomes `picture.png`.
    pub picture: Probe,
    #[serde(rename = "probe")]
    pub probes: Vec<Probe>,
}

/// What is compared with the reference, and how closely.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "by", rename_all = "lowercase", deny_unknown_fields)]
pub enum Judge {
    /// Starting code, or a viewer. Its own frames are still held to their references.
    None,
    /// The frames, region by region.
    Frames {
        /// How many of 255 levels a colour may be off.
        #[serde(default = "default_levels")]
        levels: u8,
        /// How many pixels an edge may be off.
        #[serde(default = "default_slack")]
        slack: u32,
        /// The fewest wrong pixels that, touching one another, are a fault.
        #[serde(default = "default_region")]
        region: usize,
    },
    /// The mean colour of each square of `cell` pixels, for right answers that sample differently.
    Means { cell: u32, levels: u8 },
    /// The exported mask, of which this share of cells may differ. With `levels`, the frames too,
    /// by the means of their squares, to see that the mask is put to use.
    Mask { share: f32, levels: Option<u8> },
    /// The exported points, each of which may be this many pixels off.
    Points { distance: f32 },
}

const fn default_levels() -> u8 {
    8
}

const fn default_slack() -> u32 {
    1
}

const fn default_region() -> usize {
    10
}

impl Judge {
    /// By frames, with room for another driver and no more.
    pub const FRAMES: Self =
        Self::Frames { levels: default_levels(), slack: default_slack(), region: default_region() };
}

impl Spec {
    pub fn read(path: &Path) -> Result<Self> {
        let mut spec: Self = files::read_toml(path)?;
        check_format(spec.format, path)?;
        ensure!(!spec.probes.is_empty(), "{} needs at least one [[probe]]", path.display());
        ensure!(
            !matches!(spec.judge, Judge::Means { cell: 0, .. }),
            "{}: `cell` must be at least 1",
            path.display()
        );
        let mut probes = Probes { list: spec.probes };
        probes.settle(path)?;
        spec.picture.anchor(path.parent().unwrap_or(path));
        Ok(Self { probes: probes.list, ..spec })
    }
}
