//! Points and walls in the plane.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A place in the plane, or the step from one place to another.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Point {
    /// The first coordinate.
    pub x: f64,
    /// The second, which may point up or down.
    pub y: f64,
}

/// The two ends of a straight wall with no thickness.
pub type Wall = [Point; 2];

/// The wall from (`x1`, `y1`) to (`x2`, `y2`).
pub const fn wall(x1: f64, y1: f64, x2: f64, y2: f64) -> Wall {
    [Point::new(x1, y1), Point::new(x2, y2)]
}

impl Point {
    /// The point (`x`, `y`).
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if the turn from `self` to `other` goes the way from x to y.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to the nearest point of a wall.
    #[inline]
    pub fn distance_to(self, [from, to]: Wall) -> f64 {
        let (along, offset) = (to - from, self - from);
        let share = offset.dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
        (offset - along * share.clamp(0.0, 1.0)).length()
    }

    /// Whether both coordinates are numbers, and neither is infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({:?}, {:?})", self.x, self.y)
    }
}
