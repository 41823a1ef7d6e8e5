//! Heights from a PNG, a GeoTIFF or a sandboxed Lua script.
//!
//! `docs/formats/terrain.md` describes the files and their limits.

mod geokeys;
mod geotiff;
mod grey_png;
mod hints;
#[cfg(not(target_arch = "wasm32"))]
pub mod script;
mod survey;
mod system;
mod unit;

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

pub use hints::Hints;
use survey::Survey;
pub use unit::Unit;

/// The most cells along a side.
pub const MAX_SIDE: usize = 65_536;
/// The most cells in all: a little more than 17,000².
pub const MAX_CELLS: usize = 300_000_000;

/// The sizes that a cell may have, in metres.
pub const CELL_SIZES: RangeInclusive<f32> = 1e-6..=1e9;

/// No compression that we read packs more cells than this into a byte. A header that claims more
/// is wrong, and is refused before any memory is taken on its word.
const MAX_CELLS_A_BYTE: usize = 10_000;

const MASKED: &str = "a mask says which cells have no data; convert it with \
                      `gdalwarp -ot Float32 -dstnodata -9999 IN OUT.tif`";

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

/// A file's numbers as they are stored, and what it says about them.
struct Samples {
    values: Vec<f32>,
    columns: usize,
    survey: Survey,
}

impl Heightmap {
    /// Reads a PNG or a TIFF, whichever the bytes are.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_with(bytes, &Hints::default())
    }

    /// The same, for a file of which more is known.
    pub fn decode_with(bytes: &[u8], hints: &Hints) -> Result<Self> {
        let Samples { values, columns, mut survey } = match bytes {
            [] => bail!("the file is empty"),
            [0x89, b'P', b'N', b'G', ..] => grey_png::decode(bytes)?,
            [b'I', b'I', ..] | [b'M', b'M', ..] => geotiff::decode(bytes)?,
            _ => bail!(
                "a heightmap must be a PNG or a GeoTIFF, and this is neither; \
                 `gdal_translate IN OUT.tif` converts most others"
            ),
        };
        hints.complete(&mut survey)?;
        survey.measure(values, columns, hints.unit)
    }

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

/// Room for a map's heights, if it is within the limits. The system lends the memory only as it
/// is filled.
fn reserve(columns: usize, rows: usize) -> Result<Vec<f32>> {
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
