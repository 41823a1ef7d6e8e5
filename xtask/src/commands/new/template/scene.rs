//! What the {worksheet} steps use and do not teach. Never an exercise's answer.

use glkit::prelude::*;

pub const CAMERA: Camera =
    Camera { eye: Vec3::new(0.0, 2.0, 4.0), target: Vec3::new(0.0, 0.0, 0.0), ..Camera::DEFAULT };

/// A square on the ground.
pub fn floor(gl: &Gl) -> Mesh {
    let corners = [[-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, -1.0]];
    Mesh::new(gl).attribute(0, &corners).indices(&[0, 1, 2, 0, 2, 3])
}
