use std::fmt;

use serde::{Deserialize, Serialize};

/// How far down the pipeline a draw gets at one pixel. Of several fragments, the furthest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fate {
    Uncovered,
    Culled,
    Scissored,
    FailedStencil,
    FailedDepth,
    Discarded,
    Written,
}

/// A rectangle of pixels, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

/// What becomes of a draw, pixel by pixel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragments {
    /// It covers nothing outside this.
    pub area: Area,
    /// Row by row.
    pub fates: Vec<Fate>,
    /// The fragment shader's colours at the pixels of [`Area::lattice`]; empty if there are none.
    pub colours: Vec<[u8; 4]>,
    /// What the screen holds there before and after; empty if the colours simply replace it.
    pub mixing: Vec<[[u8; 4]; 2]>,
}

/// A fragment's colour, and what becomes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colours {
    pub own: [u8; 4],
    /// What it is mixed with, if it is.
    pub under: Option<[u8; 4]>,
    pub result: [u8; 4],
}

/// One fragment, to the last digit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragment {
    pub fate: Fate,
    pub depth: f32,
    pub colour: Option<[f32; 4]>,
    /// What the shader gave to `show`.
    pub shown: Vec<f32>,
}

impl Area {
    /// Colours are kept for one pixel in this many, each way.
    pub const STRIDE: u32 = 3;

    pub fn len(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// A pixel's place in a list that runs row by row.
    #[inline]
    pub fn index(self, (x, y): (u32, u32)) -> Option<usize> {
        let (x, y) = (x.checked_sub(self.left)?, y.checked_sub(self.top)?);
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = (u32, u32)> {
        let row = move |y| (self.left..self.left + self.width).map(move |x| (x, y));
        (self.top..self.top + self.height).flat_map(row)
    }

    /// The part that lies in `other` too.
    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let right = (self.left + self.width).min(other.left + other.width);
        let bottom = (self.top + self.height).min(other.top + other.height);
        Self { left, top, width: right.saturating_sub(left), height: bottom.saturating_sub(top) }
    }

    /// The least that holds `other` too.
    pub fn around(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let right = (self.left + self.width).max(other.left + other.width);
        let bottom = (self.top + self.height).max(other.top + other.height);
        Self { left, top, width: right - left, height: bottom - top }
    }

    /// Its pixels whose x and y are multiples of the stride, with both divided by it.
    pub fn lattice(self) -> Self {
        let [left, top, right, bottom] =
            [self.left, self.top, self.left + self.width, self.top + self.height]
                .map(|edge| edge.div_ceil(Self::STRIDE));
        Self { left, top, width: right - left, height: bottom - top }
    }
}

impl Fragments {
    #[inline]
    pub fn fate(&self, pixel: (u32, u32)) -> Fate {
        self.area.index(pixel).map_or(Fate::Uncovered, |index| self.fates[index])
    }

    /// None off the lattice, and where nothing is written.
    pub fn colours(&self, (x, y): (u32, u32)) -> Option<Colours> {
        let is_kept = x.is_multiple_of(Area::STRIDE) && y.is_multiple_of(Area::STRIDE);
        let index = self.area.lattice().index((x / Area::STRIDE, y / Area::STRIDE));
        let index = index.filter(|_| is_kept && self.fate((x, y)) == Fate::Written)?;
        let own = *self.colours.get(index)?;
        Some(match self.mixing.get(index) {
            Some(&[under, result]) => Colours { own, under: Some(under), result },
            None => Colours { own, under: None, result: own },
        })
    }

    /// How many pixels have each fate, the furthest first, leaving out those that are not covered.
    pub fn tally(&self) -> Vec<(Fate, usize)> {
        use Fate::*;
        let count = |fate| (fate, self.fates.iter().filter(|&&it| it == fate).count());
        let fates = [Written, Discarded, FailedDepth, FailedStencil, Scissored, Culled];
        fates.into_iter().map(count).filter(|&(_, count)| count > 0).collect()
    }

    pub(super) fn is_sound(&self) -> bool {
        let Area { left, top, width, height } = self.area;
        [left, top, width, height].iter().all(|&it| it <= 1 << 16)
            && self.fates.len() == self.area.len()
    }
}

/// What follows "the fragment".
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Uncovered => "is not there",
            Self::Culled => "is culled",
            Self::Scissored => "is cut off by the scissor box",
            Self::FailedStencil => "fails the stencil test",
            Self::FailedDepth => "fails the depth test",
            Self::Discarded => "is discarded by its shader",
            Self::Written => "is written",
        })
    }
}
