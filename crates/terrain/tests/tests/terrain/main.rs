//! The terrain steps, run as their users run them.

mod gains;
mod inputs;

use std::path::Path;

use image::GrayImage;
use probe::{Answer, Export, Probe, Size};

/// The steps that cast shadows.
const STEPS: [&str; 6] = [
    "terrain-1-march",
    "terrain-2-sweep",
    "terrain-3-oversample",
    "terrain-4-blur",
    "terrain-5-smooth",
    "terrain-6-fast",
];

/// A tiny picture of a heightmap, for when only the mask matters.
fn probe(heightmap: &Path, settings: &[(&str, f32)]) -> Probe {
    Probe {
        size: Size::new(16, 16),
        set: settings.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        files: [("heightmap".into(), heightmap.into())].into(),
        ..Probe::default()
    }
}

fn mask(answer: &Answer) -> &GrayImage {
    match &answer.export {
        Some(Export::Mask(mask)) => mask,
        _ => panic!("the step exported no mask"),
    }
}
