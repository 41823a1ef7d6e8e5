//! The depth pass, into a texture that makes its own comparisons.

use glkit::prelude::*;
use glow::TEXTURE_2D;

pub struct ShadowMap {
    program: Program,
    texture: Texture,
    framebuffer: Framebuffer,
}

impl ShadowMap {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("stage", "lit.vert");
        let program = Program::new(gl, vertex_shader, shader!("sun/1-ortho", "depth.frag"))?;
        let texture = Texture::new(gl, Format::Depth24, (1, 1))?;
        let framebuffer = Framebuffer::new(gl, None, Some(&texture))?;
        Ok(Self { program, texture, framebuffer })
    }

    /// Binds the map on texture unit 0, and sees that it has `side` × `side` texels.
    pub fn bind(&mut self, gl: &Gl, side: u32, smooth: bool) {
        self.texture.resize((side, side));
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(TEXTURE_2D, Some(self.texture.id()));
            let set = |name, value: u32| gl.tex_parameter_i32(TEXTURE_2D, name, value as i32);
            set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
            set(glow::TEXTURE_COMPARE_FUNC, glow::LEQUAL);
            // What is blended now is four answers, and not four depths.
            let filter = if smooth { glow::LINEAR } else { glow::NEAREST };
            set(glow::TEXTURE_MIN_FILTER, filter);
            set(glow::TEXTURE_MAG_FILTER, filter);
        }
    }

    pub fn draw(&self, gl: &Gl, stage: &scene::Stage, frame: &Frame, matrix: Mat4, bias: f32) {
        let (width, height) = self.texture.size().signed();
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer.id()));
            gl.viewport(0, 0, width, height);
            // The rasteriser knows each triangle's slope, so it can add the bias as it draws.
            gl.enable(glow::POLYGON_OFFSET_FILL);
            gl.polygon_offset(bias, 16.0);
            gl.clear(glow::DEPTH_BUFFER_BIT);
            stage.draw(&self.program, matrix, frame);
            gl.disable(glow::POLYGON_OFFSET_FILL);
        }
    }
}
