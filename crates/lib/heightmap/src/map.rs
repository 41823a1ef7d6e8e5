//! The heights, whatever they came from.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::unit::Unit;

/// The sizes that a cell may have, in metres.
pub const CELL_SIZES: RangeInclusive<f32> = 1e-6..=1e9;

/// A grid of heights, in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    /// At `row * columns + column`. Row 0 is north, and column 0 is west.
    ///
    /// A cell with no data holds NaN. Every comparison with NaN is false, and `f32::max` ignores it.
    pub heights: Vec<f32>,
    pub columns: usize,
    pub rows: usize,
    /// Metres to the next column, and to the next row.
    pub cell: [f32; 2],
    pub lowest: f32,
    pub highest: f32,
    /// What the heights were converted from.
    pub unit: Unit,
}

impl Heightmap {
    /// `cell` is `None` where the source does not say how large a cell is.
    pub fn new(heights: Vec<f32>, columns: usize, cell: Option<[f32; 2]>) -> Result<Self> {
        ensure!(heights.len().is_multiple_of(columns), "the heights do not make whole rows");
        let widen = |(low, high): (f32, f32), &height: &f32| (low.min(height), high.max(height));
        let (lowest, highest) = heights.iter().fold((f32::MAX, f32::MIN), widen);
        ensure!(lowest <= highest, "no cell has a height");

        // A bare picture gets cells of one unit, unless that would make a forest of needles.
        let rows = heights.len() / columns;
        let fitted = (4.0 * (highest - lowest) / columns.max(rows) as f32).max(1.0);
        let cell @ [east, south] = cell.unwrap_or([fitted; 2]);
        ensure!(
            cell.iter().all(|side| CELL_SIZES.contains(side)),
            "a cell cannot measure {east} × {south} m"
        );
        Ok(Self { heights, columns, rows, cell, lowest, highest, unit: Unit::METRE })
    }
}
