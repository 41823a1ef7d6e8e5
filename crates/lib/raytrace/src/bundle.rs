//! Up to 256 rays that share a point, made ready for the trees in blocks of sixteen.
//!
//! Vector code must be inlined into the function that chose the instruction set, so this module
//! and those that it calls prefer plain loops to closures.

use fearless_simd::{f32x16, mask32x16, prelude::*};
use nalgebra_glm::Vec3;

use crate::block::{Block, DONE};
use crate::spheres::Spheres;
use crate::tree::Tree;
use crate::triangles::Triangles;
use crate::view::{Reach, View, minus};
use crate::{LANES, Row, first};

/// The most rays in a bundle.
pub const RAYS: usize = LANES * LANES;

/// What became of a bundle's rays.
pub struct Outcome {
    /// For each block, a bit for each ray that met something.
    pub met: [u64; LANES],
    /// For rays from the eye: how many of their directions away it was, how far, and what.
    pub t: [Row; LANES],
    pub distance: [Row; LANES],
    pub id: [[u32; LANES]; LANES],
}

/// Traces rays that leave `shared` in the given directions or, if `SHADOW`, reach it from the
/// given points. A ray that has no length, or is not finite, meets nothing.
#[inline(always)]
pub fn trace<S: Simd, const SHADOW: bool>(
    simd: S,
    triangles: &Tree<Triangles>,
    spheres: &Tree<Spheres>,
    shared: Vec3,
    rays: &[Vec3],
) -> Outcome {
    let mut outcome = Outcome {
        met: [0; LANES],
        t: [[0.0; LANES]; LANES],
        distance: [[0.0; LANES]; LANES],
        id: [[0; LANES]; LANES],
    };
    let mut waiting = [0; LANES];
    let mut rows = [[[0.0; LANES]; 3]; LANES];
    for (block, rays) in rays.chunks(LANES).enumerate() {
        waiting[block] = first(rays.len());
        match <&[Vec3; LANES]>::try_from(rays) {
            // With the count known, the compiler turns the loop into a few shuffles.
            Ok(full) => transpose(full, &mut rows[block]),
            Err(_) => transpose(rays, &mut rows[block]),
        }
    }

    // One view serves only the rays that run roughly its way. In a tile that is nearly always all.
    while let Some(block) = waiting.iter().position(|&bits| bits != 0) {
        let lane = waiting[block].trailing_zeros() as usize;
        let guide = rays[block * LANES + lane];
        let view = match SHADOW {
            true => View::new(simd, guide, guide - shared, 1.0),
            false => View::new(simd, shared, guide, 0.0),
        };
        let mut bundle = Bundle::<S, SHADOW>::empty(view);
        let taken = bundle.take(shared, &rows, &waiting);
        bundle.descend(spheres);
        bundle.descend(triangles);

        for (n, rays) in bundle.blocks.iter().enumerate() {
            let met = if SHADOW { rays.far.simd_eq(DONE) } else { rays.far.simd_lt(f32::MAX) };
            outcome.met[n] |= met.to_bitmask() & taken[n];
            waiting[n] &= !taken[n];
            if !SHADOW {
                let mask = mask32x16::from_bitmask(simd, taken[n]);
                outcome.t[n] =
                    mask.select(rays.far / rays.length, outcome.t[n].simd_into(simd)).into();
                let [u, v] = rays.slope;
                let distance = rays.far * (u * u + v * v + 1.0).sqrt();
                outcome.distance[n] =
                    mask.select(distance, outcome.distance[n].simd_into(simd)).into();
                outcome.id[n] = mask.select(rays.id, outcome.id[n].simd_into(simd)).into();
            }
        }
        waiting[block] &= !(1 << lane);
    }
    outcome
}

#[inline(always)]
fn transpose(points: &[Vec3], rows: &mut [Row; 3]) {
    for (lane, point) in points.iter().enumerate() {
        [rows[0][lane], rows[1][lane], rows[2][lane]] = [point.x, point.y, point.z];
    }
}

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
    fn empty(view: View<S>) -> Self {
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
    fn take(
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
