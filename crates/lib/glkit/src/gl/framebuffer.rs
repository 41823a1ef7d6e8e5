use anyhow::{Result, bail};
use glow::HasContext;

use super::ledger::Line;
use super::{Gl, Texture, checks};

/// Somewhere to draw other than the screen: textures, which a later pass can read.
pub struct Framebuffer {
    gl: Gl,
    id: glow::Framebuffer,
}

impl Framebuffer {
    /// Attaches a texture for colour, a texture for depth, or both.
    #[track_caller]
    pub fn new(gl: &Gl, colour: Option<&Texture>, depth: Option<&Texture>) -> Result<Self> {
        gl.note_wrapper("Framebuffer", "`create_framebuffer`");
        let id = unsafe { gl.create_framebuffer() }?;
        let framebuffer = Self { gl: gl.clone(), id };
        let status = unsafe {
            let previous = gl.get_parameter_framebuffer(glow::FRAMEBUFFER_BINDING);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(id));
            for (slot, texture) in
                [(glow::COLOR_ATTACHMENT0, colour), (glow::DEPTH_ATTACHMENT, depth)]
            {
                let texture = texture.map(Texture::id);
                gl.framebuffer_texture_2d(glow::FRAMEBUFFER, slot, glow::TEXTURE_2D, texture, 0);
            }
            // OpenGL 3.3 has to be told that there is no colour to draw.
            if colour.is_none() {
                gl.draw_buffers(&[glow::NONE]);
                gl.read_buffer(glow::NONE);
            }
            let status = checks::check_framebuffer(gl);
            gl.bind_framebuffer(glow::FRAMEBUFFER, previous);
            status
        };
        match status {
            Ok(()) => Ok(framebuffer),
            Err(fault) => {
                bail!("{}: {fault}. Here colour comes first, and then depth", Line::here())
            }
        }
    }

    /// The framebuffer's name in GL calls.
    pub fn id(&self) -> glow::Framebuffer {
        self.id
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        unsafe { self.gl.raw().delete_framebuffer(self.id) }
    }
}
