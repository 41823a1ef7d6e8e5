//! Pixels that many threads paint at once, and the edges among them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glkit::prelude::*;
use raytrace::Tile;
use scenes::Colour;

/// Neighbours that differ by more than this many levels of 255 are on an edge.
const EDGE_CONTRAST: u8 = 20;

/// RGBA bytes, bottom row first, as OpenGL has them. Each tile paints only its own.
#[derive(Default)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<AtomicU32>,
}

impl Picture {
    /// The same memory at another size. Fresh memory would cost every frame milliseconds.
    pub fn resized(mut self, size: Size) -> Self {
        self.pixels.resize_with(size.area(), AtomicU32::default);
        Self { width: size.width as usize, height: size.height as usize, ..self }
    }

    /// Pixels are counted from the top left corner.
    pub fn paint(&self, pixels: impl Iterator<Item = [u32; 2]>, colours: &[Colour]) {
        let (srgb, &Self { width, height, .. }, picture) = (&*SRGB, self, &self.pixels[..]);
        let lights: &[f32] = bytemuck::cast_slice(colours);
        let steps: Vec<_> = lights.iter().map(|&light| step(light)).collect();
        for ([x, y], &[red, green, blue]) in pixels.zip(steps.as_chunks().0) {
            let level = |step: u32| srgb[step as usize & STEPS];
            let rgba = u32::from_ne_bytes([level(red), level(green), level(blue), 255]);
            picture[(height - 1 - y as usize) * width + x as usize].store(rgba, Relaxed);
        }
    }

    pub fn rgba(&mut self) -> &[[u8; 4]] {
        // SAFETY: an `AtomicU32` is four plain bytes, and `&mut self` keeps all painters away.
        unsafe { std::slice::from_raw_parts(self.pixels.as_ptr().cast(), self.pixels.len()) }
    }
}

/// The pixels of a tile that stand out from a neighbour, in a [`Picture::rgba`] of this size.
pub fn edges(rgba: &[[u8; 4]], size: Size, tile: Tile) -> Vec<[u32; 2]> {
    const SIDE: usize = Tile::SIDE as usize;
    // The tile with a border of one pixel. Past the picture's edge, the last pixel repeats.
    let mut around = [[[0; 4]; SIDE + 2]; SIDE + 2];
    let [left, top] = tile.corner().map(|start| start as usize);
    let (width, height) = (size.width as usize, size.height as usize);
    for (y, copy) in (top..).zip(&mut around) {
        let row = &rgba[(height - y.clamp(1, height)) * width..][..width];
        match row.get(left.wrapping_sub(1)..left + SIDE + 1) {
            Some(inside) => copy.copy_from_slice(inside),
            None => *copy = std::array::from_fn(|x| row[(left + x).clamp(1, width) - 1]),
        }
    }

    // Whole rows are compared as plain bytes, which the compiler does many at a time.
    let mut excess = [[[0; 4]; SIDE]; SIDE];
    let bytes = |x: usize, y: usize| around[y][x..x + SIDE].as_flattened();
    for (y, excess) in excess.iter_mut().enumerate() {
        let others = [bytes(1, y), bytes(0, y + 1), bytes(2, y + 1), bytes(1, y + 2)];
        for (n, excess) in excess.as_flattened_mut().iter_mut().enumerate() {
            let contrast =
                |most: u8, other: &&[u8]| most.max(bytes(1, y + 1)[n].abs_diff(other[n]));
            *excess = others.iter().fold(0, contrast).saturating_sub(EDGE_CONTRAST);
        }
    }
    if excess == [[[0; 4]; SIDE]; SIDE] {
        return Vec::new();
    }
    let stands_out = |&[x, y]: &[u32; 2]| excess[y as usize % SIDE][x as usize % SIDE] != [0; 4];
    tile.pixels().filter(stands_out).collect()
}

/// A colour as the screen takes it.
pub fn levels(colour: Colour) -> [u8; 3] {
    colour.map(|light| SRGB[step(light) as usize]).into()
}

/// The nearest of the steps from black to white.
fn step(light: f32) -> u32 {
    // From 2²³ on, floats are whole numbers. Adding it rounds, and is many times quicker than `as`.
    const WHOLE: f32 = (1 << 23) as f32;
    let light = if light > 0.0 { light } else { 0.0 };
    (light.min(1.0) * STEPS as f32 + WHOLE).to_bits() - WHOLE.to_bits()
}

const STEPS: usize = 4095;

/// A screen's levels are not in proportion to its light: they are closer together in the dark.
static SRGB: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let light = step as f32 / STEPS as f32;
        let level = if light <= 0.003_130_8 {
            12.92 * light
        } else {
            1.055 * light.powf(1.0 / 2.4) - 0.055
        };
        (level * 255.0).round() as u8
    })
});
