//! The answer to a query.

use floorplan::{Point, Wall};

use crate::expand::Glimpse;

/// All that can be seen from one point: a polygon that a triangle fan from the viewer fills.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// Where the region is seen from, once the viewer is in the room and off any wall.
    pub viewer: Point,
    /// The polygon's corners, in the order that turns from x to y: anticlockwise if y is up. The
    /// last is joined to the first.
    pub corners: Vec<Point>,
}

impl Region {
    /// The polygon's area.
    pub fn area(&self) -> f64 {
        let Some(&first) = self.corners.first() else { return 0.0 };
        let twice = self.corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first));
        twice.sum::<f64>() / 2.0
    }

    pub(crate) fn outline(viewer: Point, glimpses: impl ExactSizeIterator<Item = Glimpse>) -> Self {
        let mut corners = vec![Point::default(); 2 * glimpses.len()];
        let (mut count, mut last) = (0, Point::new(f64::NAN, f64::NAN));
        for Glimpse { wall, right, left } in glimpses {
            for corner in [landing(viewer, right, wall), landing(viewer, left, wall)] {
                // Where two walls meet in view, one stretch starts just where the last one ended.
                corners[count] = corner;
                count += usize::from((corner.x != last.x) | (corner.y != last.y));
                last = corner;
            }
        }
        corners.truncate(count - usize::from(corners[0] == last));
        Self { viewer, corners }
    }
}

/// Where a ray that is known to meet a wall does so. A ray at either end gives exactly that end.
#[inline(always)]
fn landing(viewer: Point, direction: Point, [from, to]: Wall) -> Point {
    let before = (from - viewer).cross(direction);
    let after = direction.cross(to - viewer);
    // Both round to zero for a wall seen all but edge on.
    from + (to - from) * (before / (before + after + f64::MIN_POSITIVE))
}
