//! Loops over every pixel. They are here, and not generic, because this crate is optimised and
//! `image` is not.

use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};

/// The next mipmap: half as wide and half as high, but at least one pixel each way.
pub fn halved(image: &RgbaImage) -> RgbaImage {
    imageops::thumbnail(image, (image.width() / 2).max(1), (image.height() / 2).max(1))
}

pub fn without_alpha(image: &RgbaImage) -> RgbImage {
    image.convert()
}
