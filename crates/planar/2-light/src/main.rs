//! Projection shadows, step 2: a matrix flattens the objects onto the ground.

use glkit::prelude::*;

params! {
    /// A PNG or JPEG image for the ground
    texture: Source = scene::GROUND_IMAGE;
}

const GROUND_Y: f32 = -1.0;

/// Where each vertex is in the world, four to a quad.
#[rustfmt::skip]
const POSITIONS: &[[f32; 3]] = &[
    [-2.0, GROUND_Y, -1.0], [2.0, GROUND_Y, -1.0], [2.0, GROUND_Y, -5.0], [-2.0, GROUND_Y, -5.0],
    [0.25, -0.5, -1.25], [0.75, -0.5, -1.25], [0.75, -0.5, -1.75], [0.25, -0.5, -1.75], // flat
    [-1.0, -1.0, -2.5], [-1.0, -1.0, -3.0], [-1.0, 0.0, -3.0], [-1.0, 0.0, -2.5], // upright
];

/// Where each vertex is in its texture. Past 1, a texture repeats.
#[rustfmt::skip]
const TEXTURE_COORDINATES: &[[f32; 2]] = &[
    [0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0],
    [0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0],
    [0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0],
];

/// A quad is two triangles, which share two of its vertices.
#[rustfmt::skip]
const INDICES: &[u32] = &[
    0, 1, 2,  0, 2, 3,
    4, 5, 6,  4, 6, 7,
    8, 9, 10,  8, 10, 11,
];

/// The light circles the point (0, 2, −2).
fn light_position(time: f32) -> Vec3 {
    vec3(2.0 * time.sin(), 2.0, -2.0 + 2.0 * time.cos())
}

/// Slides each point along its ray from the light, until it lies in the plane y = `plane_y`.
fn shadow_matrix(light: Vec3, plane_y: f32) -> Mat4 {
    // With the light at the origin, the slide is a division by y / (the plane's y). A matrix
    // cannot divide, but it can put that number into w, and the GPU divides by w.
    let mut flatten = Mat4::identity();
    flatten[(3, 1)] = -1.0 / (light.y - plane_y);
    flatten[(3, 3)] = 0.0;
    glm::translation(&light) * flatten * glm::translation(&-light)
}

struct Planar {
    program: Program,
    quads: Mesh,
    ground: Texture,
    red: Texture,
}

impl Lesson for Planar {
    type Params = Params;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let vertex_shader = shader!("planar/0-ground", "quad.vert");
        let fragment_shader = shader!("planar/0-ground", "quad.frag");
        Ok(Self {
            program: Program::new(gl, vertex_shader, fragment_shader)?,
            quads: Mesh::new(gl)
                .attribute(0, POSITIONS)
                .attribute(1, TEXTURE_COORDINATES)
                .indices(INDICES),
            ground: Texture::from_image(gl, &params.texture.image()?)?,
            red: Texture::from_image(gl, &RgbaImage::from_pixel(1, 1, Rgba([255, 0, 0, 255])))?,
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
            gl.active_texture(glow::TEXTURE1);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.red.id()));
        }
        self.program.bind();
        self.program.set("projection", frame.projection());
        self.program.set("view", frame.view());

        // Each pass paints over the one before it.
        self.draw_ground();
        self.draw_objects(shadow_matrix(light_position(frame.time), GROUND_Y));
        self.draw_objects(Mat4::identity());
    }
}

impl Planar {
    fn draw_ground(&self) {
        self.program.set("model", Mat4::identity());
        self.program.set("image", 0);
        self.quads.draw_range(glow::TRIANGLES, 0..6);
    }

    fn draw_objects(&self, transform: Mat4) {
        self.program.set("model", transform);
        self.program.set("image", 1);
        self.quads.draw_range(glow::TRIANGLES, 6..18);
    }
}

fn main() -> ExitCode {
    glkit::run::<Planar>()
}
