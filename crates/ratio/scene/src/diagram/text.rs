//! Labels in the frame itself, so that screenshots and web pages have them too.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use glkit::prelude::*;

use crate::pen::Overlay;

/// Dragging makes new labels without end. Past this many, the old ones are let go.
const MOST_LABELS: usize = 200;

/// Which part of a label is put at the place given, as a share of its width.
#[derive(Clone, Copy)]
pub struct Anchor(pub f32);

impl Anchor {
    pub const MIDDLE: Self = Self(0.5);

    /// For a label to the right of its place (`side` is 1), or to the left (−1).
    pub fn beside(side: f32) -> Self {
        Self(0.5 - 0.5 * side)
    }
}

pub struct Lettering {
    gl: Gl,
    font: FontRef<'static>,
    overlay: Overlay,
    /// By text and height.
    labels: RefCell<HashMap<(String, u32), Texture>>,
}

impl Lettering {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            font: FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)?,
            overlay: Overlay::new(gl, shader!("text.frag"))?,
            labels: RefCell::default(),
        })
    }

    /// `place` and `height` are in pixels.
    pub fn write(
        &self,
        frame: &Frame,
        text: &str,
        place: Vec2,
        anchor: Anchor,
        height: f32,
        ink: Vec3,
    ) {
        let mut labels = self.labels.borrow_mut();
        if labels.len() > MOST_LABELS {
            labels.clear();
        }
        let height = height.ceil() as u32;
        let label = match labels.entry((text.into(), height)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => match self.rasterise(text, height) {
                Ok(label) => new.insert(label),
                Err(error) => return self.gl.report(format!("{error:#}")),
            },
        };
        let size = vec2(label.size().width as f32, label.size().height as f32);
        let origin = glm::round(&(place - vec2(anchor.0 * size.x, 0.5 * size.y)));
        let corners = [vec2(0.0, 0.0), vec2(size.x, 0.0), size, vec2(0.0, size.y)];
        self.overlay.draw(frame, corners.map(|corner| origin + corner), |program| {
            unsafe {
                self.gl.active_texture(glow::TEXTURE0);
                self.gl.bind_texture(glow::TEXTURE_2D, Some(label.id()));
            }
            program.set("origin", origin);
            program.set("ink", ink);
        });
    }

    /// How much of each pixel the letters cover, with a margin of one pixel.
    fn rasterise(&self, text: &str, height: u32) -> Result<Texture> {
        let font = self.font.as_scaled(height as f32);
        // The font is a light one. Each letter is struck twice, this far apart, to give it body.
        let weight = height as f32 / 32.0;
        let mut caret = point(1.0, 1.0 + font.ascent().round());
        let mut outlines = Vec::new();
        for letter in text.chars().map(|letter| font.glyph_id(letter)) {
            let strikes = [caret, caret + point(weight, -weight / 2.0)];
            let glyphs = strikes.map(|at| letter.with_scale_and_position(font.scale, at));
            outlines.extend(glyphs.into_iter().filter_map(|glyph| font.outline_glyph(glyph)));
            caret.x += font.h_advance(letter) + weight / 2.0;
        }

        let mut cover = image::GrayImage::new(caret.x.ceil() as u32 + 1, height + 2);
        for outline in outlines {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                if let Some(pixel) =
                    cover.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y)
                {
                    pixel[0] += (f32::from(255 - pixel[0]) * share.min(1.0)) as u8;
                }
            });
        }
        image::imageops::flip_vertical_in_place(&mut cover);
        let mut texture = Texture::new(&self.gl, Format::R8, cover.dimensions())?;
        texture.upload(cover.dimensions(), cover.as_raw());
        Ok(texture)
    }
}

/// A number as it is written on a board: at most three decimals, and a true minus sign.
pub fn number(value: f32) -> String {
    // The nudge makes 0.3125 round the same way, whichever sum led to it. Adding 0 turns −0 into 0.
    let rounded = (value * 1000.0 + 0.01_f32.copysign(value)).round() / 1000.0 + 0.0;
    let text = if rounded.abs() < 1e6 { format!("{rounded}") } else { format!("{value:.2e}") };
    text.replace('-', "−")
}
