//! `step.toml`: how a step is judged, and its hints.

use std::path::Path;

use anyhow::{Result, ensure};
use judge::Judge;
use probe::{Probe, Probes};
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
    /// What a pass is worth.
    #[serde(default = "one")]
    pub points: f64,
    /// From a nudge to nearly the answer.
    #[serde(default)]
    pub hints: Vec<String>,
    /// What a grader must read the source for, because a wrong method can give the right results.
    pub review: Option<String>,
    /// Earlier steps whose work this one takes out, or no longer shows. Its pass does not earn them.
    #[serde(default)]
    pub replaces: Vec<String>,
    /// The frame that becomes `picture.png`.
    pub picture: Probe,
    #[serde(rename = "probe")]
    pub probes: Vec<Probe>,
}

fn one() -> f64 {
    1.0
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
        ensure!(
            (0.0..=1e6).contains(&spec.points),
            "{}: `points` must be 0 or more",
            path.display()
        );
        let mut probes = Probes { list: spec.probes };
        probes.settle(path)?;
        spec.picture.anchor(path.parent().unwrap_or(path));
        Ok(Self { probes: probes.list, ..spec })
    }
}
