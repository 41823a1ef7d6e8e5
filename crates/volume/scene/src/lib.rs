//! What the shadow-volume steps use and do not teach: the scene, and which faces meet at each edge.

mod caster;

use glkit::asset;
use glkit::prelude::*;

pub use caster::{Caster, Edge, Face};
pub use stage::{Light, Stage};

/// A stag in a ring of columns, among three moving lights.
pub const ROTUNDA: Source = asset!("scenes/rotunda.toml");

/// Reads a scene file. If `mesh` is given, it takes the place of the file's first mesh.
pub fn load(gl: &Gl, file: &Source, mesh: Option<&Source>) -> Result<(Stage, Caster)> {
    let mut scene = Stage::read(file, mesh)?;
    // A mesh that moved would need a volume of its own.
    scene.models.iter_mut().for_each(|model| model.motion = Default::default());
    let caster = Caster::of(&scene);
    Ok((Stage::of(gl, scene)?, caster))
}

/// The camera, some share of the way down to its target's height, a little nearer and to the right.
pub fn walked(camera: Camera, share: f32) -> Camera {
    let way = (camera.eye - camera.target).component_mul(&vec3(0.75, 0.03, 0.75));
    let there = camera.target + glm::rotate_y_vec3(&way, 13f32.to_radians());
    Camera { eye: camera.eye.lerp(&there, share), ..camera }
}
