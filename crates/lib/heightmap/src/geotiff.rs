//! The samples in a GeoTIFF, read a strip or a tile at a time.

use std::io::Cursor;

use anyhow::{Result, anyhow, bail, ensure};
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{SampleFormat, Tag};
use tiff::{ColorType, TiffError};

use crate::geokeys::{self, Tiff};
use crate::limits::{MAX_CELLS_A_BYTE, MAX_SIDE, reserve};
use crate::survey::{MASKED, Samples, Survey};

const DAMAGED: &str = "the TIFF is damaged or cut short";
const CONVERT: &str = "convert it with `gdal_translate -b 1 -ot Float32 -co PHOTOMETRIC=MINISBLACK -co COMPRESS=DEFLATE IN OUT.tif`";

pub fn decode(bytes: &[u8]) -> Result<Samples> {
    read(bytes).map_err(|error| match error.downcast_ref() {
        Some(TiffError::UnsupportedError(what)) => {
            anyhow!("this kind of TIFF cannot be read ({what}); {CONVERT}")
        }
        Some(cause) => anyhow!("{DAMAGED}: {cause}"),
        None => error,
    })
}

fn read(bytes: &[u8]) -> Result<Samples> {
    let mut tiff = Decoder::new(Cursor::new(bytes))?;
    let (columns, rows) = tiff.dimensions()?;
    let (columns, rows) = (columns as usize, rows as usize);
    let mut values = reserve(columns, rows)?;
    let layout = Layout::read(&mut tiff)?;
    let survey = Survey { signed: layout.signed, ..geokeys::read(&mut tiff)? };
    let chunks = Chunks::read(&mut tiff, columns, rows, layout.planes, bytes.len())?;
    refuse_mask(&mut tiff)?;

    // One strip may be the whole map, whose size has a limit of our own.
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = usize::MAX;
    limits.decoding_buffer_size = bytes.len().saturating_mul(MAX_CELLS_A_BYTE * 16);
    let mut tiff = tiff.with_limits(limits);

    let (bands, row_length) = (layout.interleaved, chunks.columns * layout.interleaved);
    let a_plane = chunks.sizes.len() / layout.planes;
    for (index, &size) in chunks.sizes.iter().enumerate() {
        let (is_alpha, place) = (index >= a_plane, index % a_plane);
        let left = place % chunks.across * chunks.columns;
        let top = place / chunks.across * chunks.rows;
        values.resize(values.len().max((top + chunks.rows).min(rows) * columns), f32::NAN);
        // A sparse file leaves out the chunks that have no data.
        if size == 0 {
            continue;
        }
        // With its padding, a tile is unpacked in one go. Row by row, `tiff` 0.11 takes a pause in
        // sound LZW for its end.
        let mut samples = DecodingResult::U8(Vec::new());
        tiff.read_chunk_to_buffer(&mut samples, index as u32, row_length * layout.bytes)?;
        let samples = to_f32(samples, layout.white_is_zero);
        let map_rows = values[top * columns..].chunks_mut(columns);
        for (from, to) in samples.chunks(row_length).zip(map_rows) {
            for (cell, value) in from.chunks_exact(bands).zip(&mut to[left..]) {
                *value = match *cell {
                    [0.0] if is_alpha => f32::NAN,
                    [_] if is_alpha => *value,
                    [_, 0.0] => f32::NAN,
                    _ => cell[0],
                };
            }
        }
    }
    Ok(Samples { values, columns, survey })
}

/// How the samples are stored. A second band is alpha, which is 0 where there is no data.
struct Layout {
    /// In one sample.
    bytes: usize,
    signed: bool,
    /// How many bands take turns within a chunk, and how many have chunks of their own.
    interleaved: usize,
    planes: usize,
    white_is_zero: bool,
}

impl Layout {
    fn read(tiff: &mut Tiff) -> Result<Self> {
        let colours = tiff.colortype()?;
        let mut first = |tag| -> Result<Option<u16>> {
            Ok(tiff.find_tag_unsigned_vec(tag)?.and_then(|all| all.first().copied()))
        };
        let has_alpha = matches!(first(Tag::ExtraSamples)?, Some(1 | 2));
        let (bits, bands) = match colours {
            ColorType::Gray(bits @ (8 | 16 | 32 | 64)) => (bits, 1),
            ColorType::Multiband { bit_depth: bits @ (8 | 16 | 32 | 64), num_samples: 2 }
                if has_alpha =>
            {
                (bits, 2)
            }
            _ => bail!(
                "a heightmap has one band of 8 to 64 bits, but this TIFF is {colours:?}; {CONVERT}"
            ),
        };
        let planes = if first(Tag::PlanarConfiguration)? == Some(2) { bands } else { 1 };
        Ok(Self {
            bytes: usize::from(bits / 8),
            signed: first(Tag::SampleFormat)?.is_some_and(|it| it != SampleFormat::Uint.to_u16()),
            interleaved: bands / planes,
            planes,
            white_is_zero: first(Tag::PhotometricInterpretation)? == Some(0),
        })
    }
}

/// A later picture in the file may mask the first, and what it hides would be taken for heights.
fn refuse_mask(tiff: &mut Tiff) -> Result<()> {
    const MASK: u32 = 4;
    const MOST_PICTURES: usize = 64;
    let mut next = tiff.ifd_pointer();
    for _ in 0..MOST_PICTURES {
        let Some(Ok(picture)) = next.map(|pointer| tiff.read_directory(pointer)) else { break };
        ensure!(
            tiff.read_directory_tags(&picture).find_tag_unsigned(Tag::NewSubfileType)?
                != Some(MASK),
            MASKED
        );
        next = picture.next();
    }
    Ok(())
}

/// The strips or tiles that a TIFF is cut into.
struct Chunks {
    columns: usize,
    rows: usize,
    /// How many lie side by side.
    across: usize,
    /// Each one's bytes in the file.
    sizes: Vec<u64>,
}

impl Chunks {
    /// Also checks that the file can hold them all, before any is unpacked.
    fn read(
        tiff: &mut Tiff,
        map_columns: usize,
        map_rows: usize,
        planes: usize,
        length: usize,
    ) -> Result<Self> {
        let (offsets, sizes) = match tiff.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let (offsets, sizes) = (tiff.get_tag_u64_vec(offsets)?, tiff.get_tag_u64_vec(sizes)?);
        let (columns, rows) = tiff.chunk_dimensions();
        let (columns, rows) = (columns as usize, map_rows.min(rows as usize));
        ensure!((1..=MAX_SIDE).contains(&columns) && rows > 0, DAMAGED);
        let across = map_columns.div_ceil(columns);
        let down = map_rows.div_ceil(rows);
        ensure!(sizes.len() == across * down * planes, DAMAGED);

        for (index, (&offset, &size)) in offsets.iter().zip(&sizes).enumerate() {
            let cells = columns * rows.min(map_rows - index / across % down * rows);
            ensure!(offset.saturating_add(size) <= length as u64, "{DAMAGED}: it ends too soon");
            ensure!(
                size == 0 || (cells / MAX_CELLS_A_BYTE) as u64 <= size,
                "{DAMAGED}: it is too small to hold {map_columns} × {map_rows} cells"
            );
        }
        ensure!(sizes.iter().any(|&size| size > 0), "no cell has a height");
        Ok(Self { columns, rows, across, sizes })
    }
}

/// Which end of the scale is white has no bearing on a height, but `tiff` turns the samples over
/// where it is zero. This turns them back.
fn to_f32(samples: DecodingResult, white_is_zero: bool) -> Vec<f32> {
    macro_rules! convert {
        ($($kind:ident $white:expr),*) => {
            match samples {
                $(DecodingResult::$kind(all) => {
                    let stored = |one| if white_is_zero { $white - one } else { one };
                    all.into_iter().map(|one| stored(one) as f32).collect()
                })*
                DecodingResult::F16(all) => all.into_iter().map(f32::from).collect(),
            }
        };
    }
    convert!(U8 u8::MAX, U16 u16::MAX, U32 u32::MAX, U64 u64::MAX, I8 -1, I16 -1, I32 -1, I64 -1, F32 1.0, F64 1.0)
}
