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
pub fn sun_matrix(to_sun: Vec3, scene: Bounds, camera: &Camera, slice: [Vec3; 8]) -> Mat4 {
    // The sun has no place, so this view only turns the world to face it.
    let view = Camera { eye: Vec3::zeros(), target: -to_sun, ..Camera::DEFAULT }.view();
    let scene = Bounds::around(&scene.corners().map(|it| (view * it.push(1.0)).xyz()));
    let from_camera = view * glm::inverse(&camera.view());
    let Bounds { min, max } = Bounds::around(&slice.map(|it| (from_camera * it.push(1.0)).xyz()));
    // The depths still span the whole scene: a tree that we cannot see may shade what we can.
    // A view looks down −z, and `ortho` wants distances.
    glm::ortho(min.x, max.x, min.y, max.y, -scene.max.z, -scene.min.z) * view
}
