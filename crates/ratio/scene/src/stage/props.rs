//! The things that stand on the stage for shadows to fall on.

use glkit::prelude::*;

use crate::Triangle;

/// The stairs are faced with square tiles of this size, so that their cells are all alike.
const TILE: f32 = 0.3;
const STEPS: u32 = 5;
/// In tiles.
const WIDTH: u32 = 13;
const TREAD: u32 = 2;
/// The front left corner of the lowest step.
const CORNER: Vec3 = Vec3::new(0.0, 0.0, -1.2);

/// The triangles of the stairs and the ball.
pub fn props() -> Vec<Triangle> {
    let place = glm::translation(&vec3(3.0, 0.5, 0.3)) * glm::scaling(&Vec3::repeat(0.5));
    let ball = meshes::sphere(20).transformed(&place);
    stairs().into_iter().chain(super::triangles_of(&ball)).collect()
}

fn stairs() -> Vec<Triangle> {
    let (right, up, back) = (Vec3::x(), Vec3::y(), -Vec3::z());
    let mut triangles = Vec::new();
    // A wall of tiles, counter-clockwise as seen from outside. Its corner is counted in tiles.
    let mut face = |corner: Vec3, (along, columns): (Vec3, u32), (over, rows): (Vec3, u32)| {
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            let at = |x: u32, y: u32| CORNER + (corner + along * x as f32 + over * y as f32) * TILE;
            let (a, c) = (at(column, row), at(column + 1, row + 1));
            triangles.extend([[a, at(column + 1, row), c], [a, c, at(column, row + 1)]]);
        }
    };
    for step in 0..STEPS {
        let (foot, height) = (back * (step * TREAD) as f32, step + 1);
        face(foot + up * step as f32, (right, WIDTH), (up, 1));
        face(foot + up * height as f32, (right, WIDTH), (back, TREAD));
        face(foot, (up, height), (back, TREAD));
        face(foot + right * WIDTH as f32, (back, TREAD), (up, height));
    }
    face(back * (STEPS * TREAD) as f32, (up, STEPS), (right, WIDTH));
    triangles
}
