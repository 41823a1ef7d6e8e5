//! A line of text in a bottom corner, so that a screenshot says what it shows.

use glkit::prelude::*;
use glow::{ONE, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ZERO};

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

pub struct Caption {
    program: Program,
    square: Mesh,
    ink: Texture,
}

impl Caption {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("map/6-compare", "rectangle.vert");
        Ok(Self {
            program: Program::new(gl, vertex_shader, shader!("map/6-compare", "caption.frag"))?,
            square: crate::split::square(gl),
            ink: Texture::new(gl, Format::R8, (1, 1))?,
        })
    }

    pub fn draw(&mut self, gl: &Gl, frame: &Frame, side: Side, text: &str) {
        let screen = frame.extent();
        let line = (screen.x / 38.0).min(screen.y / 22.0).ceil();
        let size = self.write(text, line);
        let margin = (0.7 * line).round();
        let x = match side {
            Side::Left => margin,
            Side::Right => screen.x - margin - size.x,
        };
        self.program.set("screen", screen);
        self.program.set("corner", vec2(x, margin));
        self.program.set("size", size);
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.ink.id()));
            gl.enable(glow::BLEND);
            gl.blend_func_separate(SRC_ALPHA, ONE_MINUS_SRC_ALPHA, ZERO, ONE);
        }
        self.square.draw(glow::TRIANGLE_STRIP);
        unsafe { gl.disable(glow::BLEND) };
    }

    /// Fills the texture with `text`, `line` pixels high, and some room round it. Returns its size.
    fn write(&mut self, text: &str, line: f32) -> Vec2 {
        let letters = lettering::line(text, line as u32);
        let room = (vec2(0.75, 0.3) * line).map(|pixels| pixels as u32);
        let mut ink =
            image::GrayImage::new(letters.width() + 2 * room.x, letters.height() + 2 * room.y);
        image::imageops::replace(&mut ink, &letters, room.x.into(), room.y.into());
        self.ink.upload(ink.dimensions(), &ink);
        vec2(ink.width() as f32, ink.height() as f32)
    }
}
