//! The shadows that a heightmap casts on itself, in one pass over its cells.
//!
//! ```
//! use sunsweep::{Cell, LIT, SHADOW, Sun, Terrain};
//!
//! // One row of ground, from west to east, with a post 25 m tall. The cells are 10 m wide.
//! let heights = [0.0, 0.0, 0.0, 0.0, 25.0, 0.0];
//! let terrain = Terrain::new(&heights, 6, Cell::square(10.0))?;
//!
//! let mut mask = [0; 6];
//! terrain.sweep(Sun { azimuth: 90.0, altitude: 45.0 }, &mut mask)?;
//! assert_eq!(mask, [LIT, LIT, SHADOW, SHADOW, LIT, LIT]);
//! # Ok::<(), sunsweep::Error>(())
//! ```
//!
//! # How it works
//!
//! Parallel rays cross the map away from the sun, one cell apart. Each remembers its *horizon*:
//! the highest ground that it has passed, allowing for the slope of the sunlight. A cell is in
//! shadow if it lies below the horizon interpolated between the two rays that pass it, or if its
//! own ground climbs towards the sun faster than the light does. The second test costs little and
//! halves the error, since most doubtful cells lie on slopes that the light only grazes.
//!
//! The map is always read a row at a time, as it lies in memory, whichever way the light runs.
//! There is no set-up, and the working memory grows with the map's sides, not with its area. Vector
//! instructions are chosen when the program runs.
//!
//! [`March`] answers the same question the slow and obvious way, to measure the sweep against.

mod across;
mod along;
mod bearing;
mod march;
mod walk;

use fearless_simd::{Level, dispatch};

use bearing::Bearing;
pub use march::March;

/// A mask's value where the sun shines.
pub const LIT: u8 = 255;
/// A mask's value where it does not.
pub const SHADOW: u8 = 0;
/// The most cells along either side of a map. Up to here, rounding moves the edge of a shadow by
/// about a hundredth of a cell at most.
pub const MAX_SIDE: usize = 65_536;

/// Why a terrain or a sun was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("{cells} heights do not make whole rows of {width}")]
    Shape { cells: usize, width: usize },
    #[error("the map is {width} × {height} cells, and a side may have at most {MAX_SIDE}")]
    TooLarge { width: usize, height: usize },
    #[error("a cell must have a positive size, not {} × {}", .0.east, .0.south)]
    Cell(Cell),
    #[error("the sun's azimuth and altitude must be numbers, not {} and {}", .0.azimuth, .0.altitude)]
    Sun(Sun),
    #[error("the mask has {mask} cells, but the terrain has {cells}")]
    Mask { mask: usize, cells: usize },
}

/// Where the sun stands, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Clockwise from north: 90 is east. Any number of turns is allowed.
    pub azimuth: f32,
    /// Above the horizon. At 0 or less all is dark, and at 90 or more all is lit.
    pub altitude: f32,
}

/// The distance from a cell to its neighbours, in the unit of the heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// To the next cell of the row.
    pub east: f32,
    /// To the next row.
    pub south: f32,
}

impl Cell {
    /// A cell with equal sides.
    pub fn square(side: f32) -> Self {
        Self { east: side, south: side }
    }
}

/// A view of a heightmap. It copies nothing, so making one is free.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    heights: &'a [f32],
    width: usize,
    height: usize,
    cell: Cell,
}

impl<'a> Terrain<'a> {
    /// `heights` holds rows of `width` cells, from north to south, each from west to east.
    ///
    /// NaN marks a cell with no data. It casts no shadow, and shadows pass over it.
    pub fn new(heights: &'a [f32], width: usize, cell: Cell) -> Result<Self, Error> {
        if heights.is_empty() || !heights.len().is_multiple_of(width) {
            return Err(Error::Shape { cells: heights.len(), width });
        }
        let height = heights.len() / width;
        if width.max(height) > MAX_SIDE {
            return Err(Error::TooLarge { width, height });
        }
        if ![cell.east, cell.south].iter().all(|side| side.is_finite() && *side > 0.0) {
            return Err(Error::Cell(cell));
        }
        Ok(Self { heights, width, height, cell })
    }

    /// Fills `mask`, which is laid out like the heights, with [`LIT`] and [`SHADOW`].
    ///
    /// By day, a cell with no data is lit.
    pub fn sweep(&self, sun: Sun, mask: &mut [u8]) -> Result<(), Error> {
        self.sweep_with(Level::new(), sun, mask)
    }

    fn sweep_with(&self, level: Level, sun: Sun, mask: &mut [u8]) -> Result<(), Error> {
        if mask.len() != self.heights.len() {
            return Err(Error::Mask { mask: mask.len(), cells: self.heights.len() });
        }
        match Sky::new(sun, self.cell)? {
            Sky::Night => mask.fill(SHADOW),
            Sky::Overhead => mask.fill(LIT),
            Sky::Day(bearing) => dispatch!(level, simd => walk::sweep(simd, self, bearing, mask)),
        }
        Ok(())
    }

    fn row(&self, y: usize) -> &'a [f32] {
        &self.heights[y * self.width..][..self.width]
    }
}

/// Only a sun between the horizon and the zenith leaves anything to compute.
#[derive(Clone, Copy, Debug)]
enum Sky {
    Night,
    Day(Bearing),
    Overhead,
}

impl Sky {
    fn new(sun: Sun, cell: Cell) -> Result<Self, Error> {
        match sun.altitude {
            altitude if altitude.is_nan() || !sun.azimuth.is_finite() => Err(Error::Sun(sun)),
            ..=0.0 => Ok(Self::Night),
            90.0.. => Ok(Self::Overhead),
            _ => Ok(Self::Day(Bearing::new(sun, cell))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_mask() {
        let mut random = fastrand::Rng::with_seed(1);
        let height = |_| if random.u8(..50) == 0 { f32::NAN } else { 9.0 * random.f32() };
        let heights: Vec<f32> = (0..53 * 41).map(height).collect();
        let terrain = Terrain::new(&heights, 53, Cell::square(1.0)).unwrap();

        let mut levels = vec![Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
            levels.extend(Level::new().as_avx2().map(Level::Avx2));
        }
        levels.push(Level::new());

        for azimuth in (0..360).step_by(7) {
            let sun = Sun { azimuth: azimuth as f32, altitude: 40.0 };
            let mask = |level: &Level| {
                let mut mask = vec![1; heights.len()];
                terrain.sweep_with(*level, sun, &mut mask).unwrap();
                mask
            };
            let expected = mask(&levels[0]);
            assert!(levels.iter().all(|level| mask(level) == expected), "{sun:?}");
        }
    }
}
