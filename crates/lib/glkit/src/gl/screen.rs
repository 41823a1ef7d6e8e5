//! What a lesson draws into: 8-bit RGBA, 24 bits of depth and 8 of stencil, with or without a
//! window. The window only ever receives a copy, so its own format cannot change a picture.

use anyhow::{Error, Result, ensure};
use glow::HasContext;
use image::RgbaImage;

use super::Gl;
use super::ledger::{Attachment, Created};
use crate::Size;

const SAMPLES: i32 = 4;
/// Past this many pixels, multisampling takes gigabytes to smooth edges that nobody can see.
const MOST_SMOOTHED_PIXELS: usize = 4096 * 4096;

pub struct Screen {
    size: Size,
    drawn: Target,
    /// Where the samples of `drawn` are averaged, if it has several a pixel.
    resolved: Option<Target>,
}

impl Screen {
    pub fn new(gl: &Gl, size: Size, antialias: bool) -> Result<Self> {
        let limit = |name| unsafe { gl.raw().get_parameter_i32(name) };
        let longest = limit(glow::MAX_RENDERBUFFER_SIZE) as u32;
        ensure!(
            size.width.max(size.height) <= longest,
            "the size {size} is past this driver's limit of {longest} pixels a side"
        );
        let most_samples = limit(glow::MAX_SAMPLES);
        let smooth = antialias && most_samples >= SAMPLES && size.area() <= MOST_SMOOTHED_PIXELS;

        let colour = (glow::COLOR_ATTACHMENT0, glow::RGBA8);
        let depth = (glow::DEPTH_STENCIL_ATTACHMENT, glow::DEPTH24_STENCIL8);
        gl.aside(|| {
            let resolved = smooth.then(|| Target::new(gl, size, 0, &[colour])).transpose()?;
            let drawn = Target::new(gl, size, if smooth { SAMPLES } else { 0 }, &[colour, depth])?;
            Ok(Self { size, drawn, resolved })
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Makes this the place where drawing goes.
    pub fn bind(&self) {
        let Target { gl, framebuffer, .. } = &self.drawn;
        let (width, height) = self.size.signed();
        gl.0.screen.set(Some(*framebuffer));
        unsafe {
            gl.raw().bind_framebuffer(glow::FRAMEBUFFER, Some(*framebuffer));
            gl.raw().viewport(0, 0, width, height);
        }
    }

    /// The picture, with its top row first.
    pub fn read(&self) -> RgbaImage {
        let gl = &self.drawn.gl;
        let (width, height) = self.size.signed();
        let mut upside_down = vec![0; self.size.area() * 4];
        gl.aside(|| unsafe {
            self.resolve();
            let pixels = glow::PixelPackData::Slice(Some(&mut upside_down));
            gl.raw().read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        });
        let rows: Vec<_> = upside_down.rchunks(width as usize * 4).collect();
        RgbaImage::from_raw(self.size.width, self.size.height, rows.concat()).expect("whole rows")
    }

    /// Copies the picture to the window.
    pub fn present(&self) {
        let gl = self.drawn.gl.raw();
        self.drawn.gl.aside(|| unsafe {
            self.resolve();
            self.copy_to(None);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            // Some desktops show through wherever a window's alpha is below 1.
            gl.color_mask(false, false, false, true);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        });
    }

    /// Binds the picture for reading, at one sample a pixel.
    fn resolve(&self) {
        let read_from = |target: &Target| unsafe {
            target.gl.raw().bind_framebuffer(glow::READ_FRAMEBUFFER, Some(target.framebuffer));
        };
        read_from(&self.drawn);
        if let Some(resolved) = &self.resolved {
            self.copy_to(Some(resolved.framebuffer));
            read_from(resolved);
        }
    }

    fn copy_to(&self, framebuffer: Option<glow::Framebuffer>) {
        let gl = self.drawn.gl.raw();
        let (w, h) = self.size.signed();
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, framebuffer);
            gl.blit_framebuffer(0, 0, w, h, 0, 0, w, h, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
    }
}

/// A framebuffer of one pixel that has a stencil buffer, and lasts as long as the context.
pub fn with_stencil(gl: &glow::Context) -> glow::Framebuffer {
    unsafe {
        let framebuffer = gl.create_framebuffer().expect("a live context");
        let buffer = gl.create_renderbuffer().expect("a live context");
        gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::DEPTH24_STENCIL8, 1, 1);
        gl.bind_renderbuffer(glow::RENDERBUFFER, None);
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        let point = glow::DEPTH_STENCIL_ATTACHMENT;
        Attachment::Renderbuffer(buffer).attach(gl, glow::FRAMEBUFFER, point);
        gl.draw_buffers(&[glow::NONE]);
        gl.read_buffer(glow::NONE);
        // Mesa works out a framebuffer's bits only once it has been checked.
        gl.check_framebuffer_status(glow::FRAMEBUFFER);
        gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        framebuffer
    }
}

/// A framebuffer with its storage, cleared so that a lesson which forgets to is still repeatable.
struct Target {
    gl: Gl,
    framebuffer: glow::Framebuffer,
    buffers: Vec<glow::Renderbuffer>,
}

impl Target {
    fn new(watched: &Gl, size: Size, samples: i32, attachments: &[(u32, u32)]) -> Result<Self> {
        let gl = watched.raw();
        let (width, height) = size.signed();
        unsafe {
            let framebuffer = gl.create_framebuffer().map_err(Error::msg)?;
            let mut target = Self { gl: watched.clone(), framebuffer, buffers: Vec::new() };
            watched.ledger().forget(Created::Framebuffer(framebuffer));
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            for &(attachment, format) in attachments {
                let buffer = gl.create_renderbuffer().map_err(Error::msg)?;
                target.buffers.push(buffer);
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples,
                    format,
                    width,
                    height,
                );
                let (mut ledger, storage) = (watched.ledger(), Attachment::Renderbuffer(buffer));
                storage.attach(gl, glow::FRAMEBUFFER, attachment);
                ledger.renderbuffers.insert(buffer, size);
                ledger.framebuffers.entry(framebuffer).or_default().insert(attachment, storage);
            }
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            ensure!(
                !watched.take_own_error(),
                "the driver has no room for a picture of size {size}"
            );
            Ok(target)
        }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        let gl = self.gl.raw();
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            self.buffers.iter().for_each(|&buffer| gl.delete_renderbuffer(buffer));
        }
    }
}
