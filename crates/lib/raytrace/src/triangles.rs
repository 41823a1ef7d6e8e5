//! Rays against triangles.
//!
//! The edge test is the watertight one of Woop, Benthin and Wald (2013). Each corner is slid along
//! the ray onto a plane where the ray is the origin. Triangles that share a corner get exactly the
//! same numbers for it, so no ray can slip between them.

use fearless_simd::{f32x16, prelude::*};
use meshes::Mesh;
use nalgebra_glm::Vec3;

use crate::block::{Block, Leaf, Surface};
use crate::lanes::{LANES, Row, first};
use crate::split::Item;
use crate::view::{Footprints, Points, View};

#[derive(Default)]
#[repr(C, align(64))]
pub struct Triangles {
    corners: [[Row; 3]; 3],
    normal: [Row; 3],
    extent: Row,
    shape: [u32; LANES],
    part: [u32; LANES],
}

impl Triangles {
    pub fn new(items: &[Item], corners: impl Fn(&Item) -> [Vec3; 3]) -> Self {
        // Lanes without a triangle, or with one of no area, hold NaN and so have no footprint.
        let mut leaf = Self { corners: [[[f32::NAN; LANES]; 3]; 3], ..Self::default() };
        for (lane, item) in items.iter().enumerate() {
            let corners = corners(item);
            let Some(normal) = Mesh::face_normal(corners) else { continue };
            for axis in 0..3 {
                for (rows, corner) in leaf.corners.iter_mut().zip(corners) {
                    rows[axis][lane] = corner[axis];
                }
                leaf.normal[axis][lane] = normal[axis];
            }
            // A wide floor that follows the axes has no extent: its height is known exactly.
            leaf.extent[lane] = item.bounds.size().dot(&normal.abs());
            (leaf.shape[lane], leaf.part[lane]) = (item.shape, item.part);
        }
        leaf
    }
}

pub struct Seen<S: Simd> {
    corners: [Points<S>; 3],
    normal: Points<S>,
}

impl Leaf for Triangles {
    const TAG: u32 = 0;
    const TESTED: usize = std::mem::offset_of!(Self, extent);
    type Seen<S: Simd> = Seen<S>;

    #[inline(always)]
    fn seen_from<S: Simd>(&self, view: &View<S>) -> (Seen<S>, Footprints) {
        let [a, b, c] = &self.corners;
        let (corners, normal) =
            ([view.turn(a), view.turn(b), view.turn(c)], view.turn(&self.normal));
        let [a, b, c] = [view.shear(corners[0]), view.shear(corners[1]), view.shear(corners[2])];
        let (mut min, mut max) = (a, a);
        for axis in 0..3 {
            min[axis] = a[axis].min(b[axis]).min(c[axis]);
            max[axis] = a[axis].max(b[axis]).max(c[axis]);
        }
        (Seen { corners, normal }, view.footprints(min, max, first(LANES)))
    }

    #[inline(always)]
    fn test<S: Simd, const SHADOW: bool>(
        seen: &Seen<S>,
        lane: usize,
        id: u32,
        rays: &mut Block<S, SHADOW>,
    ) {
        let a = rays.towards(&seen.corners[0], lane);
        let b = rays.towards(&seen.corners[1], lane);
        let c = rays.towards(&seen.corners[2], lane);
        let (flat_a, flat_b, flat_c) =
            (slide(a, rays.slope), slide(b, rays.slope), slide(c, rays.slope));
        let (ab, bc, ca) = (side(flat_a, flat_b), side(flat_b, flat_c), side(flat_c, flat_a));
        // On the same side of all three edges. If all are zero, the ray sees the triangle edge-on.
        let inside = ab.min(bc).min(ca).simd_ge(0.0) ^ ab.max(bc).max(ca).simd_le(0.0);

        // The plane gives t more exactly than the edges would, above all for a sliver. Rounding
        // can still throw a grazing ray far off, so t is held between the corners.
        let [x, y, z] = [seen.normal[0][lane], seen.normal[1][lane], seen.normal[2][lane]];
        let height = a[0].mul_add(x, a[1].mul_add(y, a[2] * z));
        let climb = rays.slope[0].mul_add(x, rays.slope[1].mul_add(y, z));
        let t = (height / climb).max(a[2].min(b[2]).min(c[2])).min(a[2].max(b[2]).max(c[2]));
        rays.meet(inside, t, id);
    }

    #[inline(always)]
    fn surface<S: Simd>(&self, lane: usize, points: &Points<S>) -> Surface<S> {
        let (simd, [x, y, z]) = (points[0].simd, &self.normal);
        Surface {
            normal: [x[lane].simd_into(simd), y[lane].simd_into(simd), z[lane].simd_into(simd)],
            extent: self.extent[lane].simd_into(simd),
            shape: self.shape[lane].simd_into(simd),
            part: self.part[lane].simd_into(simd),
        }
    }
}

#[inline(always)]
fn slide<S: Simd>([x, y, z]: Points<S>, slope: [f32x16<S>; 2]) -> [f32x16<S>; 2] {
    [z.mul_sub(slope[0], x), z.mul_sub(slope[1], y)]
}

/// Its sign tells on which side of the edge the origin lies. A fused multiply-add would round the
/// two products differently, and the neighbour's answer would no longer be the exact opposite.
#[inline(always)]
fn side<S: Simd>(from: [f32x16<S>; 2], to: [f32x16<S>; 2]) -> f32x16<S> {
    from[0] * to[1] - from[1] * to[0]
}
