//! Finds the few points that a triangle on the ground might cover, without trying them all.

use glkit::prelude::*;

use crate::Triangle;

/// Points on the ground, sorted into the squares of a grid.
pub struct Grid {
    corner: Vec2,
    far_corner: Vec2,
    squares_per_unit: Vec2,
    /// How many squares there are along each side.
    side: usize,
    /// Where each square's entries begin, row by row, and where the last one's end.
    starts: Vec<u32>,
    /// Each point's number and place.
    entries: Vec<(u32, Vec2)>,
}

impl Grid {
    pub fn new(points: &[Vec3]) -> Self {
        let (low, high) = bounds(points);
        let side = (points.len() / 2).isqrt().max(1);
        let mut grid = Self {
            corner: low,
            far_corner: high,
            squares_per_unit: (high - low).map(|length| side as f32 / length),
            side,
            starts: vec![0; side * side + 1],
            entries: vec![Default::default(); points.len()],
        };

        // A counting sort: find where each square's entries end, and fill them in backwards.
        let squares: Vec<_> =
            points.iter().map(|point| grid.square(point.xz())).map(|[x, z]| z * side + x).collect();
        squares.iter().for_each(|&square| grid.starts[square] += 1);
        (1..grid.starts.len()).for_each(|square| grid.starts[square] += grid.starts[square - 1]);
        for (number, square) in squares.into_iter().enumerate() {
            grid.starts[square] -= 1;
            grid.entries[grid.starts[square] as usize] = (number as u32, points[number].xz());
        }
        grid
    }

    /// The numbers of the points that lie in the smallest rectangle round a triangle.
    pub fn near(&self, triangle: Triangle) -> Vec<usize> {
        let (low, high) = bounds(&triangle);
        if (0..2).any(|axis| high[axis] < self.corner[axis] || self.far_corner[axis] < low[axis]) {
            return Vec::new();
        }
        let ([left, first_row], [right, last_row]) = (self.square(low), self.square(high));
        let rows = (first_row..last_row + 1).map(|row| {
            let [from, to] = [left, right + 1].map(|column| self.starts[row * self.side + column]);
            from as usize..to as usize
        });
        // Every number is written down, and only those inside are counted: a processor would often
        // guess an `if` wrong.
        let (mut found, mut count) = (vec![usize::MAX; rows.clone().map(|row| row.len()).sum()], 0);
        for row in rows {
            for &(number, place) in self.entries.get(row).unwrap_or_default() {
                found[count] = number as usize;
                let within = |axis: usize| (low[axis] <= place[axis]) & (place[axis] <= high[axis]);
                count += usize::from(within(0) & within(1));
            }
        }
        found.truncate(count);
        found
    }

    /// The column and row of the square that is nearest to a place.
    fn square(&self, place: Vec2) -> [usize; 2] {
        let squares = (place - self.corner).component_mul(&self.squares_per_unit);
        [squares.x, squares.y].map(|count| (count as u32 as usize).min(self.side - 1))
    }
}

/// The least and the greatest x and z.
fn bounds(points: &[Vec3]) -> (Vec2, Vec2) {
    let bounds = meshes::Bounds::around(points);
    (bounds.min.xz(), bounds.max.xz())
}
