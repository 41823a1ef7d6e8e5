//! Finds the few points that a triangle on the ground might cover, without trying them all.

use glkit::prelude::*;

use crate::Triangle;

/// Points on the ground, sorted into the squares of a grid.
pub struct Grid {
    corner: Vec2,
    squares_per_unit: Vec2,
    /// How many squares there are along each side.
    side: usize,
    /// Where each square's entries begin, row by row, and where the last one's end.
    starts: Vec<usize>,
    /// Each point's number and place.
    entries: Vec<(usize, Vec2)>,
}

impl Grid {
    pub fn new(points: &[Vec3]) -> Self {
        let (low, high) = bounds(points);
        let side = points.len().isqrt().max(1);
        let mut grid = Self {
            corner: low,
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
            grid.entries[grid.starts[square]] = (number, points[number].xz());
        }
        grid
    }

    /// The numbers of the points that lie in the smallest rectangle round a triangle.
    pub fn near(&self, triangle: Triangle) -> Vec<usize> {
        let (low, high) = bounds(&triangle);
        let ([left, first_row], [right, last_row]) = (self.square(low), self.square(high));
        let mut found = Vec::new();
        for row in (first_row..=last_row).map(|row| row * self.side) {
            let entries = self.starts[row + left]..self.starts[row + right + 1];
            for &(number, place) in self.entries.get(entries).unwrap_or_default() {
                if (low.x..=high.x).contains(&place.x) && (low.y..=high.y).contains(&place.y) {
                    found.push(number);
                }
            }
        }
        found
    }

    /// The column and row of the square that is nearest to a place.
    fn square(&self, place: Vec2) -> [usize; 2] {
        let squares = (place - self.corner).component_mul(&self.squares_per_unit);
        [squares.x, squares.y].map(|count| (count as usize).min(self.side - 1))
    }
}

/// The least and the greatest x and z.
fn bounds(points: &[Vec3]) -> (Vec2, Vec2) {
    let bounds = meshes::Bounds::around(points);
    (bounds.min.xz(), bounds.max.xz())
}
