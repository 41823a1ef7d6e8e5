//! Shadow maps, step 6: three techniques side by side, with what each costs and gets wrong.

mod caption;
mod gallery;
mod pace;
mod painter;
#[path = "../../5-soft/src/penumbra.rs"]
mod penumbra;
mod picture;
#[path = "../../1-depth/src/shadow_map.rs"]
mod shadow_map;
mod split;
mod tracer;

use caption::{Caption, Side};
use gallery::{Gallery, Technique};
use glkit::prelude::*;
use pace::Pace;
use painter::Shot;
use split::Split;

params! {
    /// An OBJ or PLY mesh to bounce in place of the knot
    mesh: Option<Source> = None;
    /// The technique left of the divider
    left: Technique = Technique::Projection, Technique::ALL;
    /// The technique right of the divider
    right: Technique = Technique::Map, Technique::ALL;
    /// Where the divider stands, as a share of the width; or drag it
    divider: f32 = 0.5, 0.0..=1.0;
    /// Paint pixels red where they are too light, and blue where they are too dark
    errors: bool = false;
    /// The radius of the light; above 0, ray tracing takes 64 shadow rays a pixel
    light_radius: f32 = 0.0, 0.0..=1.0;
    /// The shadow map's side, in texels
    resolution: u32 = 1024, [128, 256, 512, 1024, 2048];
    /// How far in front a blocker must be, in texels' worth of slope
    bias: f32 = 1.0, 0.0..=40.0;
    /// The least radius of the shadow map's filter, in texels
    blur: f32 = 0.0, 0.0..=12.0;
    /// How many comparisons the shadow map averages, where it filters
    taps: u32 = 12, 1..=128;
    /// Draw four times the pixels, for smooth edges on a slide
    antialias: bool = false;
    /// Name each side in the picture, with its error
    captions: bool = true;
}

struct Compare {
    gallery: Gallery,
    pace: Pace,
    split: Split,
    caption: Caption,
}

impl Lesson for Compare {
    type Params = Params;
    const ANTIALIAS: bool = false;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        Ok(Self {
            gallery: Gallery::new(gl, scene::Stage::new(gl, params.mesh.as_ref())?)?,
            pace: Pace::default(),
            split: Split::new(gl)?,
            caption: Caption::new(gl)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn input(&mut self, event: Event, frame: &Frame, params: &mut Params) {
        if let Event::Drag { from } = event {
            self.split.drag(frame, from, &mut params.divider);
        }
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let (shot, shown) = (Shot::new(frame, params), [params.left, params.right]);
        self.pace.draw(frame, shot, |shot| self.gallery.update(gl, frame, shot, shown));

        let (width, height) = frame.size.signed();
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, width, height);
            gl.disable(glow::DEPTH_TEST);
        }
        let pictures = [params.left, params.right, Technique::Rays].map(|it| &self.gallery[it]);
        self.split.draw(gl, frame, pictures, params.divider, params.errors);

        for (side, technique) in [Side::Left, Side::Right].into_iter().zip(shown) {
            let (name, error) = (technique.name(), self.gallery.error_in_words(technique));
            // A time differs from run to run, so it stays out of the picture.
            let milliseconds = self.gallery[technique].cost.as_secs_f64() * 1e3;
            frame.note(format!("{name}: {milliseconds:.1} ms, {error}"));
            if params.captions {
                self.caption.draw(gl, frame, side, &format!("{name}  ·  {error}"));
            }
        }
        frame.note(format!("Each is drawn at {}", self.gallery[params.left].colour.size()));
    }
}

fn main() -> ExitCode {
    glkit::run::<Compare>()
}
