//! The order in which a sweep visits the cells.

use scene::{Ground, Sun};

/// The map, turned and mirrored so that the sun is always in the same corner.
///
/// A *line* is a row or a column, whichever the light crosses more squarely. A *place* is a cell
/// on a line. Both are counted from the sun's side.
pub struct Walk {
    pub lines: usize,
    pub places: usize,
    /// How many places the light moves along from one line to the next: 0 to 1.
    pub drift: f32,
    /// How many metres it falls meanwhile.
    pub fall: f32,
    by_rows: bool,
    columns: Axis,
    rows: Axis,
}

struct Axis {
    cells: usize,
    /// Whether the sun is at the far end.
    backwards: bool,
}

impl Axis {
    fn nth_from_sun(&self, n: usize) -> usize {
        if self.backwards { self.cells - 1 - n } else { n }
    }
}

impl Walk {
    pub fn new(ground: &Ground, sun: &Sun) -> Self {
        let by_rows = sun.y.abs() >= sun.x.abs();
        let (lines, places, across, along) = if by_rows {
            (ground.rows, ground.columns, sun.y.abs(), sun.x.abs())
        } else {
            (ground.columns, ground.rows, sun.x.abs(), sun.y.abs())
        };
        Self {
            lines,
            places,
            drift: along / across,
            fall: sun.rise / across,
            by_rows,
            columns: Axis { cells: ground.columns, backwards: sun.x > 0.0 },
            rows: Axis { cells: ground.rows, backwards: sun.y > 0.0 },
        }
    }

    /// Where a cell is among the heights, and in the mask.
    pub fn index(&self, line: usize, place: usize) -> usize {
        let (column, row) = if self.by_rows { (place, line) } else { (line, place) };
        self.rows.nth_from_sun(row) * self.columns.cells + self.columns.nth_from_sun(column)
    }
}
