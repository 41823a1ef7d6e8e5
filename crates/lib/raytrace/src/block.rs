//! Sixteen rays, and what a kind of primitive must offer to be tested against them.
//!
//! `SHADOW` tells the two kinds of ray apart. One from the eye looks for the nearest thing ahead
//! of it. A shadow ray starts on a surface, and looks back along −z for anything before the light.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};

use crate::view::{Footprints, Points, Reach, View};

/// A ray's `far` once it needs no more tests.
pub const DONE: f32 = f32::NEG_INFINITY;

/// Up to sixteen primitives of one kind.
pub trait Leaf {
    /// Added to a primitive's number, to tell the kinds apart.
    const TAG: u32;
    /// How many of its first bytes the tests read. The rest describe a hit.
    const TESTED: usize;

    /// The primitives in a view's coordinates.
    type Seen<S: Simd>;

    fn seen_from<S: Simd>(&self, view: &View<S>) -> (Self::Seen<S>, Footprints);

    /// Tests one primitive against sixteen rays, and reports to [`Block::meet`].
    fn test<S: Simd, const SHADOW: bool>(
        seen: &Self::Seen<S>,
        lane: usize,
        id: u32,
        rays: &mut Block<S, SHADOW>,
    );

    /// One primitive's surface, at sixteen points.
    fn surface<S: Simd>(&self, lane: usize, points: &Points<S>) -> Surface<S>;
}

/// What a leaf knows about sixteen points on its primitives.
pub struct Surface<S: Simd> {
    pub normal: Points<S>,
    /// The primitive's own lengths that enter into a point's height, and so into its rounding.
    pub extent: f32x16<S>,
    pub shape: u32x16<S>,
    pub part: u32x16<S>,
}

/// Sixteen rays. Each is the line `start + t × (slope, 1)`.
#[derive(Clone, Copy)]
pub struct Block<S: Simd, const SHADOW: bool> {
    pub start: Points<S>,
    pub slope: [f32x16<S>; 2],
    pub dot: [f32x16<S>; 2],
    /// Nothing beyond this z, measured from the anchor, can matter any more.
    pub far: f32x16<S>,
    /// The change in z along the direction that the caller gave, or from the light to the start.
    pub length: f32x16<S>,
    /// The primitive at `far`, for a ray from the eye.
    pub id: u32x16<S>,
}

impl<S: Simd, const SHADOW: bool> Block<S, SHADOW> {
    /// From each ray's start to one of sixteen points.
    #[inline(always)]
    pub fn towards(&self, points: &Points<S>, lane: usize) -> Points<S> {
        let mut offsets = self.start;
        for axis in 0..3 {
            offsets[axis] = f32x16::splat(self.far.simd, points[axis][lane]) - self.start[axis];
        }
        offsets
    }

    /// Notes that the lines in `mask` cross the primitive `id` at `t`.
    #[inline(always)]
    pub fn meet(&mut self, mask: mask32x16<S>, t: f32x16<S>, id: u32) {
        if SHADOW {
            // Stopping just short lets a lamp sit on a ceiling without being hidden by it.
            let light = self.length * (64.0 * f32::EPSILON - 1.0);
            let between = mask & t.simd_lt(0.0) & t.simd_gt(light);
            self.far = between.select(f32x16::splat(t.simd, DONE), self.far);
        } else {
            let nearer = mask & t.simd_gt(0.0) & t.simd_lt(self.far);
            self.far = nearer.select(t, self.far);
            self.id = nearer.select(u32x16::splat(t.simd, id), self.id);
        }
    }

    #[inline(always)]
    pub fn reach(&self) -> Reach<S> {
        Reach { min: self.dot, max: self.dot, far: self.far }
    }
}
