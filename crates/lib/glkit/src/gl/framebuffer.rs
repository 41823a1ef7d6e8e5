use std::ops::Deref;
use std::panic::Location;

use anyhow::{Error, Result, bail};
use glow::HasContext;

use super::{Gl, Texture};

/// Somewhere to draw other than the screen: textures, which a later pass can read.
pub struct Framebuffer {
    gl: Gl,
    id: glow::Framebuffer,
}

impl Framebuffer {
    /// Attaches a texture for colour, a texture for depth, or both.
    #[track_caller]
    pub fn new(watched: &Gl, colour: Option<&Texture>, depth: Option<&Texture>) -> Result<Self> {
        watched.note_wrapper("Framebuffer", "`create_framebuffer`");
        let gl = watched.deref();
        let id = unsafe { gl.create_framebuffer() }.map_err(Error::msg)?;
        let framebuffer = Self { gl: watched.clone(), id };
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
            let status = gl.check_framebuffer_status(glow::FRAMEBUFFER);
            gl.bind_framebuffer(glow::FRAMEBUFFER, previous);
            status
        };
        let cause = match status {
            glow::FRAMEBUFFER_COMPLETE => return Ok(framebuffer),
            glow::FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT => "it has no texture to draw into",
            glow::FRAMEBUFFER_INCOMPLETE_ATTACHMENT => {
                "a texture is empty, or in the wrong place: colour comes first, and depth needs \
                 `Format::Depth24`"
            }
            _ => "this driver cannot draw into these textures together; give them one size",
        };
        let caller = Location::caller();
        bail!("{}:{}: the framebuffer is incomplete: {cause}", caller.file(), caller.line())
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
