//! Shadows on the ground, y = 0, from one proportion.

use glkit::prelude::*;

/// A point must be at least this far below the light to cast a shadow. Level with the light, its
/// drop would be zero, and its shadow infinitely far away.
pub const LEAST_DROP: f32 = 0.001;

/// How far the light's ray through a point goes sideways for each unit that it comes down.
pub fn proportion(light: Vec2, point: Vec2) -> f32 {
    let run = point.x - light.x;
    let drop = light.y - point.y;
    run / drop
}

/// The shadow of a point that is below the light. The ray comes down by the light's whole height.
pub fn of_point(light: Vec2, point: Vec2) -> Vec2 {
    let reach = proportion(light, point) * light.y;
    vec2(light.x + reach, 0.0)
}
