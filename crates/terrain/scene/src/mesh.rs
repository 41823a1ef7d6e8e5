//! The triangles of the ground, in a box from (0, 0, 0) to (1, 1, 1).

use glkit::prelude::*;

use crate::Ground;

/// A larger map lends its mesh only some of its heights. The light map keeps the detail.
const MOST_VERTICES_A_SIDE: usize = 400;

/// One line of vertices: where it lies from 0 to 1, and its column or row, unless it is the rim.
type Line = (f32, Option<usize>);

/// The lines along a side of `cells`, as far apart as those along the map's `longer` side.
fn lines(cells: usize, longer: usize) -> Vec<Line> {
    let count = (cells * MOST_VERTICES_A_SIDE).div_ceil(longer).max(2).min(cells);
    let inner = (0..count).map(|line| line * (cells - 1) / (count - 1).max(1));
    let inner = inner.map(|cell| ((cell as f32 + 0.5) / cells as f32, Some(cell)));
    [(0.0, None)].into_iter().chain(inner).chain([(1.0, None)]).collect()
}

/// The rim lies at the lowest height, which closes the sides. So do cells with no data.
pub fn build(gl: &Gl, ground: &Ground) -> Mesh {
    let longer = ground.columns.max(ground.rows);
    let (columns, rows) = (lines(ground.columns, longer), lines(ground.rows, longer));
    let relief = ground.highest - ground.lowest;
    let vertex = |(x, column): Line, (z, row): Line| {
        let height = column.zip(row).map_or(f32::NAN, |(column, row)| ground.height(column, row));
        [x, ((height - ground.lowest) / relief).max(0.0), z]
    };
    let positions: Vec<[f32; 3]> = rows
        .iter()
        .flat_map(|&row| columns.iter().map(move |&column| vertex(column, row)))
        .collect();

    let width = columns.len();
    let slopes = (0..positions.len()).map(|index| {
        let slope = |axis: usize, stride: usize, line: usize, count: usize| {
            // The rim is left out, lest its cliff tilt the ground above it.
            let before = positions[if line > 1 { index - stride } else { index }];
            let after = positions[if line + 2 < count { index + stride } else { index }];
            (after[1] - before[1]) / (after[axis] - before[axis]).max(f32::EPSILON)
        };
        [slope(0, 1, index % width, width), slope(2, width, index / width, rows.len())]
    });
    let slopes: Vec<_> = slopes.collect();

    let corners = (0..rows.len() - 1).flat_map(|row| row * width..(row + 1) * width - 1);
    let quad = |at| [at, at + width, at + 1, at + 1, at + width, at + width + 1];
    // The backdrop draws the sea, with one triangle.
    let is_dry = |quad: &[usize; 6]| quad.iter().any(|&corner| positions[corner][1] > 0.0);
    let indices: Vec<_> = corners.map(quad).filter(is_dry).flatten().map(|at| at as u32).collect();
    Mesh::new(gl).attribute(0, &positions).attribute(1, &slopes).indices(&indices)
}
