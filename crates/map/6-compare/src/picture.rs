//! A picture drawn off the screen, timed, and read back to be compared.

use std::time::Duration;

use glkit::Instant;
use glkit::prelude::*;
use rayon::prelude::*;

/// A pixel is wrong when a channel is off by more than this, out of 255.
pub const TOLERANCE: u8 = 12;

pub struct Picture {
    pub colour: Texture,
    depth: Texture,
    framebuffer: Framebuffer,
    /// RGBA; empty until the picture is painted.
    pixels: Vec<u8>,
    /// How long the whole picture took, shadows and shading.
    pub cost: Duration,
}

impl Picture {
    pub fn new(gl: &Gl) -> Result<Self> {
        let colour = Texture::new(gl, Format::Rgba8, (1, 1))?;
        let depth = Texture::new(gl, Format::Depth24, (1, 1))?;
        let framebuffer = Framebuffer::new(gl, Some(&colour), Some(&depth))?;
        Ok(Self { colour, depth, framebuffer, pixels: Vec::new(), cost: Duration::ZERO })
    }

    pub fn is_blank(&self) -> bool {
        self.pixels.is_empty()
    }

    pub fn discard(&mut self) {
        self.pixels.clear();
    }

    /// Has `draw` fill the picture. It must leave the picture's framebuffer bound.
    pub fn paint(
        &mut self,
        gl: &Gl,
        frame: &Frame,
        size: Size,
        mut draw: impl FnMut(&Framebuffer),
    ) {
        self.colour.resize(size);
        self.depth.resize(size);
        // A driver finishes compiling a shader when it is first used, which is no part of the cost.
        if frame.interactive && self.cost.is_zero() {
            draw(&self.framebuffer);
        }
        // GL calls only queue their work, so the clock has to wait for the GPU at both ends.
        gl.finish_drawing();
        let start = Instant::now();
        draw(&self.framebuffer);
        gl.finish_drawing();
        self.cost = start.elapsed();

        let (width, height) = size.signed();
        self.pixels.resize(size.area() * 4, 0);
        let pixels = glow::PixelPackData::Slice(Some(&mut self.pixels));
        unsafe { gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels) };
    }

    /// The share of pixels that are not those of `other`, within the [`TOLERANCE`].
    pub fn share_unlike(&self, other: &Self) -> f32 {
        let [ours, theirs] = [self, other].map(|picture| picture.pixels.as_chunks::<4>().0);
        let unlike = |(a, b): &(&[u8; 4], &[u8; 4])| {
            a != b && (0..3).any(|channel| a[channel].abs_diff(b[channel]) > TOLERANCE)
        };
        ours.par_iter().zip(theirs).filter(unlike).count() as f32 / ours.len() as f32
    }
}
