//! Rays for a sun nearer east or west than north or south: each runs along a row for a stretch,
//! then moves on to the next.
//!
//! Following them column by column would jump through memory. But all the rays change rows at the
//! same columns, and within a stretch the horizon is a running maximum:
//!
//! ```text
//! column   0 1 2 3 4 5 6 7 8
//! row 0    a a a d d d f f f      a letter is a ray
//! row 1    b b b a a a d d d
//! row 2    c c c b b b a a a
//! ```
//!
//! So a row is one running maximum, which starts afresh at each stretch from what the row before
//! handed on. A vector finds it by doubling: each cell looks 1 back, then 2, 4, 8 and 16.

use std::array;

use fearless_simd::{f32x16, mask32x16, prelude::*};

use crate::bearing::Bearing;
use crate::terrain::Terrain;
use crate::walk::{Block, LANES, OPEN, Rays, Row, blocks, lerp, part_way};

/// How many times a cell looks back, twice as far each time.
const LOOKS: usize = 5;

pub struct AlongRows<S: Simd> {
    simd: S,
    fall: f32,
    /// Whether a stretch may have more than four cells. If not, two looks are enough.
    has_long_stretches: bool,
    stretches: Vec<Stretches<S>>,
    columns: Vec<Columns<S>>,
}

/// For each look back, the lanes of a block whose stretch reaches that far.
type Stretches<S> = [mask32x16<S>; LOOKS];

/// The rays over a block of columns.
struct Columns<S: Simd> {
    /// How far beyond its row a ray passes.
    beyond: f32x16<S>,
    /// The horizon that the last row's ray had in the column before.
    handed_on: f32x16<S>,
    /// The horizon that the last row's ray met this column with.
    met: f32x16<S>,
}

impl<S: Simd> Rays<S> for AlongRows<S> {
    #[inline(always)]
    fn new(simd: S, terrain: &Terrain, bearing: Bearing) -> Self {
        let open = f32x16::splat(simd, OPEN);
        let (mut stretches, mut columns) = (Vec::new(), Vec::new());
        let (mut rows_crossed, mut run) = (-1.0, 0.0);
        for block in 0..blocks(terrain.width) {
            let (mut beyond, mut runs) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                let drift = (block * LANES + lane) as f64 * bearing.rows;
                run = if drift.floor() == rows_crossed { run + 1.0 } else { 0.0 };
                rows_crossed = drift.floor();
                (beyond[lane], runs[lane]) = ((drift - rows_crossed) as f32, run);
            }
            let runs = f32x16::load_array(simd, runs);
            stretches.push(array::from_fn(|look| runs.simd_ge((1 << look) as f32)));
            let beyond = f32x16::load_array(simd, beyond);
            columns.push(Columns { beyond, handed_on: open, met: open });
        }
        Self {
            simd,
            fall: bearing.fall as f32,
            has_long_stretches: bearing.rows < 0.25,
            stretches,
            columns,
        }
    }

    #[inline(always)]
    fn start_row(&mut self, _row: usize) -> impl Row<S> {
        Scan {
            has_long_stretches: self.has_long_stretches,
            stretches: &self.stretches,
            columns: &mut self.columns,
            tilt: f32x16::load_array(self.simd, array::from_fn(|lane| lane as f32)) * self.fall,
            block_fall: f32x16::splat(self.simd, self.fall * LANES as f32),
            previous: [f32x16::splat(self.simd, OPEN); LOOKS],
        }
    }
}

/// The running maximum along one row.
struct Scan<'a, S: Simd> {
    has_long_stretches: bool,
    stretches: &'a [Stretches<S>],
    columns: &'a mut [Columns<S>],
    tilt: f32x16<S>,
    block_fall: f32x16<S>,
    /// What each look finds in the block before.
    previous: [f32x16<S>; LOOKS],
}

impl<S: Simd> Row<S> for Scan<'_, S> {
    #[inline(always)]
    fn shade(&mut self, index: usize, Block { here, to_next_row, .. }: Block<S>) -> mask32x16<S> {
        let (reach, columns) = (self.stretches[index], &mut self.columns[index]);
        let tilted = here + self.tilt;
        self.tilt += self.block_fall;

        let arriving = reach[0].select(f32x16::splat(here.simd, OPEN), columns.handed_on);
        let of_1 = arriving.max_precise(part_way(tilted, to_next_row, columns.beyond));
        let of_2 = raise(reach[0], of_1, self.previous[0].slide::<{ LANES - 1 }>(of_1));
        let of_4 = raise(reach[1], of_2, self.previous[1].slide::<{ LANES - 2 }>(of_2));
        let (mut of_8, mut of_all) = (of_4, of_4);
        if self.has_long_stretches {
            of_8 = raise(reach[2], of_4, self.previous[2].slide::<{ LANES - 4 }>(of_4));
            let of_16 = raise(reach[3], of_8, self.previous[3].slide::<{ LANES - 8 }>(of_8));
            of_all = raise(reach[4], of_16, self.previous[4]);
        }

        let handed_on = self.previous[4].slide::<{ LANES - 1 }>(of_all);
        let met = reach[0].select(handed_on, columns.handed_on);
        let horizon = lerp(met, columns.met, columns.beyond);
        (columns.handed_on, columns.met) = (handed_on, met);
        self.previous = [of_1, of_2, of_4, of_8, of_all];
        horizon.simd_gt(tilted)
    }
}

/// Raises the given lanes of `horizon` to `earlier`.
#[inline(always)]
fn raise<S: Simd>(lanes: mask32x16<S>, horizon: f32x16<S>, earlier: f32x16<S>) -> f32x16<S> {
    lanes.select(horizon.max(earlier), horizon)
}
