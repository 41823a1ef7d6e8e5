//! Meshes made by code. Those that are given no points are closed, and centred on the origin.

use std::f32::consts::{PI, TAU};

use nalgebra_glm::{Vec2, Vec3, vec3};

use crate::{Bounds, Mesh};

/// A flat piece with four corners, given counter-clockwise.
pub fn quad(corners: [Vec3; 4]) -> Mesh {
    Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]])
}

/// A box that fills `bounds`.
pub fn cuboid(bounds: Bounds) -> Mesh {
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Mesh::new(&bounds.corners(), triangles.as_flattened())
}

/// A sphere of radius 1, with `segments` round its equator.
pub fn sphere(segments: u32) -> Mesh {
    let rows = segments.div_ceil(2);
    let mut mesh = skin(rows, segments, Ends::Pointed, |along, around| {
        let latitude = PI * along;
        let radius = if along == 1.0 { 0.0 } else { latitude.sin() };
        vec3(radius * around.cos(), latitude.cos(), -radius * around.sin())
    });
    mesh.normals.clone_from(&mesh.positions);
    mesh
}

/// A hollow ring that lies flat, like a napkin ring with rounded rims: 2 across and 0.6 high,
/// with a hole 1.4 across. It has `segments` round its hole.
pub fn ring(segments: u32) -> Mesh {
    skin(segments, (segments / 3).max(4), Ends::Joined, |along, around| {
        // A superellipse: between a circle and a rectangle.
        let (sin, cos) = around.sin_cos();
        let reach = (sin.powi(4) + cos.powi(4)).powf(-0.25);
        let (radius, turn) = (0.85 + 0.15 * reach * cos, TAU * along);
        vec3(radius * turn.cos(), 0.3 * reach * sin, -radius * turn.sin())
    })
}

/// A trefoil knot about 2 across that faces +z, with `2 × segments × sides` triangles.
pub fn knot(segments: u32, sides: u32) -> Mesh {
    // The knot winds round an unseen torus, twice about its hole and three times through it.
    let on_torus = |along: f32| {
        let (about, through) = (2.0 * TAU * along, 3.0 * TAU * along);
        let outward = vec3(about.sin(), about.cos(), 0.0);
        let normal = outward * through.cos() + Vec3::z() * through.sin();
        let forward = vec3(about.cos(), -about.sin(), 0.0) * 2.0 * (0.56 + 0.28 * through.cos())
            + (Vec3::z() * through.cos() - outward * through.sin()) * 3.0 * 0.28;
        (outward * 0.56 + normal * 0.28, normal, normal.cross(&forward).normalize())
    };
    skin(segments, sides, Ends::Joined, |along, around| {
        let (center, normal, side) = on_torus(along);
        center + (normal * around.cos() + side * around.sin()) * 0.16
    })
}

/// What an outline sweeps out round the y axis. Each of its points is a radius and a height, and the
/// outside is on the right as it climbs.
pub fn lathe(outline: &[Vec2], sides: u32) -> Mesh {
    let rows = outline.len().saturating_sub(1) as u32;
    skin(rows, sides, Ends::Pointed, |along, around| {
        let point = outline[(along * rows as f32).round() as usize];
        vec3(point.x * around.cos(), point.y, point.x * around.sin())
    })
}

/// How a tube closes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ends {
    /// Its last hoop is its first.
    Joined,
    /// Its first and last hoops are apart. They close it by shrinking to points.
    Pointed,
}

/// Stretches triangles over a row of hoops. `point` is given the share of the way along the row,
/// and the angle round the hoop.
pub(crate) fn skin(rows: u32, sides: u32, ends: Ends, point: impl Fn(f32, f32) -> Vec3) -> Mesh {
    let hoops = if ends == Ends::Joined { rows } else { rows + 1 };
    let grid = |rows| (0..rows).flat_map(|row| (0..sides).map(move |side| (row, side)));
    let positions: Vec<Vec3> = grid(hoops)
        .map(|(row, side)| point(row as f32 / rows as f32, TAU * side as f32 / sides as f32))
        .collect();
    let index = |row: u32, side: u32| row % hoops * sides + side % sides;
    let triangles: Vec<[u32; 3]> = grid(rows)
        .flat_map(|(row, side)| {
            let (a, b) = (index(row, side), index(row + 1, side));
            let (c, d) = (index(row + 1, side + 1), index(row, side + 1));
            [[a, b, c], [a, c, d]]
        })
        .collect();
    Mesh::new(&positions, &triangles)
}
