//! A line of text in a bottom corner, so that a screenshot says what it shows.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use glkit::prelude::*;
use glow::{ONE, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ZERO};

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

pub struct Caption {
    font: FontRef<'static>,
    program: Program,
    square: Mesh,
    ink: Texture,
}

impl Caption {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("map/6-compare", "rectangle.vert");
        Ok(Self {
            font: FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)?,
            program: Program::new(gl, vertex_shader, shader!("map/6-compare", "caption.frag"))?,
            square: crate::split::square(gl),
            ink: Texture::new(gl, Format::R8, (1, 1))?,
        })
    }

    pub fn draw(&mut self, gl: &Gl, frame: &Frame, side: Side, text: &str) {
        let screen = vec2(frame.size.width as f32, frame.size.height as f32);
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
        let font = self.font.as_scaled(line);
        let mut pen = point(0.8 * line, (0.35 * line + font.ascent()).round());
        let mut outlines = Vec::new();
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            outlines.extend(font.outline_glyph(id.with_scale_and_position(line, pen)));
            pen.x += font.h_advance(id);
        }
        let size = vec2(pen.x + 0.8 * line, 1.7 * line).map(f32::ceil);
        let mut ink = image::GrayImage::new(size.x as u32, size.y as u32);
        for outline in outlines {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                if let Some(pixel) =
                    ink.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y)
                {
                    pixel[0] = pixel[0].saturating_add((255.0 * coverage) as u8);
                }
            });
        }
        self.ink.upload(ink.dimensions(), &ink);
        size
    }
}
