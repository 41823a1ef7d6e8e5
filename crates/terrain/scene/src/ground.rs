use std::ops::Deref;

use glkit::MEGABYTE;
use glkit::anyhow::ensure;
use glkit::prelude::*;
use heightmap::{CELL_SIZES, Heightmap, Hints};

/// Enough for the largest map, in 64-bit floats with no compression.
const FILE_LIMIT: u64 = 3000 * MEGABYTE;

/// A grid of heights. Its `heights`, `columns`, `rows`, `cell`, `lowest` and `highest` are those of
/// a [`Heightmap`].
pub struct Ground {
    map: Heightmap,
    /// The size that the script or the file gave.
    own_cell: [f32; 2],
}

impl Deref for Ground {
    type Target = Heightmap;

    #[inline]
    fn deref(&self) -> &Heightmap {
        &self.map
    }
}

impl Ground {
    /// Reads the heightmap if there is one, and otherwise runs the script.
    pub fn load(script: &Source, heightmap: &Option<Source>, cell: Option<f32>) -> Result<Self> {
        let (least, most) = CELL_SIZES.into_inner();
        ensure!(
            cell.is_none_or(|side| CELL_SIZES.contains(&side)),
            "`cell` must be from {least} to {most} metres"
        );
        ensure!(
            script.is_built_in() || heightmap.is_none(),
            "--script and --heightmap each make the whole terrain: give one of them"
        );
        let map = match heightmap {
            Some(file) => read(file)?,
            None => generate(script)?,
        };
        let mut ground = Self { own_cell: map.cell, map };
        ground.set_cell(cell);
        Ok(ground)
    }

    /// Makes the cells squares of this side or, for `None`, the size that they came in.
    pub fn set_cell(&mut self, side: Option<f32>) {
        let side = side.filter(|side| CELL_SIZES.contains(side));
        self.map.cell = side.map_or(self.own_cell, |side| [side; 2]);
    }

    pub fn cells(&self) -> usize {
        self.heights.len()
    }

    #[inline]
    pub fn height(&self, column: usize, row: usize) -> f32 {
        self.heights[row * self.columns + column]
    }

    /// A shadow mask, for `Frame::export`.
    pub fn export(&self, mask: &[u8]) -> Export {
        let picture =
            image::GrayImage::from_raw(self.columns as u32, self.rows as u32, mask.into());
        Export::Mask(picture.expect("a mask has one byte for each cell"))
    }
}

fn read(file: &Source) -> Result<Heightmap> {
    let beside = file.path().map(|path| Hints::beside(path, |other| Source::file(other).text()));
    let hints = Hints { unit: file.setting("unit")?, ..beside.transpose()?.unwrap_or_default() };
    file.parse(FILE_LIMIT, |bytes| Heightmap::decode_with(bytes, &hints))
}

#[cfg(not(target_arch = "wasm32"))]
fn generate(script: &Source) -> Result<Heightmap> {
    use glkit::anyhow::Context;
    use heightmap::script::{TIME_LIMIT, run};

    run(&script.text()?, TIME_LIMIT).with_context(|| format!("cannot run {script}"))
}

/// The web has no Lua, and shows the heights that were baked from the script.
#[cfg(target_arch = "wasm32")]
fn generate(_script: &Source) -> Result<Heightmap> {
    glkit::asset!("heightmap.tif").parse(FILE_LIMIT, Heightmap::decode)
}
