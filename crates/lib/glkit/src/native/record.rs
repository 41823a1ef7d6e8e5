//! `--record`: a looping GIF.

use std::path::Path;

use anyhow::{Context, Result};
use color_quant::NeuQuant;
use image::RgbaImage;

use super::Progress;
use crate::player::Player;

/// A GIF counts time in hundredths of a second.
const DELAY: u16 = 4;
/// The last of the 256 colours stands for "as in the frame before", which keeps the file small.
const UNCHANGED: u8 = 255;
/// How many frames, spread over the animation, have a say in the palette.
const SAMPLE_FRAMES: u32 = 6;
/// About how many of their pixels are enough to learn it from.
const SAMPLE_PIXELS: usize = 100_000;

pub fn gif(player: &mut Player, path: &Path, frames: u32) -> Result<()> {
    let size = player.screen.size();
    let side =
        |pixels| u16::try_from(pixels).context("--size: a GIF has at most 65535 pixels a side");
    let (width, height) = (side(size.width)?, side(size.height)?);
    let start = player.time;
    let mut render = |number: u32| {
        player.time = start + (number * u32::from(DELAY)) as f32 / 100.0;
        player.still(0);
        player.screen.read()
    };

    files::write_slowly(path, |file| {
        let samples = (0..frames).step_by(frames.div_ceil(SAMPLE_FRAMES) as usize);
        let mut palette = Palette::learn(samples.map(&mut render));
        let mut encoder = gif::Encoder::new(file, width, height, &palette.colours.color_map_rgb())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;

        let progress = Progress::new("Recording", frames.into());
        let mut shown = vec![UNCHANGED; size.area()];
        for number in 0..frames {
            let picture = render(number);
            let changes = picture.pixels().zip(&mut shown).map(|(pixel, shown)| {
                let index = palette.index_of(pixel.0);
                if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
            });
            let changes: Vec<_> = changes.collect();
            let frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
            encoder.write_frame(&gif::Frame {
                delay: DELAY,
                dispose: gif::DisposalMethod::Keep,
                ..frame
            })?;
            progress.advance();
        }
        encoder.into_inner()?;
        Ok(())
    })
}

/// One palette for the whole animation, so that what stands still does not flicker.
struct Palette {
    colours: NeuQuant,
    /// The nearest colour to each of 64³, looked up when first needed.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    fn learn(frames: impl Iterator<Item = RgbaImage>) -> Self {
        let mut pixels = Vec::new();
        for frame in frames {
            let stride = (frame.len() / 4 * SAMPLE_FRAMES as usize / SAMPLE_PIXELS) | 1;
            pixels.extend(frame.pixels().step_by(stride).flat_map(|it| [it[0], it[1], it[2], 255]));
        }
        // The quantiser needs many pixels to settle, even from a tiny picture.
        let pixels = pixels.repeat((SAMPLE_PIXELS * 4 / pixels.len()).max(1));
        Self { colours: NeuQuant::new(1, UNCHANGED.into(), &pixels), nearest: vec![None; 1 << 18] }
    }

    fn index_of(&mut self, [red, green, blue, _]: [u8; 4]) -> u8 {
        let key =
            [red, green, blue].iter().fold(0, |key, level| key << 6 | usize::from(level >> 2));
        *self.nearest[key]
            .get_or_insert_with(|| self.colours.index_of(&[red, green, blue, 255]) as u8)
    }
}
