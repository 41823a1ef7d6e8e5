//! Loops over every pixel. They are here, and not generic, because this crate is optimised and
//! `image` and our callers are not.

use image::buffer::ConvertBuffer;
use image::{Rgb, RgbImage, RgbaImage, imageops};

/// The next mipmap: half as wide and half as high, but at least one pixel each way.
pub fn halved(image: &RgbaImage) -> RgbaImage {
    imageops::thumbnail(image, (image.width() / 2).max(1), (image.height() / 2).max(1))
}

pub fn without_alpha(image: &RgbaImage) -> RgbImage {
    image.convert()
}

/// A pale grey copy, on which marks stand out.
pub fn faded(image: &RgbImage) -> RgbImage {
    let mut faded = image.clone();
    faded.pixels_mut().for_each(|pixel| *pixel = Rgb([190 + (brightness(pixel.0) / 12) as u8; 3]));
    faded
}

/// From 0 for black to 765 for white.
pub fn brightness(colour: [u8; 3]) -> i32 {
    colour.into_iter().map(i32::from).sum()
}

/// Copies `part` into `whole`, with its top left corner at (`x`, `y`).
pub fn paste(whole: &mut RgbImage, part: &RgbImage, x: u32, y: u32) {
    imageops::replace(whole, part, x.into(), y.into());
}
