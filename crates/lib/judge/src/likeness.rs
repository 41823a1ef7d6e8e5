//! Rough comparisons, for a grader that asks what a program is at all, and not whether it is right.

use image::RgbaImage;

use crate::Judge;

impl Judge {
    /// A judge that a near miss passes with room to spare.
    pub fn lenient(self) -> Self {
        let wider = |levels: u8| levels.saturating_mul(2);
        match self {
            Self::None => Self::FRAMES.lenient(),
            Self::Frames { levels, slack, region } => Self::Frames {
                levels: wider(levels),
                slack: slack.saturating_add(1),
                region: region.saturating_mul(4),
            },
            Self::Means { cell, levels } => Self::Means { cell, levels: wider(levels) },
            Self::Mask { share, levels } => {
                Self::Mask { share: 4.0 * share, levels: levels.map(wider) }
            }
            Self::Points { distance } => Self::Points { distance: 4.0 * distance },
        }
    }
}

/// By how many levels two frames differ, on average.
pub fn distance(a: &RgbaImage, b: &RgbaImage) -> f32 {
    if a.dimensions() != b.dimensions() {
        return 255.0;
    }
    let sum: u64 = a.iter().zip(b.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    sum as f32 / a.len() as f32
}
