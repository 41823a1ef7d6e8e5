//! Boxes whose sides follow the axes.

use nalgebra_glm::Vec3;

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// The box around nothing. It is inside out, so its union with any box is that box.
    pub const EMPTY: Self = Self {
        min: Vec3::new(f32::INFINITY, f32::INFINITY, f32::INFINITY),
        max: Vec3::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    /// The box around everything.
    pub const EVERYWHERE: Self = Self { min: Self::EMPTY.max, max: Self::EMPTY.min };

    /// The smallest box that holds all the points.
    #[inline]
    pub fn around(points: &[Vec3]) -> Self {
        points.iter().fold(Self::EMPTY, |all, &point| all.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.zip_map(&other.min, |a, b| if a < b { a } else { b }),
            max: self.max.zip_map(&other.max, |a, b| if a > b { a } else { b }),
        }
    }

    #[inline]
    pub fn center(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Bit 0 of a corner's number picks its x, bit 1 its y and bit 2 its z.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|n| Vec3::from_fn(|axis, _| [self.min, self.max][n >> axis & 1][axis]))
    }

    /// Nothing in the box is further from `point` than this.
    pub fn farthest_from(self, point: Vec3) -> f32 {
        self.corners().iter().map(|corner| corner.metric_distance(&point)).fold(0.0, f32::max)
    }
}
