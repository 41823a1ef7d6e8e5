//! A PNG whose grey levels are heights.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use png::{BitDepth, Decoder, Transformations};

use crate::{Heightmap, MAX_CELLS_A_BYTE, reserve};

const DAMAGED: &str = "the PNG is damaged or cut short";

pub fn decode(bytes: &[u8]) -> Result<Heightmap> {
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
        BitDepth::Sixteen => read(pixels.as_chunks().0, channels, u16::from_be_bytes, &mut heights),
        _ => read(&pixels, channels, u16::from, &mut heights),
    }?;
    ensure!(heights.len() == columns * rows, DAMAGED);
    Heightmap::new(heights, columns, None)
}

fn read<Sample: Copy>(
    samples: &[Sample],
    channels: usize,
    level: impl Fn(Sample) -> u16,
    heights: &mut Vec<f32>,
) -> Result<()> {
    let has_alpha = channels.is_multiple_of(2);
    for pixel in samples.chunks_exact(channels) {
        let (colour, alpha) = pixel.split_at(channels - usize::from(has_alpha));
        if alpha.iter().any(|&alpha| level(alpha) == 0) {
            heights.push(f32::NAN);
            continue;
        }
        let grey = level(colour[0]);
        ensure!(
            colour.iter().all(|&channel| level(channel) == grey),
            "the PNG is in colour, so its heights are unclear; save it in shades of grey"
        );
        heights.push(grey.into());
    }
    Ok(())
}
