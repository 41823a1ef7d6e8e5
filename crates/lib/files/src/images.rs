//! From a PNG's or a JPEG's bytes to pixels.
//!
//! `image` is left unoptimised, to keep the first build short. Generic code is compiled where it is
//! used, so every loop over a photograph's pixels is a generic one, and is used from here.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::buffer::ConvertBuffer;
use image::codecs::png::PngDecoder;
use image::imageops::{
    flip_horizontal_in_place, flip_vertical_in_place, rotate90, rotate270, thumbnail,
};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, Limits, RgbImage, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

const LONGEST_SIDE: u32 = 16_384;
/// Neither format can pack more pixels than this into a byte.
const MOST_PIXELS_A_BYTE: u64 = 10_000;
const DAMAGED: &str = "the image is damaged or cut short";

/// A PNG or JPEG of any colour type, turned upright as a camera's tag asks.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let (image, orientation) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => png(bytes)?,
        Ok(ImageFormat::Jpeg) => jpeg(bytes)?,
        _ => bail!("it is not a PNG or JPEG image"),
    };
    Ok(upright(rgba(image), orientation))
}

/// A PNG's pixels, as they are stored.
pub fn png(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let mut decoder =
        PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(damaged)?;
    check_size(decoder.dimensions(), bytes)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(damaged)?, orientation))
}

fn jpeg(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let any_size = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), any_size.set_strict_mode(false));
    // Otherwise, what is missing from a file that ends too soon is painted grey without a word.
    decoder.set_incremental_mode(true);
    decoder.decode_headers().map_err(damaged)?;
    let info = decoder.info().context(DAMAGED)?;
    let (width, height) = (info.width.into(), info.height.into());
    check_size((width, height), bytes)?;
    let image = RgbImage::from_raw(width, height, decoder.decode().map_err(damaged)?);
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok((image.context(DAMAGED)?.into(), orientation.unwrap_or(Orientation::NoTransforms)))
}

/// The next mipmap: half as wide and half as high, but at least one pixel each way.
pub fn halved(image: &RgbaImage) -> RgbaImage {
    thumbnail(image, (image.width() / 2).max(1), (image.height() / 2).max(1))
}

/// The picture over a light grey, against which white paint still shows.
pub fn on_paper(mut image: RgbaImage) -> RgbaImage {
    const PAPER: u32 = 224;
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u32::from(pixel[3]);
        let over =
            |level: u8| ((u32::from(level) * alpha + PAPER * (255 - alpha) + 127) / 255) as u8;
        pixel.0 = [over(pixel[0]), over(pixel[1]), over(pixel[2]), u8::MAX];
    }
    image
}

pub fn without_alpha(image: &RgbaImage) -> RgbImage {
    image.convert()
}

fn damaged(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("{DAMAGED}: {}", cause.to_string().trim())
}

/// Checks what a header claims, before any memory is taken on its word.
fn check_size((width, height): (u32, u32), file: &[u8]) -> Result<()> {
    ensure!(
        width.max(height) <= LONGEST_SIDE,
        "it is {width}x{height} pixels, and the limit is {LONGEST_SIDE} a side"
    );
    ensure!(
        u64::from(width * height) / MOST_PIXELS_A_BYTE <= file.len() as u64,
        "{DAMAGED}: it is too small to hold {width}x{height} pixels"
    );
    Ok(())
}

fn rgba(image: DynamicImage) -> RgbaImage {
    match image {
        DynamicImage::ImageLuma8(image) => image.convert(),
        DynamicImage::ImageRgb8(image) => image.convert(),
        DynamicImage::ImageRgb16(image) => image.convert(),
        other => other.into_rgba8(),
    }
}

fn upright(image: RgbaImage, orientation: Orientation) -> RgbaImage {
    use Orientation::*;
    let mut image = match orientation {
        Rotate90 | Rotate90FlipH => rotate90(&image),
        Rotate270 | Rotate270FlipH => rotate270(&image),
        _ => image,
    };
    if matches!(orientation, FlipHorizontal | Rotate180 | Rotate90FlipH | Rotate270FlipH) {
        flip_horizontal_in_place(&mut image);
    }
    if matches!(orientation, FlipVertical | Rotate180) {
        flip_vertical_in_place(&mut image);
    }
    image
}
