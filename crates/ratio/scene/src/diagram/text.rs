//! Labels in the frame itself, so that screenshots and web pages have them too.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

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
    overlay: Overlay,
    /// By text and height.
    labels: RefCell<HashMap<(String, u32), Texture>>,
}

impl Lettering {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            overlay: Overlay::new(gl, shader!("ratio/scene", "text.frag"))?,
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

    fn rasterise(&self, text: &str, height: u32) -> Result<Texture> {
        let mut cover = lettering::line(text, height);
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
