//! A PNG whose grey levels are heights.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use png::{BitDepth, Decoder, Transformations};

use crate::limits::{MAX_CELLS_A_BYTE, reserve};
use crate::survey::{Samples, Survey};

const DAMAGED: &str = "the PNG is damaged or cut short";

/// Painting programs and lossy compression leave greys a little tinted: by up to this many levels
/// of 255. In a map that is meant to be in colour, the channels are much further apart.
const MOST_TINT: u16 = 8;

pub fn decode(bytes: &[u8]) -> Result<Samples> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().context(DAMAGED)?;
    let (columns, rows) = (reader.info().width as usize, reader.info().height as usize);
    let mut heights = reserve(columns, rows)?;
    ensure!(
        columns * rows / MAX_CELLS_A_BYTE <= bytes.len(),
        "{DAMAGED}: it is too small to hold {columns} × {rows} cells"
    );

    let mut pixels = vec![0; reader.output_buffer_size().context(DAMAGED)?];
    let frame = reader.next_frame(&mut pixels).context(DAMAGED)?;
    let channels = frame.color_type.samples();
    match frame.bit_depth {
        BitDepth::Sixteen => {
            read(pixels.as_chunks().0, channels, u16::from_be_bytes, MOST_TINT * 257, &mut heights)
        }
        _ => read(&pixels, channels, u16::from, MOST_TINT, &mut heights),
    }?;
    ensure!(heights.len() == columns * rows, DAMAGED);
    Ok(Samples { values: heights, columns, survey: Survey::default() })
}

fn read<Sample: Copy>(
    samples: &[Sample],
    channels: usize,
    level: impl Fn(Sample) -> u16,
    most_tint: u16,
    heights: &mut Vec<f32>,
) -> Result<()> {
    let has_alpha = channels.is_multiple_of(2);
    for pixel in samples.chunks_exact(channels) {
        let (colour, alpha) = pixel.split_at(channels - usize::from(has_alpha));
        if alpha.iter().any(|&alpha| level(alpha) == 0) {
            heights.push(f32::NAN);
            continue;
        }
        let mut levels = [0, colour.len() / 2, colour.len() - 1].map(|at| level(colour[at]));
        levels.sort_unstable();
        let [least, grey, most] = levels;
        ensure!(
            most - least <= most_tint,
            "the PNG is in colour, so its heights are unclear; save it in shades of grey"
        );
        heights.push(grey.into());
    }
    Ok(())
}
