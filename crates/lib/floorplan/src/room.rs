//! The rectangle that holds everything, and the fine grid that covers it.

use crate::pixel::Pixel;
use crate::{Error, Point, Wall};

/// Grid coordinates take 40 bits, so the product of three of them still fits in an `i128`.
const GRID_BITS: i32 = 40;

/// An upright rectangle, whose four sides are walls.
///
/// Everything in it is rounded to a grid, whose [`step`](Self::step) is a power of two and about
/// 10⁻¹² of the room's largest coordinate. Whole numbers, halves and quarters stay as they are.
/// On a grid, "is this point on that line?" has an exact answer that is cheap to work out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    min: Point,
    max: Point,
    step: f64,
}

impl Room {
    /// The room from its corner with the least coordinates to the one with the greatest.
    pub fn new(min: Point, max: Point) -> Result<Self, Error> {
        let reach = [min.x, min.y, max.x, max.y].map(f64::abs).into_iter().fold(0.0, f64::max);
        let sensible = |side: f64| (1e-20..=1e20).contains(&side) && side * 1e6 >= reach;
        if !(sensible(max.x - min.x) && sensible(max.y - min.y)) {
            return Err(Error::Room { min, max });
        }
        let step = 2f64.powi(reach.log2().ceil() as i32 - GRID_BITS);
        let rough = Self { min, max, step };
        Ok(Self { min: rough.nearest(min), max: rough.nearest(max), step })
    }

    /// The corner with the least coordinates.
    pub fn min(&self) -> Point {
        self.min
    }

    /// The corner with the greatest coordinates.
    pub fn max(&self) -> Point {
        self.max
    }

    /// The width and the height.
    pub fn size(&self) -> Point {
        self.max - self.min
    }

    /// The middle of the room.
    pub fn centre(&self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// The spacing of the grid.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// The four sides.
    pub fn sides(&self) -> [Wall; 4] {
        let (a, c) = (self.min, self.max);
        let (b, d) = (Point::new(c.x, a.y), Point::new(a.x, c.y));
        [[a, b], [b, c], [c, d], [d, a]]
    }

    /// The nearest point of the grid that is in the room or on its edge.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        self.point(self.pixel(point))
    }

    /// The part of a wall that is in the room, if any is.
    #[inline]
    pub fn clip(&self, wall: Wall) -> Result<Option<Wall>, Error> {
        if !wall.iter().all(|end| end.is_finite()) {
            return Err(Error::NotFinite(wall));
        }
        let swap = |wall: Wall| wall.map(|end| Point::new(end.y, end.x));
        Ok(clip_x(wall, self.min.x, self.max.x)
            .and_then(|wall| clip_x(swap(wall), self.min.y, self.max.y))
            .map(swap))
    }

    #[inline]
    pub(crate) fn pixel(&self, point: Point) -> Pixel {
        let round = |value: f64, min, max| {
            // As `f64::round`, which on x86-64 is a call into code that a frame has left cold.
            let steps = value.clamp(min, max) / self.step;
            (steps + 0.5_f64.next_down().copysign(steps)) as i64
        };
        Pixel {
            x: round(point.x, self.min.x, self.max.x),
            y: round(point.y, self.min.y, self.max.y),
        }
    }

    #[inline]
    pub(crate) fn point(&self, pixel: Pixel) -> Point {
        Point::new(pixel.x as f64, pixel.y as f64) * self.step
    }
}

/// The part of a wall whose x lies from `min` to `max`.
#[inline]
fn clip_x([a, b]: Wall, min: f64, max: f64) -> Option<Wall> {
    if a.x.max(b.x) < min || a.x.min(b.x) > max {
        return None;
    }
    let pull_in = |end: Point| {
        let x = end.x.clamp(min, max);
        if x == end.x {
            return end;
        }
        // The nearer end gives the more precise answer. Halves cannot overflow when subtracted.
        let (near, far) = if (a.x - x).abs() < (b.x - x).abs() { (a, b) } else { (b, a) };
        let half = far * 0.5 - near * 0.5;
        Point::new(x, near.y + (x - near.x) / half.x * half.y)
    };
    Some([pull_in(a), pull_in(b)])
}
