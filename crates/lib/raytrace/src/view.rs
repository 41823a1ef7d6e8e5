//! The world as seen from the point that a bundle's rays share.
//!
//! The axes are renamed so that the rays run roughly along +z, away from that point. One ray is
//! the *guide*. Space is sheared until the guide is the z axis, and then divided by depth, as in
//! any perspective picture. Every ray is then a dot (u, v), and the guide is (0, 0).

use fearless_simd::{f32x16, prelude::*};
use nalgebra_glm::Vec3;

use crate::lanes::{LANES, Row};
use crate::tree::Boxes;

/// Sixteen points or directions, a vector for each coordinate.
pub type Points<S> = [f32x16<S>; 3];

/// Footprints are widened by this share of the lengths that went into them. It outweighs all the
/// rounding here and in the exact tests, so that no footprint misses a ray that its owner meets.
const MARGIN: f32 = 32.0 * f32::EPSILON;

#[derive(Clone, Copy)]
pub struct View<S: Simd> {
    pub simd: S,
    /// The world's axes that serve as x, y and z, and the sign that makes z point away.
    axes: [usize; 3],
    sign: f32,
    /// Where the guide starts. Lengths are measured from here, and not from a light, so that a
    /// far-off sun costs no precision.
    pub anchor: [f32; 3],
    /// The guide's change in x and y for a step in z.
    slope: [f32; 2],
    /// How far along z the anchor is from the shared point.
    depth: f32,
    /// How far the other rays start from the anchor.
    pub spread: f32,
}

impl<S: Simd> View<S> {
    /// `away` is the guide's direction, and `depth` the multiple of it that leads from the shared
    /// point to `anchor`.
    #[inline(always)]
    pub fn new(simd: S, anchor: Vec3, away: Vec3, depth: f32) -> Self {
        let z = away.iamax();
        let (x, y, sign) = ((z + 1) % 3, (z + 2) % 3, away[z].signum());
        Self {
            simd,
            axes: [x, y, z],
            sign,
            anchor: [anchor[x], anchor[y], anchor[z] * sign],
            slope: [away[x] / away[z].abs(), away[y] / away[z].abs()],
            depth: depth * away[z].abs(),
            spread: 0.0,
        }
    }

    #[inline(always)]
    pub fn splat(&self, value: f32) -> f32x16<S> {
        f32x16::splat(self.simd, value)
    }

    /// Loads world coordinates under this view's names for the axes. Nothing is rounded.
    #[inline(always)]
    pub fn turn(&self, rows: &[Row; 3]) -> Points<S> {
        let (simd, [x, y, z]) = (self.simd, self.axes);
        let z = f32x16::simd_from(simd, rows[z]) * self.sign;
        [rows[x].simd_into(simd), rows[y].simd_into(simd), z]
    }

    /// The same for one point.
    #[inline(always)]
    pub fn turn_one(&self, point: Vec3) -> [f32; 3] {
        [point[self.axes[0]], point[self.axes[1]], point[self.axes[2]] * self.sign]
    }

    /// Measures turned points from the anchor, and shears them along the guide.
    #[inline(always)]
    pub fn shear(&self, points: Points<S>) -> Points<S> {
        let [x, y, z] = minus(points, self.anchor);
        [z.mul_add(-self.slope[0], x), z.mul_add(-self.slope[1], y), z]
    }

    /// The dots of rays that leave the shared point with these slopes.
    #[inline(always)]
    pub fn dots(&self, slopes: [f32x16<S>; 2]) -> [f32x16<S>; 2] {
        [slopes[0] - self.slope[0], slopes[1] - self.slope[1]]
    }

    /// The footprints of sheared boxes.
    #[inline(always)]
    pub fn footprints(&self, min: Points<S>, max: Points<S>, used: u64) -> Footprints {
        let margin = (max[2].max(-min[2]) + self.spread) * MARGIN;
        let (near, far) = (min[2] - margin, max[2] + margin);
        // What reaches back to the shared point looks endlessly large from there.
        let by_near = self.splat(1.0) / (near + self.depth).max(1e-30);
        let by_far = self.splat(1.0) / (far + self.depth).max(1e-30);
        let mut prints = Footprints {
            near: near.into(),
            used: used & far.simd_gt(-self.depth).to_bitmask(),
            ..Footprints::default()
        };
        for axis in 0..2 {
            let (low, high) = (min[axis] - margin, max[axis] + margin);
            prints.min[axis] = (low * by_near).min(low * by_far).into();
            prints.max[axis] = (high * by_near).max(high * by_far).into();
        }
        prints
    }

    /// The footprints of boxes in the world.
    #[inline(always)]
    pub fn box_footprints(&self, boxes: &Boxes) -> Footprints {
        let mut min = minus(self.turn(&boxes.min), self.anchor);
        let mut max = minus(self.turn(&boxes.max), self.anchor);
        (min[2], max[2]) = (min[2].min(max[2]), min[2].max(max[2]));
        for axis in 0..2 {
            let (front, back) = (min[2] * self.slope[axis], max[2] * self.slope[axis]);
            min[axis] -= front.max(back);
            max[axis] -= front.min(back);
        }
        self.footprints(min, max, boxes.used)
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, &[x, y, z]: &[Row; 3]) -> Points<S> {
    [x.simd_into(simd), y.simd_into(simd), z.simd_into(simd)]
}

#[inline(always)]
pub fn minus<S: Simd>(points: Points<S>, origin: [f32; 3]) -> Points<S> {
    [points[0] - origin[0], points[1] - origin[1], points[2] - origin[2]]
}

#[inline(always)]
pub fn dot<S: Simd>(a: Points<S>, b: Points<S>) -> f32x16<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// What sixteen boxes or primitives may hide: for each, a rectangle of dots from some z onwards.
#[derive(Default)]
#[repr(C, align(64))]
pub struct Footprints {
    pub min: [Row; 2],
    pub max: [Row; 2],
    pub near: Row,
    /// A bit for each one that exists and is not behind the shared point.
    pub used: u64,
}

/// Where sixteen rays, or groups of rays, run: for each, a rectangle of dots up to some z.
#[derive(Clone, Copy)]
pub struct Reach<S: Simd> {
    pub min: [f32x16<S>; 2],
    pub max: [f32x16<S>; 2],
    pub far: f32x16<S>,
}

impl<S: Simd> Reach<S> {
    /// A bit for each of these that overlaps one footprint.
    #[inline(always)]
    pub fn overlapping(&self, prints: &Footprints, lane: usize) -> u64 {
        let lane = lane % LANES;
        let across =
            self.max[0].simd_ge(prints.min[0][lane]) & self.min[0].simd_le(prints.max[0][lane]);
        let along =
            self.max[1].simd_ge(prints.min[1][lane]) & self.min[1].simd_le(prints.max[1][lane]);
        (across & along & self.far.simd_ge(prints.near[lane])).to_bitmask()
    }

    /// A bit for each footprint that one of these overlaps.
    #[inline(always)]
    pub fn overlapped(&self, simd: S, lane: usize, prints: &Footprints) -> u64 {
        let mut mask = f32x16::simd_from(simd, prints.near).simd_le(self.far[lane]);
        for axis in 0..2 {
            mask &= f32x16::simd_from(simd, prints.min[axis]).simd_le(self.max[axis][lane]);
            mask &= f32x16::simd_from(simd, prints.max[axis]).simd_ge(self.min[axis][lane]);
        }
        mask.to_bitmask() & prints.used
    }
}
