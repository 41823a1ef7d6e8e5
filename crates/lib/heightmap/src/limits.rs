//! How large a map may be.

use anyhow::{Context, Result, ensure};

/// The most cells along a side.
pub const MAX_SIDE: usize = 65_536;
/// The most cells in all: a little more than 17,000².
pub const MAX_CELLS: usize = 300_000_000;

/// No compression that we read packs more cells than this into a byte. A header that claims more
/// is wrong, and is refused before any memory is taken on its word.
pub const MAX_CELLS_A_BYTE: usize = 10_000;

/// Room for a map's heights, if it is within the limits. The system lends the memory only as it
/// is filled.
pub fn reserve(columns: usize, rows: usize) -> Result<Vec<f32>> {
    let size = format!("the map is {columns} × {rows} cells");
    ensure!(columns.min(rows) > 0, "{size}, so it is empty");
    ensure!(
        columns.max(rows) <= MAX_SIDE && columns as u64 * rows as u64 <= MAX_CELLS as u64,
        "{size}; the limits are {MAX_SIDE} a side and {} million in all",
        MAX_CELLS / 1_000_000
    );
    let mut heights = Vec::new();
    heights.try_reserve_exact(columns * rows).with_context(|| format!("{size}: out of memory"))?;
    Ok(heights)
}
