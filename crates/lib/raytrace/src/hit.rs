//! From the primitive that a ray met to all that a caller is told of the place.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use nalgebra_glm::{Vec3, vec3};

use crate::block::{Leaf, Surface};
use crate::lanes::{LANES, Row};
use crate::spheres::Spheres;
use crate::trace::{Outcome, Trees};
use crate::view::{Points, dot};

/// Where a ray meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub point: Vec3,
    /// The true surface's unit normal, on the side that the ray came from.
    pub normal: Vec3,
    /// From the start of the ray.
    pub distance: f32,
    /// Rounding leaves `point` above or below the surface, by less than this. A shadow ray that
    /// starts this far along `normal` is clear of the surface, whatever the scene's scale.
    pub error: f32,
    /// The shape's place in the list that the world was made from.
    pub shape: u32,
    /// Which of a mesh's triangles; 0 for a sphere.
    pub triangle: u32,
}

/// The same for a block's rays, with a row for each number.
#[repr(C, align(64))]
pub struct Hits {
    point: [Row; 3],
    normal: [Row; 3],
    distance: Row,
    error: Row,
    shape: [u32; LANES],
    triangle: [u32; LANES],
    /// A bit for each ray that has a hit.
    met: u64,
}

impl Hits {
    /// Inlined among vector code, this would be done by scatter instructions, in twice the time.
    #[inline(never)]
    pub fn add_to(&self, list: &mut Vec<Option<Hit>>) {
        let Self { point, normal, distance, error, shape, triangle, met } = self;
        let hit = |lane: usize| Hit {
            point: vec3(point[0][lane], point[1][lane], point[2][lane]),
            normal: vec3(normal[0][lane], normal[1][lane], normal[2][lane]),
            distance: distance[lane],
            error: error[lane],
            shape: shape[lane],
            triangle: triangle[lane],
        };
        list.extend((0..LANES).map(|lane| (met >> lane & 1 == 1).then_some(hit(lane))));
    }
}

#[inline(always)]
pub fn describe<S: Simd>(
    simd: S,
    trees: &Trees,
    eye: Vec3,
    directions: &[Row; 3],
    outcome: &Outcome,
) -> Hits {
    let &Outcome { met, t, distance, id } = outcome;
    let [x, y, z] = *directions;
    let direction = [f32x16::simd_from(simd, x), y.simd_into(simd), z.simd_into(simd)];
    let mut point = direction;
    for axis in 0..3 {
        point[axis] = direction[axis] * f32x16::simd_from(simd, t) + eye[axis];
    }
    let Surface { normal, extent, shape, part } = surfaces(trees, &point, id.simd_into(simd), met);

    // A float is off by a share of its own size. The point's coordinates are rounded twice, here
    // and when it is moved off the surface; the lengths in the tests, several times more.
    let lengths =
        dot(abs(point), abs(normal)) * 2.0 + (extent + f32x16::simd_from(simd, distance)) * 8.0;
    let side = f32x16::splat(simd, 1.0).copysign(-dot(normal, direction));
    Hits {
        point: [point[0].into(), point[1].into(), point[2].into()],
        normal: [(normal[0] * side).into(), (normal[1] * side).into(), (normal[2] * side).into()],
        distance,
        error: (lengths * f32::EPSILON).into(),
        shape: shape.into(),
        triangle: part.into(),
        met,
    }
}

/// Neighbours mostly meet the same few primitives, so each is asked once for all its rays.
#[inline(always)]
fn surfaces<S: Simd>(trees: &Trees, points: &Points<S>, ids: u32x16<S>, met: u64) -> Surface<S> {
    let zero = f32x16::splat(ids.simd, 0.0);
    let mut all = Surface { normal: [zero; 3], extent: zero, shape: ids, part: ids };
    let mut left = met;
    while left != 0 {
        let id = ids[left.trailing_zeros() as usize % LANES];
        let (leaf, lane) = ((id & !Spheres::TAG) as usize / LANES, id as usize % LANES);
        let one = match id & Spheres::TAG {
            0 => trees.triangles.leaves[leaf].surface(lane, points),
            _ => trees.spheres.leaves[leaf].surface(lane, points),
        };
        let its: mask32x16<S> = ids.simd_eq(id);
        for axis in 0..3 {
            all.normal[axis] = its.select(one.normal[axis], all.normal[axis]);
        }
        all.extent = its.select(one.extent, all.extent);
        (all.shape, all.part) = (its.select(one.shape, all.shape), its.select(one.part, all.part));
        left &= !its.to_bitmask();
    }
    all
}

#[inline(always)]
fn abs<S: Simd>([x, y, z]: Points<S>) -> Points<S> {
    [x.abs(), y.abs(), z.abs()]
}
