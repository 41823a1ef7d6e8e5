//! What part of the world the sun's map is a picture of.

use glkit::prelude::*;
use scene::Bounds;

/// The corners of what the camera sees between two depths, in its own space.
pub fn slice(camera: &Camera, size: Size, near: f32, far: f32) -> [Vec3; 8] {
    let up = (camera.fov / 2.0).to_radians().tan();
    let reach = vec2(up * size.aspect(), up);
    let block = Bounds { min: (-reach).push(near), max: reach.push(far) };
    block.corners().map(|it| vec3(it.x, it.y, -1.0) * it.z)
}

/// From the world to the sun's clip space, for a map that holds a slice of the camera's view.
pub fn sun_matrix(
    to_sun: Vec3,
    scene: Bounds,
    camera: &Camera,
    slice: [Vec3; 8],
    side: u32,
) -> Mat4 {
    // The sun has no place, so this view only turns the world to face it.
    let view = Camera { eye: Vec3::zeros(), target: -to_sun, ..Camera::DEFAULT }.view();
    let scene = Bounds::around(&scene.corners().map(|it| (view * it.push(1.0)).xyz()));
    let from_camera = view * glm::inverse(&camera.view());

    // A sphere is as wide from every side, so a texel keeps its size as the camera turns. It is
    // measured in the camera's own space, where not even rounding changes it.
    let centre = slice.iter().sum::<Vec3>() / 8.0;
    let radius = slice.iter().map(|it| it.metric_distance(&centre)).fold(0.0, f32::max);
    // The map moves by whole texels, so each point of the world keeps its place within one.
    let texel = 2.0 * radius / side as f32;
    let centre = (from_camera * centre.push(1.0)).xy().map(|it| (it / texel).round() * texel);
    let (min, max) = (centre.add_scalar(-radius), centre.add_scalar(radius));

    // The depths still span the whole scene: a tree that we cannot see may shade what we can.
    // A view looks down −z, and `ortho` wants distances.
    glm::ortho(min.x, max.x, min.y, max.y, -scene.max.z, -scene.min.z) * view
}
