//! The sweep, with the kind of ray that suits the sun and the instructions that suit the processor.

use fearless_simd::{Level, dispatch};

use crate::across::AcrossRows;
use crate::along::AlongRows;
use crate::bearing::{Sky, Sun};
use crate::terrain::{Error, Terrain};
use crate::walk::walk;

/// A mask's value where the sun shines.
pub const LIT: u8 = 255;
/// A mask's value where it does not.
pub const SHADOW: u8 = 0;

impl Terrain<'_> {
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
        match self.sky(sun)? {
            Sky::Night => mask.fill(SHADOW),
            Sky::Overhead => mask.fill(LIT),
            Sky::Day(bearing) if bearing.rows == 1.0 => {
                dispatch!(level, simd => walk::<_, AcrossRows<_>>(simd, self, bearing, mask));
            }
            Sky::Day(bearing) => {
                dispatch!(level, simd => walk::<_, AlongRows<_>>(simd, self, bearing, mask))
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bearing::Cell;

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
