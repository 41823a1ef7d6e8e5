//! The heights in a GeoTIFF, read a strip or a tile at a time.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, ensure};
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{SampleFormat, Tag};
use tiff::{ColorType, TiffError};

use crate::geokeys::Scale;
use crate::{Heightmap, MAX_CELLS_A_BYTE, MAX_SIDE, reserve};

pub type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

const DAMAGED: &str = "the TIFF is damaged or cut short";

/// What elevation models write for "no data", often without saying so.
const USUAL_NO_DATA: [f32; 3] = [32767.0, -32768.0, -9999.0];

pub fn decode(bytes: &[u8]) -> Result<Heightmap> {
    read(bytes).map_err(|error| match error.downcast_ref() {
        Some(TiffError::UnsupportedError(what)) => anyhow!(
            "this kind of TIFF cannot be read ({what}); \
             convert it with `gdal_translate -b 1 -co COMPRESS=DEFLATE`"
        ),
        Some(cause) => anyhow!("{DAMAGED}: {cause}"),
        None => error,
    })
}

fn read(bytes: &[u8]) -> Result<Heightmap> {
    // One strip may be the whole map, whose size has a limit of our own.
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    let mut tiff = Decoder::new(Cursor::new(bytes))?;
    let (columns, rows) = tiff.dimensions()?;
    let (columns, rows) = (columns as usize, rows as usize);
    let mut heights = reserve(columns, rows)?;
    let colours = tiff.colortype()?;
    ensure!(
        matches!(colours, ColorType::Gray(8 | 16 | 32 | 64)),
        "a heightmap has one band of 8 to 64 bits, but this TIFF is {colours:?}; \
         `gdal_translate -b 1` takes the first band"
    );
    let scale = Scale::read(&mut tiff, rows)?;
    let no_data = no_data(&mut tiff)?;
    let chunks = Chunks::read(&mut tiff, columns, rows, bytes.len())?;
    let mut tiff = tiff.with_limits(limits);

    for (index, &size) in chunks.sizes.iter().enumerate() {
        let left = index % chunks.across * chunks.columns;
        let top = index / chunks.across * chunks.rows;
        let width = chunks.columns.min(columns - left);
        heights.resize((top + chunks.rows).min(rows) * columns, f32::NAN);
        // A sparse file leaves out the chunks that have no data.
        if size == 0 {
            continue;
        }
        let samples = to_f32(tiff.read_chunk(index as u32)?);
        for (from, to) in samples.chunks(width).zip(heights[top * columns..].chunks_mut(columns)) {
            for (&sample, height) in from.iter().zip(&mut to[left..]) {
                let known = sample.abs() < 1e30 && no_data.iter().all(|&value| value != sample);
                *height = if known { sample * scale.height } else { f32::NAN };
            }
        }
    }

    if scale.south_first {
        heights.reverse();
        heights.chunks_mut(columns).for_each(<[f32]>::reverse);
    }
    Heightmap::new(heights, columns, scale.cell)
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
    fn read(tiff: &mut Tiff, map_columns: usize, map_rows: usize, length: usize) -> Result<Self> {
        let (offsets, sizes) = match tiff.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let (offsets, sizes) = (tiff.get_tag_u64_vec(offsets)?, tiff.get_tag_u64_vec(sizes)?);
        let (columns, rows) = tiff.chunk_dimensions();
        let (columns, rows) = (columns as usize, map_rows.min(rows as usize));
        ensure!((1..=MAX_SIDE).contains(&columns) && rows > 0, DAMAGED);
        let across = map_columns.div_ceil(columns);
        ensure!(sizes.len() == across * map_rows.div_ceil(rows), DAMAGED);

        for (index, (&offset, &size)) in offsets.iter().zip(&sizes).enumerate() {
            let cells = columns.min(map_columns) * rows.min(map_rows - index / across * rows);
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

/// The samples that stand for "no data".
fn no_data(tiff: &mut Tiff) -> Result<[f32; 3]> {
    if let Some(text) = tiff.find_tag(Tag::GdalNodata)? {
        let text = text.into_string()?;
        let value = text.trim().parse::<f64>();
        return Ok([value.with_context(|| format!("the no-data value is {text:?}"))? as f32; 3]);
    }
    // In a picture, with unsigned samples, 32767 is just a middle grey.
    let unsigned = SampleFormat::Uint.to_u16();
    let format = tiff.find_tag_unsigned(Tag::SampleFormat)?.unwrap_or(unsigned);
    Ok(if format == unsigned { [f32::NAN; 3] } else { USUAL_NO_DATA })
}

fn to_f32(samples: DecodingResult) -> Vec<f32> {
    macro_rules! convert {
        ($($kind:ident)*) => {
            match samples {
                $(DecodingResult::$kind(all) => all.into_iter().map(|one| one as f32).collect(),)*
                DecodingResult::F16(all) => all.into_iter().map(f32::from).collect(),
                DecodingResult::F32(all) => all,
            }
        };
    }
    convert!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}
