//! A heightmap, and what may be wrong with one.

use crate::bearing::{Bearing, Cell, Sky, Sun};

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

/// A view of a heightmap. It copies nothing, so making one is free.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    pub(crate) heights: &'a [f32],
    pub(crate) width: usize,
    pub(crate) height: usize,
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

    pub(crate) fn row(&self, y: usize) -> &'a [f32] {
        &self.heights[y * self.width..][..self.width]
    }

    pub(crate) fn sky(&self, sun: Sun) -> Result<Sky, Error> {
        match sun.altitude {
            altitude if altitude.is_nan() || !sun.azimuth.is_finite() => Err(Error::Sun(sun)),
            ..=0.0 => Ok(Sky::Night),
            90.0.. => Ok(Sky::Overhead),
            _ => Ok(Sky::Day(Bearing::new(sun, self.cell))),
        }
    }
}
