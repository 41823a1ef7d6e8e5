//! What the shadow-volume steps use and do not teach: the scene, and a walk down into it.

use glkit::asset;
use glkit::prelude::*;

pub use stage::{Caster, Edge, Face, Light, Stage};

/// A stag in a ring of columns, among three moving lights.
pub const ROTUNDA: Source = asset!("scenes/rotunda.toml");

/// The camera, some share of the way down to its target's height, a little nearer and to the right.
pub fn walked(camera: Camera, share: f32) -> Camera {
    let way = (camera.eye - camera.target).component_mul(&vec3(0.75, 0.03, 0.75));
    let there = camera.target + glm::rotate_y_vec3(&way, 13f32.to_radians());
    Camera { eye: camera.eye.lerp(&there, share), ..camera }
}
