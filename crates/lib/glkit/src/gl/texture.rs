use std::borrow::Cow;

use anyhow::{Result, ensure};
use glow::HasContext;
use image::RgbaImage;

use super::Gl;
use crate::Size;

/// What a texel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Four bytes, blended between texels.
    Rgba8,
    /// One byte, blended between texels.
    R8,
    /// Depth, for a [`Framebuffer`](super::Framebuffer) to draw into; read from the nearest texel.
    Depth24,
}

/// A format as `glTexImage2D` wants it told.
struct Layout {
    stored: u32,
    channels: u32,
    number: u32,
    bytes: usize,
    filter: u32,
}

impl Format {
    fn layout(self) -> Layout {
        use glow::*;
        let (stored, channels, number, bytes, filter) = match self {
            Self::Rgba8 => (RGBA8, RGBA, UNSIGNED_BYTE, 4, LINEAR),
            Self::R8 => (R8, RED, UNSIGNED_BYTE, 1, LINEAR),
            Self::Depth24 => (DEPTH_COMPONENT24, DEPTH_COMPONENT, UNSIGNED_INT, 4, NEAREST),
        };
        Layout { stored, channels, number, bytes, filter }
    }
}

/// A 2D texture. Making or filling one binds nothing: that is the lesson's to do.
pub struct Texture {
    gl: Gl,
    id: glow::Texture,
    format: Format,
    size: Size,
}

impl Texture {
    /// An empty texture, clamped at its edges.
    #[track_caller]
    pub fn new(gl: &Gl, format: Format, size: impl Into<Size>) -> Result<Self> {
        gl.note_wrapper("Texture", "`create_texture`");
        let size = size.into();
        let longest = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32;
        ensure!(
            size.width.max(size.height) <= longest,
            "a texture of {size} is past this driver's limit of {longest} pixels a side"
        );
        let id = unsafe { gl.create_texture() }?;
        let mut texture = Self { gl: gl.clone(), id, format, size };
        texture.store(size, None);
        texture.sample_with(format.layout().filter, glow::CLAMP_TO_EDGE);
        Ok(texture)
    }

    /// An image, with (0, 0) at its bottom left and (1, 1) at its top right. It repeats beyond
    /// them, and has mipmaps, so that it does not shimmer in the distance.
    #[track_caller]
    pub fn from_image(gl: &Gl, image: &RgbaImage) -> Result<Self> {
        let texture = Self::new(gl, Format::Rgba8, image.dimensions())?;
        // `generate_mipmap` would do, but Mesa's software renderer spends longer compiling its way
        // of doing it than a whole check takes otherwise.
        let mut mipmap = Cow::Borrowed(image);
        for level in 0.. {
            let (width, height) = mipmap.dimensions();
            // An image's first row is its top one, and a texture's first row is its bottom one.
            let rows: Vec<_> = mipmap.as_raw().rchunks(width.max(1) as usize * 4).collect();
            texture.store_level(level, Size::new(width, height), Some(&rows.concat()));
            if width.max(height) <= 1 {
                break;
            }
            mipmap = Cow::Owned(files::images::halved(&mipmap));
        }
        texture.sample_with(glow::LINEAR_MIPMAP_LINEAR, glow::REPEAT);
        Ok(texture)
    }

    /// Replaces the texels, and the size. The first row is at texture coordinate v = 0.
    #[track_caller]
    pub fn upload<T: bytemuck::Pod>(&mut self, size: impl Into<Size>, texels: &[T]) {
        let (size, bytes) = (size.into(), bytemuck::cast_slice(texels));
        let needed = size.area() * self.format.layout().bytes;
        if bytes.len() == needed {
            self.store(size, Some(bytes));
        } else {
            let given = bytes.len();
            self.gl
                .report(format!("a texture of {size} takes {needed} bytes, and is given {given}"));
        }
    }

    /// Gives the texture another size, which empties it. Its present size costs nothing.
    #[track_caller]
    pub fn resize(&mut self, size: impl Into<Size>) {
        let size = size.into();
        if size != self.size {
            self.store(size, None);
        }
    }

    /// The texture's name in GL calls.
    pub fn id(&self) -> glow::Texture {
        self.id
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[track_caller]
    fn store(&mut self, size: Size, bytes: Option<&[u8]>) {
        self.size = size;
        self.store_level(0, size, bytes);
    }

    #[track_caller]
    fn store_level(&self, level: i32, size: Size, bytes: Option<&[u8]>) {
        let Layout { stored, channels, number, .. } = self.format.layout();
        let (width, height) = size.signed();
        let texels = glow::PixelUnpackData::Slice(bytes);
        let (gl, stored, target) = (&self.gl, stored as i32, glow::TEXTURE_2D);
        let previous = self.bind_in_place_of_another();
        unsafe {
            // Our rows follow one another with no padding, whatever their width.
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.tex_image_2d(target, level, stored, width, height, 0, channels, number, texels);
            gl.bind_texture(target, previous);
        }
    }

    #[track_caller]
    fn sample_with(&self, shrink: u32, wrap: u32) {
        let parameters = [
            (glow::TEXTURE_MIN_FILTER, shrink),
            (glow::TEXTURE_MAG_FILTER, self.format.layout().filter),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
        ];
        let previous = self.bind_in_place_of_another();
        for (name, value) in parameters {
            unsafe { self.gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32) }
        }
        unsafe { self.gl.bind_texture(glow::TEXTURE_2D, previous) }
    }

    /// Returns the other, for it to be bound again.
    #[track_caller]
    fn bind_in_place_of_another(&self) -> Option<glow::Texture> {
        unsafe {
            let previous = self.gl.get_parameter_texture(glow::TEXTURE_BINDING_2D);
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.id));
            previous
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        unsafe { self.gl.raw().delete_texture(self.id) }
    }
}
