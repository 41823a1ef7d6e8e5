//! The depth pass, into a texture that makes its own comparisons.

use glkit::prelude::*;
use glow::{DEPTH_ATTACHMENT, FRAMEBUFFER, TEXTURE_2D_ARRAY};

pub struct ShadowMap {
    gl: Gl,
    program: Program,
    texture: glow::Texture,
    framebuffer: glow::Framebuffer,
    side: i32,
}

impl ShadowMap {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("stage", "lit.vert");
        let program = Program::new(gl, vertex_shader, shader!("sun/1-ortho", "depth.frag"))?;
        unsafe {
            let (texture, framebuffer) = (gl.create_texture()?, gl.create_framebuffer()?);
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
            Ok(Self { gl: gl.clone(), program, texture, framebuffer, side: 0 })
        }
    }

    /// Binds the map on texture unit 0, and sees that it has four layers of `side` × `side` texels.
    pub fn bind(&mut self, gl: &Gl, side: u32, smooth: bool) {
        let (target, side) = (TEXTURE_2D_ARRAY, side as i32);
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(target, Some(self.texture));
            if side != self.side {
                let (stored, given) = (glow::DEPTH_COMPONENT24 as i32, glow::DEPTH_COMPONENT);
                let (number, nothing) = (glow::UNSIGNED_INT, glow::PixelUnpackData::Slice(None));
                gl.tex_image_3d(target, 0, stored, side, side, 4, 0, given, number, nothing);
                self.side = side;
            }
            let set = |name, value: u32| gl.tex_parameter_i32(target, name, value as i32);
            set(glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE);
            set(glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE);
            set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
            set(glow::TEXTURE_COMPARE_FUNC, glow::LEQUAL);
            // What is blended now is four answers, and not four depths.
            let filter = if smooth { glow::LINEAR } else { glow::NEAREST };
            set(glow::TEXTURE_MIN_FILTER, filter);
            set(glow::TEXTURE_MAG_FILTER, filter);
        }
    }

    pub fn draw(&self, gl: &Gl, stage: &scene::Stage, frame: &Frame, matrices: &[Mat4], bias: f32) {
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, self.side, self.side);
            // The rasteriser knows each triangle's slope, so it can add the bias as it draws.
            gl.enable(glow::POLYGON_OFFSET_FILL);
            gl.polygon_offset(bias, 16.0);
            for (layer, &matrix) in (0..).zip(matrices) {
                gl.framebuffer_texture_layer(
                    FRAMEBUFFER,
                    DEPTH_ATTACHMENT,
                    Some(self.texture),
                    0,
                    layer,
                );
                gl.clear(glow::DEPTH_BUFFER_BIT);
                stage.draw(&self.program, matrix, frame);
            }
            gl.disable(glow::POLYGON_OFFSET_FILL);
        }
    }
}

impl Drop for ShadowMap {
    fn drop(&mut self) {
        unsafe {
            self.gl.delete_framebuffer(self.framebuffer);
            self.gl.delete_texture(self.texture);
        }
    }
}
