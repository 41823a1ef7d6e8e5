//! The depth pass: a picture taken from the light, of how far away things are.

use glkit::prelude::*;
use glow::{FRAMEBUFFER, TEXTURE_2D};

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
    gl: Gl,
    program: Program,
    texture: glow::Texture,
    framebuffer: glow::Framebuffer,
    side: u32,
}

impl ShadowMap {
    pub fn new(gl: &Gl, side: u32) -> Result<Self> {
        let vertex_shader = shader!("map/1-depth", "depth.vert");
        let fragment_shader = shader!("map/1-depth", "depth.frag");
        let program = Program::new(gl, vertex_shader, fragment_shader)?;
        unsafe {
            let texture = gl.create_texture()?;
            gl.bind_texture(TEXTURE_2D, Some(texture));
            make_room(gl, side);
            let set = |name, value: u32| gl.tex_parameter_i32(TEXTURE_2D, name, value as i32);
            // Halfway between two depths there is no surface, so they are not to be blended.
            set(glow::TEXTURE_MIN_FILTER, glow::NEAREST);
            set(glow::TEXTURE_MAG_FILTER, glow::NEAREST);
            set(glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE);
            set(glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE);

            let framebuffer = gl.create_framebuffer()?;
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            let attachment = glow::DEPTH_ATTACHMENT;
            gl.framebuffer_texture_2d(FRAMEBUFFER, attachment, TEXTURE_2D, Some(texture), 0);
            // OpenGL 3.3 has to be told that there is no colour to draw or to read.
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
            let status = gl.check_framebuffer_status(FRAMEBUFFER);
            if status != glow::FRAMEBUFFER_COMPLETE {
                bail!("the shadow map's framebuffer is incomplete: its status is {status:#x}");
            }
            Ok(Self { gl: gl.clone(), program, texture, framebuffer, side })
        }
    }

    /// Draws the map, `side` texels each way, and leaves it on texture unit 0.
    pub fn draw(&mut self, gl: &Gl, stage: &scene::Stage, time: f32, side: u32) {
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(TEXTURE_2D, Some(self.texture));
            if side != self.side {
                make_room(gl, side);
                self.side = side;
            }
            gl.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer));
            // The viewport does not follow the framebuffer. It says which pixels clip space covers.
            gl.viewport(0, 0, side as i32, side as i32);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
        self.program.set("light_matrix", light_matrix(scene::light_position(time)));
        stage.draw(&self.program, time);
    }
}

/// Gives the texture that is bound `side` × `side` depths, of 24 bits each.
fn make_room(gl: &Gl, side: u32) {
    let (side, nothing) = (side as i32, glow::PixelUnpackData::Slice(None));
    let (stored, given) = (glow::DEPTH_COMPONENT24 as i32, glow::DEPTH_COMPONENT);
    let number = glow::UNSIGNED_INT;
    unsafe { gl.tex_image_2d(TEXTURE_2D, 0, stored, side, side, 0, given, number, nothing) }
}

impl Drop for ShadowMap {
    fn drop(&mut self) {
        unsafe {
            self.gl.delete_framebuffer(self.framebuffer);
            self.gl.delete_texture(self.texture);
        }
    }
}
