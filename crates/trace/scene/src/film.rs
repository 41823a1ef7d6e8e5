//! Getting the picture onto the screen without keeping the user waiting.

use std::time::Duration;

use glkit::Instant;
use glkit::image::{GrayImage, Luma};
use glkit::prelude::*;
use rayon::prelude::*;
use raytrace::Tile;
use scenes::{Colour, Light};

use crate::account;
use crate::exposure::{Exposure, Shade, pinhole};
use crate::picture::Picture;
use crate::scene::{Hit, Scene};

/// About how long a window's frame may spend tracing.
const BUDGET: Duration = Duration::from_millis(30);
/// The most screen pixels, each way, that one pixel of a draft stands for.
const COARSEST: u32 = 32;

/// Traces pictures and shows them. In a window, a change gets a coarse draft at once, and the
/// full picture follows over as many frames as it needs.
pub struct Film {
    texture: Texture,
    framebuffer: Framebuffer,
    /// The full picture, and the camera that it is of.
    exposure: Option<(Exposure, Camera)>,
    /// How long one tile took lately, with all cores at work.
    tile_time: Duration,
}

impl Film {
    pub fn new(gl: &Gl) -> Result<Self> {
        let texture = Texture::new(gl, Format::Rgba8, (1, 1))?;
        let framebuffer = Framebuffer::new(gl, Some(&texture), None)?;
        Ok(Self { texture, framebuffer, exposure: None, tile_time: BUDGET / 64 })
    }

    /// Shows the scene. `shade` is given the hits of neighbouring rays, and returns their colours.
    pub fn show(
        &mut self,
        gl: &Gl,
        frame: &Frame,
        scene: &Scene,
        shade: &(dyn Fn(&[Hit]) -> Vec<Colour> + Sync),
    ) {
        self.show_average(gl, frame, scene, 1, &|hits, _| shade(hits));
    }

    /// Shows the average of `samples` pictures. For each, `shade` is also given a point of the unit
    /// square, and together those points cover the square evenly.
    pub fn show_average(
        &mut self,
        gl: &Gl,
        frame: &Frame,
        scene: &Scene,
        samples: u32,
        shade: &(dyn Fn(&[Hit], Vec2) -> Vec<Colour> + Sync),
    ) {
        let is_current = |(exposure, camera): &mut (Exposure, Camera)| {
            frame.interactive
                && !frame.adjusted
                && (exposure.size, *camera) == (frame.size, frame.camera)
        };
        let exposure = match self.exposure.take_if(is_current) {
            Some((exposure, _)) => self.refine(exposure, frame, scene, shade),
            None => {
                let spare = self.exposure.take().map(|(old, _)| old.picture).unwrap_or_default();
                let begin = |spare| Exposure::new(frame.camera, frame.size, samples, spare);
                match frame.interactive {
                    true => begin(self.draft(frame, scene, shade, spare)),
                    false => self.refine(begin(spare), frame, scene, shade),
                }
            }
        };
        if exposure.remaining() > 0 {
            frame.note("Refining…");
            frame.request_redraw();
        } else {
            frame.note(format!("Rendered in {:.0} ms", exposure.time.as_secs_f32() * 1e3));
            frame.add_shadow_time(exposure.ray_time);
        }
        self.exposure = Some((exposure, frame.camera));
        self.copy_to_screen(gl, frame.size);
        account::describe(frame, scene, samples, shade);
    }

    /// One pass, with pixels as large as they must be to keep within the budget.
    fn draft(&mut self, frame: &Frame, scene: &Scene, shade: Shade, spare: Picture) -> Picture {
        let tiles = frame.size.area() as f32 / (Tile::SIDE * Tile::SIDE) as f32;
        let excess = tiles * self.tile_time.div_duration_f32(BUDGET);
        let coarseness = (excess.sqrt().ceil() as u32).clamp(1, COARSEST);
        let size = Size::new(
            frame.size.width.div_ceil(coarseness),
            frame.size.height.div_ceil(coarseness),
        );
        let mut draft = Exposure::new(frame.camera, size, 1, spare);
        draft.advance(scene, shade, usize::MAX, &frame.progress(0));
        self.tile_time = draft.time / draft.tiles() as u32;
        self.texture.upload(size, draft.picture.rgba());
        draft.picture
    }

    /// Goes on until the budget is spent or, if nobody is watching, to the end.
    fn refine(
        &mut self,
        mut exposure: Exposure,
        frame: &Frame,
        scene: &Scene,
        shade: Shade,
    ) -> Exposure {
        if exposure.remaining() == 0 {
            return exposure;
        }
        let (start, progress) = (Instant::now(), frame.progress(exposure.remaining() as u64));
        let batch = if frame.interactive { 32 * rayon::current_num_threads() } else { usize::MAX };
        while exposure.remaining() > 0 && !(frame.interactive && start.elapsed() > BUDGET) {
            exposure.advance(scene, shade, batch, &progress);
        }
        if exposure.is_covered() {
            self.texture.upload(exposure.size, exposure.picture.rgba());
        }
        exposure
    }

    fn copy_to_screen(&self, gl: &Gl, screen: Size) {
        let ((width, height), (right, top)) = (self.texture.size().signed(), screen.signed());
        unsafe {
            let previous = gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer.id()));
            let (colour, sharp) = (glow::COLOR_BUFFER_BIT, glow::NEAREST);
            gl.blit_framebuffer(0, 0, width, height, 0, 0, right, top, colour, sharp);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, previous);
        }
    }
}

impl Scene {
    /// What `--export` writes.
    pub const MASK: Option<&str> =
        Some("A PNG of where the first light falls: 255 lit, 0 in shadow, 128 no surface");

    /// Offers [`Self::MASK`] to `--export`. `lit` says which of the hits the light reaches.
    pub fn export(&self, frame: &Frame, lit: &(dyn Fn(&[Hit], &Light) -> Vec<bool> + Sync)) {
        frame.export(|| {
            let Size { width, height } = frame.size;
            let (camera, tiles) = (pinhole(frame.camera, frame.size), Tile::cover([width, height]));
            let levels = tiles.par_iter().map(|&tile| {
                self.look(camera.eye, &camera.directions(tile, vec2(0.5, 0.5)), 128, |hits| {
                    lit(hits, &self.lights[0])
                        .into_iter()
                        .map(|lit| if lit { 255 } else { 0 })
                        .collect()
                })
            });
            let mut mask = GrayImage::new(width, height);
            for (tile, levels) in tiles.iter().zip(levels.collect::<Vec<_>>()) {
                tile.pixels().zip(levels).for_each(|([x, y], level)| mask[(x, y)] = Luma([level]));
            }
            Export::Mask(mask)
        });
    }
}
