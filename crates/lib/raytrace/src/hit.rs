//! From the primitive that a ray met to all that a caller is told of the place.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use nalgebra_glm::{Vec3, vec3};

use crate::block::{Leaf, Surface};
use crate::lanes::{LANES, Row, ones};
use crate::spheres::Spheres;
use crate::trace::{Outcome, Trees};
use crate::view::{Points, dot, load};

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

/// The same for sixteen rays, with a row for each number.
#[repr(C, align(64))]
pub struct Hits {
    pub(crate) point: [Row; 3],
    pub(crate) normal: [Row; 3],
    distance: Row,
    error: Row,
    pub(crate) shape: [u32; LANES],
    pub(crate) triangle: [u32; LANES],
    /// A bit for each ray that has a hit.
    pub(crate) met: u64,
}

impl Hits {
    /// What each ray met, in order.
    #[inline]
    pub fn each(&self) -> impl Iterator<Item = Option<Hit>> {
        (0..LANES).map(|lane| (self.met >> lane & 1 == 1).then_some(self.hit(lane)))
    }

    /// Only the hits, each with its ray's number.
    #[inline]
    pub fn met(&self) -> impl ExactSizeIterator<Item = (usize, Hit)> {
        let mut lanes = ones(self.met);
        // A list that knows its length is copied in half the time.
        let lanes = (0..self.met.count_ones()).map(move |_| lanes.next().unwrap_or(0));
        lanes.map(|lane| (lane, self.hit(lane)))
    }

    #[inline(always)]
    fn hit(&self, lane: usize) -> Hit {
        let Self { point, normal, distance, error, shape, triangle, .. } = self;
        Hit {
            point: vec3(point[0][lane], point[1][lane], point[2][lane]),
            normal: vec3(normal[0][lane], normal[1][lane], normal[2][lane]),
            distance: distance[lane],
            error: error[lane],
            shape: shape[lane],
            triangle: triangle[lane],
        }
    }
}

impl From<&Hit> for Hits {
    /// As the first ray's.
    fn from(hit: &Hit) -> Self {
        let rows = |vector: Vec3| <[f32; 3]>::from(vector).map(|part| [part; LANES]);
        Self {
            point: rows(hit.point),
            normal: rows(hit.normal),
            distance: [hit.distance; LANES],
            error: [hit.error; LANES],
            shape: [hit.shape; LANES],
            triangle: [hit.triangle; LANES],
            met: 1,
        }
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
    let direction = load(simd, directions);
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
