//! What the lamp steps use and do not teach: the room, and a way to look at a cube map.

use glkit::asset;
use glkit::prelude::*;

pub use stage::{Light, Stage};

/// A pierced lantern that swings in a furnished room.
pub const LANTERN: Source = asset!("scenes/lantern.toml");

/// A cube map, cut along its edges and laid flat as a cross, over the middle of the picture.
pub struct Unfolded {
    program: Program,
    faces: Mesh,
}

impl Unfolded {
    pub fn new(gl: &Gl) -> Result<Self> {
        // Each face's place in the cross, and its ways forward, right and up as seen from inside.
        let (x, y, z) = (Vec3::x(), Vec3::y(), Vec3::z());
        let faces = [
            (vec2(-3.0, 0.0), [-x, -z, y]),
            (vec2(-1.0, 0.0), [-z, x, y]),
            (vec2(1.0, 0.0), [x, z, y]),
            (vec2(3.0, 0.0), [z, -x, y]),
            (vec2(-1.0, 2.0), [y, x, z]),
            (vec2(-1.0, -2.0), [-y, x, -z]),
        ];
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let corners = faces.iter().flat_map(|&(middle, [forward, right, up])| {
            square.map(|(u, v)| (middle + vec2(u, v), forward + right * u + up * v))
        });
        let (places, directions): (Vec<_>, Vec<_>) = corners.unzip();
        let vertex_shader = shader!("lamp/scene", "unfolded.vert");
        Ok(Self {
            program: Program::new(gl, vertex_shader, shader!("lamp/scene", "unfolded.frag"))?,
            faces: Mesh::new(gl).attribute(0, &places).attribute(1, &directions),
        })
    }

    /// Shows the cube map on unit 0, from black for 0 to white for 1.
    #[track_caller]
    pub fn draw(&self, frame: &Frame) {
        if !frame.is_mask {
            let unit = 0.92 * frame.extent().component_div(&vec2(4.0, 3.0)).min();
            self.program.set("scale", frame.extent().map(|side| unit / side));
            self.faces.draw(glow::TRIANGLES);
        }
    }
}
