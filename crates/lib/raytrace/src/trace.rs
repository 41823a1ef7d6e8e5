//! Up to 256 rays that share a point, from the caller's list to what they met.
//!
//! Vector code must be inlined into the function that chose the instruction set, so this module
//! and those that it calls prefer plain loops to closures.

use fearless_simd::{mask32x16, prelude::*};
use nalgebra_glm::Vec3;

use crate::block::{Block, DONE};
use crate::bundle::Bundle;
use crate::lanes::{LANES, Row, first};
use crate::spheres::Spheres;
use crate::tree::Tree;
use crate::triangles::Triangles;
use crate::view::View;

pub struct Trees {
    pub triangles: Tree<Triangles>,
    pub spheres: Tree<Spheres>,
}

/// What became of a block's rays.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Outcome {
    /// For rays from the eye: how many of their directions away it was, how far, and what.
    pub t: Row,
    pub distance: Row,
    pub id: [u32; LANES],
    /// A bit for each ray that met something.
    pub met: u64,
}

impl Trees {
    /// Traces `count` rays that leave `shared` in the given directions or, if `SHADOW`, reach it
    /// from the given points. A ray that has no length, or is not finite, meets nothing.
    #[inline(always)]
    pub fn trace<S: Simd, const SHADOW: bool>(
        &self,
        simd: S,
        shared: Vec3,
        rows: &[[Row; 3]; LANES],
        count: usize,
    ) -> [Outcome; LANES] {
        let mut outcomes = [Outcome::default(); LANES];
        let mut waiting = [0; LANES];
        for (block, waiting) in waiting.iter_mut().enumerate() {
            *waiting = first(count.saturating_sub(block * LANES).min(LANES));
        }

        // One view serves only the rays that run roughly its way: in a tile, nearly always all.
        while let Some(block) = waiting.iter().position(|&bits| bits != 0) {
            let lane = waiting[block].trailing_zeros() as usize;
            let guide = Vec3::from_fn(|axis, _| rows[block][axis][lane]);
            let view = match SHADOW {
                true => View::new(simd, guide, guide - shared, 1.0),
                false => View::new(simd, shared, guide, 0.0),
            };
            let mut bundle = Bundle::<S, SHADOW>::empty(view);
            let taken = bundle.take(shared, rows, &waiting);
            bundle.descend(&self.spheres);
            bundle.descend(&self.triangles);

            for n in 0..LANES {
                outcomes[n].note(&bundle.blocks[n], taken[n]);
                waiting[n] &= !taken[n];
            }
            waiting[block] &= !(1 << lane);
        }
        outcomes
    }
}

impl Outcome {
    /// Takes over what these `lanes` of a block have met.
    #[inline(always)]
    fn note<S: Simd, const SHADOW: bool>(&mut self, rays: &Block<S, SHADOW>, lanes: u64) {
        let met = if SHADOW { rays.far.simd_eq(DONE) } else { rays.far.simd_lt(f32::MAX) };
        self.met |= met.to_bitmask() & lanes;
        if !SHADOW {
            let ([u, v], simd) = (rays.slope, rays.far.simd);
            let (t, distance) = (rays.far / rays.length, rays.far * (u * u + v * v + 1.0).sqrt());
            let mask = mask32x16::from_bitmask(simd, lanes);
            self.t = mask.select(t, self.t.simd_into(simd)).into();
            self.distance = mask.select(distance, self.distance.simd_into(simd)).into();
            self.id = mask.select(rays.id, self.id.simd_into(simd)).into();
        }
    }
}

/// Up to 256 points or directions in blocks, with a row for each coordinate.
#[inline(always)]
pub fn rows_of(points: &[Vec3]) -> [[Row; 3]; LANES] {
    let mut blocks = [[[0.0; LANES]; 3]; LANES];
    for (points, rows) in points.chunks(LANES).zip(&mut blocks) {
        match <&[Vec3; LANES]>::try_from(points) {
            // With the count known, the compiler turns the loop into a few shuffles.
            Ok(full) => transpose(full, rows),
            Err(_) => transpose(points, rows),
        }
    }
    blocks
}

#[inline(always)]
fn transpose(points: &[Vec3], rows: &mut [Row; 3]) {
    for (lane, point) in points.iter().enumerate() {
        [rows[0][lane], rows[1][lane], rows[2][lane]] = [point.x, point.y, point.z];
    }
}
