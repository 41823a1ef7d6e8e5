//! The reference: a walk from one cell towards the sun.

use crate::bearing::{Sky, Sun};
use crate::terrain::{Error, Terrain};

/// How far apart the samples are, in cells.
const STEP: f64 = 0.25;

/// Finds shadows one cell at a time, by marching towards the sun over bilinear heights a quarter
/// of a cell at a time. It is hundreds of times slower than [`Terrain::sweep`].
#[derive(Clone, Copy, Debug)]
pub struct March<'a> {
    terrain: Terrain<'a>,
    sky: Sky,
    peak: f64,
}

impl<'a> March<'a> {
    /// Reads every height once, to learn how high a ray must climb to be clear of them all.
    pub fn new(terrain: Terrain<'a>, sun: Sun) -> Result<Self, Error> {
        let peak = terrain.heights.iter().copied().fold(f32::MIN, f32::max).into();
        Ok(Self { terrain, sky: terrain.sky(sun)?, peak })
    }

    /// Whether the sun reaches a cell.
    ///
    /// # Panics
    ///
    /// If the cell is not on the map.
    pub fn is_lit(&self, column: usize, row: usize) -> bool {
        let bearing = match self.sky {
            Sky::Night => return false,
            Sky::Overhead => return true,
            Sky::Day(bearing) => bearing,
        };
        let share = STEP / bearing.columns.hypot(bearing.rows);
        let [columns, rows, rise] =
            [bearing.columns, bearing.rows, bearing.fall].map(|whole| whole * share);
        let dx = if bearing.from_east { columns } else { -columns };
        let dy = if bearing.from_south { rows } else { -rows };

        let (mut x, mut y) = (column as f64, row as f64);
        let mut ray = f64::from(self.terrain.row(row)[column]);
        while ray < self.peak {
            (x, y, ray) = (x + dx, y + dy, ray + rise);
            match self.ground(x, y) {
                Some(ground) if ground > ray => return false,
                Some(_) => {}
                None => break,
            }
        }
        true
    }

    /// The height between cells, or nothing beyond the outermost ones.
    fn ground(&self, x: f64, y: f64) -> Option<f64> {
        let Terrain { width, height, .. } = self.terrain;
        if x < 0.0 || y < 0.0 || x > (width - 1) as f64 || y > (height - 1) as f64 {
            return None;
        }
        Some(between(y, |row| between(x, |column| self.terrain.row(row)[column].into())))
    }
}

/// Interpolates `value` at a position. A neighbour with no weight is not read: it may be missing.
fn between(position: f64, value: impl Fn(usize) -> f64) -> f64 {
    let index = position as usize;
    let (first, share) = (value(index), position - index as f64);
    if share == 0.0 { first } else { first + share * (value(index + 1) - first) }
}
