//! Shadows on the ground, y = 0, from one proportion.

use glkit::prelude::*;
use scene::Triangle;

/// A point must be at least this far below the light to cast a shadow. Level with the light, its
/// drop would be zero, and its shadow infinitely far away.
pub const LEAST_DROP: f32 = 0.001;

/// How far the light's ray through a point goes sideways for each unit that it comes down.
pub fn proportion(light: Vec3, point: Vec3) -> Vec3 {
    let run = vec3(point.x - light.x, 0.0, point.z - light.z);
    let drop = light.y - point.y;
    run / drop
}

/// The shadow of a point that is below the light. The ray comes down by the light's whole height.
pub fn of_point(light: Vec3, point: Vec3) -> Vec3 {
    let reach = proportion(light, point) * light.y;
    vec3(light.x + reach.x, 0.0, light.z + reach.z)
}

/// The shadow of a triangle: one triangle as a rule, but two or none if it has to be clipped.
pub fn of_triangle(light: Vec3, triangle: Triangle) -> impl Iterator<Item = Triangle> {
    let mut corners = part_below(light.y - LEAST_DROP, triangle);
    for corner in &mut corners {
        *corner = of_point(light, *corner);
    }
    // A fan of triangles, which all share the first corner.
    (2..corners.len()).map(move |last| [corners[0], corners[last - 1], corners[last]])
}

/// The corners of what is left of a triangle when all above `ceiling` is cut off.
fn part_below(ceiling: f32, [a, b, c]: Triangle) -> Vec<Vec3> {
    let mut corners = Vec::with_capacity(4);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if from.y <= ceiling {
            corners.push(from);
        }
        // A side that crosses the ceiling, either way, gets a new corner where it does.
        if (from.y <= ceiling) != (to.y <= ceiling) {
            let share = (ceiling - from.y) / (to.y - from.y);
            corners.push(from + (to - from) * share);
        }
    }
    corners
}
