//! Up to 256 rays that share a point, made ready for the trees in blocks of sixteen.

use fearless_simd::{f32x16, mask32x16, prelude::*};
use nalgebra_glm::Vec3;

use crate::block::{Block, DONE};
use crate::lanes::{LANES, Row};
use crate::view::{Reach, View, minus};

/// The most rays in a bundle.
pub const RAYS: usize = LANES * LANES;

/// The least lane of each of sixteen vectors, found by playing them off in pairs.
#[inline(always)]
fn least<S: Simd>(vectors: &mut [f32x16<S>; LANES]) -> f32x16<S> {
    for count in [8, 4, 2, 1] {
        for n in 0..count {
            let (even, odd) = vectors[2 * n].deinterleave(vectors[2 * n + 1]);
            vectors[n] = even.min(odd);
        }
    }
    vectors[0]
}

pub struct Bundle<S: Simd, const SHADOW: bool> {
    pub view: View<S>,
    pub blocks: [Block<S, SHADOW>; LANES],
    /// A lane for each block: where its rays run, taken together.
    pub reach: Reach<S>,
}

impl<S: Simd, const SHADOW: bool> Bundle<S, SHADOW> {
    #[inline(always)]
    pub fn empty(view: View<S>) -> Self {
        let zero = view.splat(0.0);
        let (pair, id) = ([zero; 2], zero.to_bits());
        let block = Block {
            start: [zero; 3],
            slope: pair,
            dot: pair,
            far: view.splat(DONE),
            length: zero,
            id,
        };
        let reach = Reach { min: pair, max: pair, far: view.splat(DONE) };
        Self { view, blocks: [block; LANES], reach }
    }

    /// Takes on those of the `waiting` rays that suit the view, and says which they were.
    #[inline(always)]
    pub fn take(
        &mut self,
        shared: Vec3,
        rows: &[[Row; 3]; LANES],
        waiting: &[u64; LANES],
    ) -> [u64; LANES] {
        let view = self.view;
        let shared = view.turn_one(shared);
        let (zero, endless) = (view.splat(0.0), view.splat(f32::INFINITY));
        let (mut taken, mut spread) = ([0; LANES], zero);

        for (n, rays) in self.blocks.iter_mut().enumerate() {
            if waiting[n] == 0 {
                continue;
            }
            let given = view.turn(&rows[n]);
            let [x, y, z] = if SHADOW { minus(given, shared) } else { given };
            let suits = x.abs().simd_lt(z + z) & y.abs().simd_lt(z + z) & z.simd_lt(endless);
            taken[n] = suits.to_bitmask() & waiting[n];
            let mask = mask32x16::from_bitmask(view.simd, taken[n]);

            (rays.slope, rays.length) = ([x / z, y / z], z);
            if SHADOW {
                let [across, along, depth] = view.shear(given);
                (rays.start, rays.dot, rays.far) = (given, [across / z, along / z], depth);
                let offset = across.abs().max(along.abs()).max(depth.abs());
                spread = spread.max(mask.select(offset, zero));
            } else {
                rays.start = [view.splat(shared[0]), view.splat(shared[1]), view.splat(shared[2])];
                (rays.dot, rays.far) = (view.dots(rays.slope), view.splat(f32::MAX));
            }
            rays.far = mask.select(rays.far, view.splat(DONE));
        }

        let mut lanes = [zero; LANES];
        for (lane, rays) in lanes.iter_mut().zip(&self.blocks) {
            *lane = -rays.far;
        }
        self.reach.far = -least(&mut lanes);
        for axis in 0..2 {
            for (side, sign) in [(&mut self.reach.min, 1.0), (&mut self.reach.max, -1.0)] {
                for (lane, rays) in lanes.iter_mut().zip(&self.blocks) {
                    *lane = rays.far.simd_eq(DONE).select(endless, rays.dot[axis] * sign);
                }
                side[axis] = least(&mut lanes) * sign;
            }
        }
        self.view.spread = spread.reduce_max();
        taken
    }
}
