//! A ray against line segments.

use glkit::prelude::*;

/// Where the ray from `origin` along `direction` first meets a wall.
pub fn cast(origin: Vec2, direction: Vec2, walls: &[[Vec2; 2]]) -> Option<Vec2> {
    let distances = walls.iter().filter_map(|&[a, b]| distance(direction, a - origin, b - origin));
    distances.reduce(f32::min).map(|nearest| origin + direction * nearest)
}

/// How many times `direction` takes a ray from (0, 0) to the wall from `a` to `b`.
fn distance(direction: Vec2, a: Vec2, b: Vec2) -> Option<f32> {
    // The ray's line meets the wall unless both ends are on one side of it. An end that the ray is
    // aimed at gives exactly 0, so no rounding lets the ray slip through a corner.
    let (side_a, side_b) = (cross(direction, a), cross(direction, b));
    if side_a * side_b > 0.0 || side_a == side_b {
        return None;
    }
    // The line also runs backwards from the origin, and the ray does not.
    Some(cross(a, b) / (side_b - side_a)).filter(|&distance| distance > 0.0)
}

/// Positive if `b` points to the left of `a`, and negative if to the right.
fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}
