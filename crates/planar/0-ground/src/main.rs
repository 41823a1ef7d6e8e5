//! Projection shadows, step 0: a chequered ground.

use glkit::prelude::*;

params! {}

const GROUND_Y: f32 = -1.0;

/// Where each vertex is in the world, four to a quad.
#[rustfmt::skip]
const POSITIONS: &[[f32; 3]] = &[
    [-4.0, GROUND_Y, -1.0], [4.0, GROUND_Y, -1.0], [4.0, GROUND_Y, -21.0], [-4.0, GROUND_Y, -21.0],
];

/// Where each vertex is in its texture. Past 1, a texture repeats.
#[rustfmt::skip]
const TEXTURE_COORDINATES: &[[f32; 2]] = &[
    [0.0, 0.0], [2.0, 0.0], [2.0, 5.0], [0.0, 5.0],
];

/// A quad is two triangles, which share two of its vertices.
#[rustfmt::skip]
const INDICES: &[u32] = &[
    0, 1, 2,  0, 2, 3,
];

struct Planar {
    program: Program,
    quads: Mesh,
    ground: Texture,
}

impl Lesson for Planar {
    type Params = Params;

    fn new(gl: &Gl, _params: &Params) -> Result<Self> {
        let vertex_shader = shader!("planar/0-ground", "quad.vert");
        let fragment_shader = shader!("planar/0-ground", "quad.frag");
        let chequers = RgbaImage::from_fn(256, 256, |x, y| match (x / 32 + y / 32) % 2 {
            0 => Rgba([236, 228, 210, 255]),
            _ => Rgba([52, 78, 104, 255]),
        });
        Ok(Self {
            program: Program::new(gl, vertex_shader, fragment_shader)?,
            quads: Mesh::new(gl)
                .attribute(0, POSITIONS)
                .attribute(1, TEXTURE_COORDINATES)
                .indices(INDICES),
            ground: Texture::from_image(gl, &chequers)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        unsafe {
            gl.clear_color(1.0, 1.0, 1.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);

            // A shader reaches a texture through a numbered texture unit.
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.ground.id()));
        }
        self.program.bind();
        self.program.set("projection", frame.projection());
        self.program.set("view", frame.view());

        self.draw_ground();
    }
}

impl Planar {
    fn draw_ground(&self) {
        self.program.set("model", Mat4::identity());
        self.program.set("image", 0);
        self.quads.draw_range(glow::TRIANGLES, 0..6);
    }
}

fn main() -> ExitCode {
    glkit::run::<Planar>()
}
