//! What part of the world the sun's map is a picture of.

use glkit::prelude::*;
use scene::Bounds;

/// From the world to the sun's clip space.
pub fn sun_matrix(to_sun: Vec3, scene: Bounds) -> Mat4 {
    // The sun has no place, so this view only turns the world to face it.
    let view = Camera { eye: Vec3::zeros(), target: -to_sun, ..Camera::DEFAULT }.view();
    let scene = Bounds::around(&scene.corners().map(|it| (view * it.push(1.0)).xyz()));
    let (min, max) = (scene.min, scene.max);
    // A view looks down −z, and `ortho` wants distances.
    glm::ortho(min.x, max.x, min.y, max.y, -scene.max.z, -scene.min.z) * view
}
