//! The depth pass: a picture taken from the light, of how far away things are.

use glkit::prelude::*;

/// The light's view, in degrees and in distances. It is as tight as will hold every shadow, since
/// a wider one spreads the same texels more thinly.
pub const FOV: f32 = 50.0;
pub const NEAR: f32 = 6.0;
pub const FAR: f32 = 19.0;
/// The point that the light looks at.
pub const TARGET: Vec3 = Vec3::new(0.0, 1.0, 0.0);

/// From the world to the light's clip space: a camera like any other.
pub fn light_matrix(light: Vec3) -> Mat4 {
    let view = glm::look_at(&light, &TARGET, &Vec3::y());
    glm::perspective(1.0, FOV.to_radians(), NEAR, FAR) * view
}

pub struct ShadowMap {
    program: Program,
    texture: Texture,
    framebuffer: Framebuffer,
}

impl ShadowMap {
    pub fn new(gl: &Gl, side: u32) -> Result<Self> {
        let vertex_shader = shader!("map/1-depth", "depth.vert");
        let fragment_shader = shader!("map/1-depth", "depth.frag");
        let texture = Texture::new(gl, Format::Depth24, (side, side))?;
        Ok(Self {
            program: Program::new(gl, vertex_shader, fragment_shader)?,
            framebuffer: Framebuffer::new(gl, None, Some(&texture))?,
            texture,
        })
    }

    /// Draws the map, `side` texels each way, and leaves it on texture unit 0.
    pub fn draw(&mut self, gl: &Gl, stage: &scene::Stage, time: f32, side: u32) {
        self.texture.resize((side, side));
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer.id()));
            // The viewport does not follow the framebuffer. It says which pixels clip space covers.
            gl.viewport(0, 0, side as i32, side as i32);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
        self.program.set("light_matrix", light_matrix(scene::light_position(time)));
        stage.draw(&self.program, time);
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture.id()));
        }
    }
}
