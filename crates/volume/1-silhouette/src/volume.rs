//! The shape of the shadow. It is found afresh for each place that the light is in.

use glkit::prelude::*;
use scene::{Caster, Edge, Face};

pub struct Volume {
    mesh: Mesh,
    program: Program,
}

impl Volume {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("volume/1-silhouette", "volume.vert");
        let fragment_shader = shader!("volume/1-silhouette", "volume.frag");
        Ok(Self { mesh: Mesh::new(gl), program: Program::new(gl, vertex_shader, fragment_shader)? })
    }

    pub fn draw(&mut self, caster: &Caster, camera_matrix: Mat4, light: Vec3) {
        self.mesh.set_attribute(0, &caster.points);
        self.mesh.set_indices(&indices(caster, light));
        self.program.set("camera_matrix", camera_matrix);
        self.mesh.draw(glow::LINES);
    }
}

/// All that a light decides is which of the points are joined.
fn indices(Caster { points, faces, edges }: &Caster, light: Vec3) -> Vec<u32> {
    let sees_light =
        |face: &Face| face.normal.dot(&(light - points[face.corners[0] as usize])) > 0.0;
    let is_lit: Vec<bool> = faces.iter().map(sees_light).collect();

    let mut indices = Vec::new();
    for &Edge { from, to, left, right } in edges {
        if is_lit[left] != is_lit[right] {
            indices.extend([from, to]);
        }
    }
    indices
}
