//! The shape of the shadow. It is found afresh for each place that the light is in.

use glkit::prelude::*;
use scene::{Caster, Edge, Face};

pub struct Volume {
    mesh: Mesh,
    program: Program,
}

impl Volume {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("volume/2-extrude", "volume.vert");
        let fragment_shader = shader!("volume/2-extrude", "volume.frag");
        Ok(Self { mesh: Mesh::new(gl), program: Program::new(gl, vertex_shader, fragment_shader)? })
    }

    pub fn draw(&mut self, caster: &Caster, camera_matrix: Mat4, light: Vec3) {
        // Every point is there twice: once to stay, and once to be pushed away.
        let with_w = |w: f32| caster.points.iter().map(move |point| point.push(w));
        let points: Vec<Vec4> = with_w(1.0).chain(with_w(0.0)).collect();
        self.mesh.set_attribute(0, &points);
        self.mesh.set_indices(&indices(caster, light));
        self.program.set("camera_matrix", camera_matrix);
        self.program.set("light", light);
        self.mesh.draw(glow::TRIANGLES);
    }
}

/// All that a light decides is which of the points are joined.
fn indices(Caster { points, faces, edges }: &Caster, light: Vec3) -> Vec<u32> {
    let sees_light =
        |face: &Face| face.normal.dot(&(light - points[face.corners[0] as usize])) > 0.0;
    let is_lit: Vec<bool> = faces.iter().map(sees_light).collect();

    let far = |point: u32| point + points.len() as u32;
    let mut indices = Vec::new();
    for &Edge { from, to, left, right } in edges {
        if is_lit[left] != is_lit[right] {
            // The lit face runs from `a` to `b`. For the wall to face outwards too, it has to run
            // along that edge the other way.
            let (a, b) = if is_lit[left] { (from, to) } else { (to, from) };
            indices.extend([b, a, far(a), b, far(a), far(b)]);
        }
    }
    // The lit faces close the near end. Pushed away and turned over, they close the far end too.
    let lit_faces =
        || faces.iter().zip(&is_lit).filter(|(_, lit)| **lit).map(|(face, _)| face.corners);
    indices.extend(lit_faces().flatten());
    indices.extend(lit_faces().flat_map(|[a, b, c]| [far(a), far(c), far(b)]));
    indices
}
