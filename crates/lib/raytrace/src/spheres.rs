//! Rays against spheres.

use fearless_simd::{f32x16, prelude::*};
use meshes::Bounds;
use nalgebra_glm::Vec3;

use crate::block::{Block, Leaf, Surface};
use crate::lanes::{LANES, Row};
use crate::split::Item;
use crate::tree::Boxes;
use crate::view::{Footprints, Points, View, dot, minus};

#[derive(Default)]
#[repr(C, align(64))]
pub struct Spheres {
    center: [Row; 3],
    radius: Row,
    shape: [u32; LANES],
    boxes: Boxes,
}

impl Spheres {
    pub fn new(items: &[Item], sphere: impl Fn(&Item) -> (Vec3, f32)) -> Self {
        let mut leaf =
            Self { boxes: Boxes::new(items.iter().map(|item| item.bounds)), ..Self::default() };
        for (lane, item) in items.iter().enumerate() {
            let (center, radius) = sphere(item);
            for axis in 0..3 {
                leaf.center[axis][lane] = center[axis];
            }
            (leaf.radius[lane], leaf.shape[lane]) = (radius, item.shape);
        }
        leaf
    }

    /// The box round a sphere, rounded outwards.
    pub fn bounds(center: Vec3, radius: f32) -> Bounds {
        let min = center.map(|x| (x - radius).next_down());
        Bounds { min, max: center.map(|x| (x + radius).next_up()) }
    }
}

impl Leaf for Spheres {
    const TAG: u32 = 1 << 31;
    const TESTED: usize = size_of::<Self>();
    type Seen<S: Simd> = (Points<S>, Row);

    #[inline(always)]
    fn seen_from<S: Simd>(&self, view: &View<S>) -> (Self::Seen<S>, Footprints) {
        ((view.turn(&self.center), self.radius), view.box_footprints(&self.boxes))
    }

    /// Goes to the point of the line that is closest to the centre, and from there half a chord
    /// each way. The school formula would subtract two large squares, and lose a small far sphere.
    #[inline(always)]
    fn test<S: Simd, const SHADOW: bool>(
        (centers, radii): &Self::Seen<S>,
        lane: usize,
        id: u32,
        rays: &mut Block<S, SHADOW>,
    ) {
        let ([x, y, z], [u, v]) = (rays.towards(centers, lane), rays.slope);
        let per_length = f32x16::splat(u.simd, 1.0) / (u * u + v * v + 1.0);
        let closest = (x * u + y * v + z) * per_length;
        let [x, y, z] = [x - closest * u, y - closest * v, z - closest];
        let depth = -(x * x + y * y + z * z) + radii[lane] * radii[lane];
        let half_chord = (depth * per_length).sqrt();
        rays.meet(depth.simd_gt(0.0), closest + half_chord, id);
        rays.meet(depth.simd_gt(0.0), closest - half_chord, id);
    }

    #[inline(always)]
    fn surface<S: Simd>(&self, lane: usize, points: &Points<S>) -> Surface<S> {
        let (simd, [x, y, z]) = (points[0].simd, &self.center);
        let mut normal = minus(*points, [x[lane], y[lane], z[lane]]);
        let length = dot(normal, normal).sqrt();
        // A sphere that is too small to tell from its centre faces up.
        for (part, up) in normal.iter_mut().zip([0.0, 1.0, 0.0]) {
            *part = length.simd_gt(0.0).select(*part / length, f32x16::splat(simd, up));
        }
        Surface {
            normal,
            extent: self.radius[lane].simd_into(simd),
            shape: self.shape[lane].simd_into(simd),
            part: 0.simd_into(simd),
        }
    }
}
