//! The floor's texture.

use glkit::prelude::*;

const SIDE: u32 = 512;
/// A plank's length, in plank widths. The pattern repeats after two of these.
const LENGTH: i32 = 4;

/// Pale oak laid in a herringbone, which repeats without a seam.
pub fn parquet() -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        // The planks lie along the diagonals, in a grid of squares one plank wide.
        let scale = 2.0 * LENGTH as f32 / SIDE as f32;
        let (u, v) = ((x + y) as f32 * scale, (SIDE + y - x) as f32 * scale);
        let (column, row) = (u as i32, v as i32);
        let place = (column - row).rem_euclid(2 * LENGTH);
        let (plank, along, across, sheen) = match place < LENGTH {
            true => (row, place as f32 + u.fract(), v.fract(), 1.0),
            false => (column, (2 * LENGTH - 1 - place) as f32 + v.fract(), u.fract(), 0.94),
        };
        // The golden ratio deals out tones that look random.
        let tone = ((plank % (2 * LENGTH)) as f32 * 0.618 + sheen * 5.0).fract();
        let grain = (17.0 * across + 1.5 * (1.3 * along + 40.0 * tone).sin()).sin();
        let edge = across.min(1.0 - across).min(along).min(LENGTH as f32 - along);
        let joint = 0.72 + 0.28 * (edge / 0.055).min(1.0);

        let shade = sheen * joint * (0.985 + 0.015 * grain);
        let channel = |pale: f32, dark: f32| ((pale + (dark - pale) * tone) * shade) as u8;
        Rgba([channel(252.0, 240.0), channel(226.0, 203.0), channel(184.0, 152.0), 255])
    })
}
