use serde::{Deserialize, Serialize};

/// What is compared with the reference, and how closely.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

    /// How far a colour may be off.
    pub(crate) fn levels(self) -> u8 {
        match self {
            Self::Frames { levels, .. } | Self::Means { levels, .. } => levels,
            _ => default_levels(),
        }
    }
}
