//! Images in the GPU's memory.

use glkit::prelude::*;
use glow::TEXTURE_2D;

/// A texture that repeats sideways, with (0, 0) at the image's bottom left.
pub fn from_image(gl: &Gl, image: &image::RgbImage) -> Result<glow::Texture> {
    let (width, height) = (image.width() as i32, image.height() as i32);
    // An image's first row is its top one, and a texture's first row is its bottom one.
    let flipped = image::imageops::flip_vertical(image);
    let texels = glow::PixelUnpackData::Slice(Some(flipped.as_raw()));
    unsafe {
        let texture = gl.create_texture()?;
        gl.bind_texture(TEXTURE_2D, Some(texture));
        // GL expects each row to be padded to a multiple of 4 bytes, and ours are not.
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        let (stored, given, number) = (glow::RGB8 as i32, glow::RGB, glow::UNSIGNED_BYTE);
        gl.tex_image_2d(TEXTURE_2D, 0, stored, width, height, 0, given, number, texels);
        gl.generate_mipmap(TEXTURE_2D);

        let set = |name, value: u32| gl.tex_parameter_i32(TEXTURE_2D, name, value as i32);
        set(glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR);
        set(glow::TEXTURE_MAG_FILTER, glow::LINEAR);
        set(glow::TEXTURE_WRAP_S, glow::REPEAT);
        set(glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE);
        Ok(texture)
    }
}
