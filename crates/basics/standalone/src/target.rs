//! Somewhere to draw other than the screen.

use glow::{Context, FRAMEBUFFER, HasContext, TEXTURE_2D};

use crate::Result;

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 200;

/// What is drawn into the framebuffer can then be read from the texture.
pub struct Target {
    pub framebuffer: glow::Framebuffer,
    pub texture: glow::Texture,
}

impl Target {
    pub fn new(gl: &Context) -> Result<Self> {
        unsafe {
            let texture = gl.create_texture()?;
            gl.bind_texture(TEXTURE_2D, Some(texture));
            let room_only = glow::PixelUnpackData::Slice(None);
            let (stored, given, number) = (glow::RGBA8 as i32, glow::RGBA, glow::UNSIGNED_BYTE);
            gl.tex_image_2d(TEXTURE_2D, 0, stored, WIDTH, HEIGHT, 0, given, number, room_only);

            let set = |name, value: u32| gl.tex_parameter_i32(TEXTURE_2D, name, value as i32);
            // The filter that a texture begins with needs mipmaps, and this one has none.
            set(glow::TEXTURE_MIN_FILTER, glow::LINEAR);
            set(glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE);
            set(glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE);

            let framebuffer = gl.create_framebuffer()?;
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            let attachment = glow::COLOR_ATTACHMENT0;
            gl.framebuffer_texture_2d(FRAMEBUFFER, attachment, TEXTURE_2D, Some(texture), 0);
            let status = gl.check_framebuffer_status(FRAMEBUFFER);
            if status != glow::FRAMEBUFFER_COMPLETE {
                return Err(
                    format!("the framebuffer is incomplete: its status is {status:#x}").into()
                );
            }
            Ok(Self { framebuffer, texture })
        }
    }

    pub fn delete(&self, gl: &Context) {
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            gl.delete_texture(self.texture);
        }
    }
}
