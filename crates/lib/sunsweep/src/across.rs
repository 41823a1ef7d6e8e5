//! Rays for a sun nearer north or south than east or west: each crosses a row at every step.
//!
//! All the rays drift sideways together. So their horizons stay where they are in one long array,
//! and each row works on a window of it, which slides.

use fearless_simd::{f32x16, mask32x16, prelude::*};

use crate::bearing::Bearing;
use crate::terrain::Terrain;
use crate::walk::{Block, LANES, OPEN, Rays, Row, blocks, lerp, part_way};

pub struct AcrossRows<S: Simd> {
    simd: S,
    bearing: Bearing,
    /// The rays that will come in over the side of the map, then those that start on it.
    horizons: Vec<f32>,
    incoming: usize,
}

impl<S: Simd> Rays<S> for AcrossRows<S> {
    #[inline(always)]
    fn new(simd: S, terrain: &Terrain, bearing: Bearing) -> Self {
        let incoming = terrain.height;
        let horizons = vec![OPEN; incoming + blocks(terrain.width) * LANES + 1];
        Self { simd, bearing, horizons, incoming }
    }

    #[inline(always)]
    fn start_row(&mut self, row: usize) -> impl Row<S> {
        // Row 0 lies outside the map and must cast no shadow, so it is sunk out of sight.
        let steps = row.saturating_sub(1) as f64;
        let tilt = if row == 0 { OPEN } else { (steps * self.bearing.fall) as f32 };
        let drift = steps * self.bearing.columns;
        Window {
            horizons: &mut self.horizons[self.incoming - drift.ceil() as usize..],
            short: f32x16::splat(self.simd, (drift.ceil() - drift) as f32),
            tilt: f32x16::splat(self.simd, tilt),
        }
    }
}

/// The rays over one row. Ray `i` passes `short` of a cell before column `i`.
struct Window<'a, S: Simd> {
    horizons: &'a mut [f32],
    short: f32x16<S>,
    tilt: f32x16<S>,
}

impl<S: Simd> Row<S> for Window<'_, S> {
    #[inline(always)]
    fn shade(
        &mut self,
        index: usize,
        Block { here, to_last_column, .. }: Block<S>,
    ) -> mask32x16<S> {
        let horizons = &mut self.horizons[index * LANES..][..LANES + 1];
        let before = f32x16::from_slice(here.simd, &horizons[..LANES]);
        let after = f32x16::from_slice(here.simd, &horizons[1..]);

        let tilted = here + self.tilt;
        let ground = part_way(tilted, to_last_column, self.short);
        before.max_precise(ground).store_slice(&mut horizons[..LANES]);
        lerp(before, after, self.short).simd_gt(tilted)
    }
}
