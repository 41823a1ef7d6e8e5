//! Up to 256 rays that share a point, from the caller's list to what they met.
//!
//! Vector code must be inlined into the function that chose the instruction set, so this module
//! and those that it calls prefer plain loops to closures.

use fearless_simd::{mask32x16, prelude::*};
use nalgebra_glm::Vec3;

use crate::block::DONE;
use crate::bundle::Bundle;
use crate::lanes::{LANES, Row, first};
use crate::spheres::Spheres;
use crate::tree::Tree;
use crate::triangles::Triangles;
use crate::view::View;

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
