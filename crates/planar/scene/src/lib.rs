//! What the planar steps use and do not teach.

use glkit::prelude::*;

/// At the origin, looking down −z. The mouse orbits the point above the ground's centre.
pub const CAMERA: Camera =
    Camera { target: Vec3::new(0.0, 0.0, -3.0), fov: 90.0, ..Camera::DEFAULT };

/// A tiled floor with a compass rose, which points away from the camera.
pub const GROUND_IMAGE: Source = glkit::asset!("ground.png");

/// A turning trefoil knot, whose strands cross from wherever it is seen.
pub struct Knot {
    gl: Gl,
    mesh: Mesh,
    texture: Texture,
    model: Mat4,
}

impl Knot {
    const CENTRE: Vec3 = Vec3::new(0.0, 0.3, -2.1);
    const SCALE: f32 = 0.6;

    pub fn new(gl: &Gl) -> Result<Self> {
        let knot = meshes::knot(200, 16);
        // This worksheet has no lighting, so the texture stands in for it: u runs round the knot
        // and picks a hue, and v follows how far the surface faces up and picks a brightness.
        let in_texture = |(position, normal): (&Vec3, &Vec3)| {
            vec2(0.5 + 0.4 * position.normalize().x, 0.5 + 0.48 * normal.y)
        };
        let uvs: Vec<_> = knot.positions.iter().zip(&knot.normals).map(in_texture).collect();
        let mesh = Mesh::new(gl)
            .attribute(0, &knot.positions)
            .attribute(1, &uvs)
            .indices(knot.triangles.as_flattened());
        let texture = Texture::from_image(gl, &glaze())?;
        Ok(Self { gl: gl.clone(), mesh, texture, model: Mat4::identity() })
    }

    /// Poses the knot for a time. It turns against the light, once to each of the light's laps.
    pub fn turn_to(&mut self, time: f32) {
        let turn = glm::rotation(-time, &Vec3::y());
        let lean = glm::rotation(-0.6, &Vec3::x());
        let scale = glm::scaling(&Vec3::repeat(Self::SCALE));
        self.model = glm::translation(&Self::CENTRE) * turn * lean * scale;
    }

    /// Draws the knot as the quads are drawn, moved by `transform` once it is in the world. This
    /// sets the uniforms `model` and `image`, and uses texture unit 2.
    #[track_caller]
    pub fn draw(&self, program: &Program, transform: Mat4) {
        unsafe {
            self.gl.active_texture(glow::TEXTURE2);
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.texture.id()));
        }
        program.set("model", transform * self.model);
        program.set("image", 2);
        self.mesh.draw(glow::TRIANGLES);
    }
}

/// Blue to green from left to right, and bright to dark from top to bottom.
fn glaze() -> RgbaImage {
    RgbaImage::from_fn(64, 64, |x, y| {
        let (across, up) = (x as f32 / 63.0, 1.0 - y as f32 / 63.0);
        let hue = glm::lerp(&vec3(40.0, 110.0, 220.0), &vec3(20.0, 185.0, 165.0), across);
        let colour = (hue * (0.3 + 0.75 * up)).add_scalar(110.0 * up.powi(8));
        Rgba([colour.x as u8, colour.y as u8, colour.z as u8, 255])
    })
}
