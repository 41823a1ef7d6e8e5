//! Terrain shadows, step 5: blending over frames makes the shadows glide.

#[path = "../../4-blur/src/blur.rs"]
mod blur;
#[path = "../../3-oversample/src/shadows.rs"]
mod shadows;
mod smooth;
#[path = "../../2-sweep/src/walk.rs"]
mod walk;

use glkit::prelude::*;
use scene::{Ground, LIT, SHADOW, Scenery, Sun};
use smooth::Smooth;

params! {
    /// A Lua script that makes the terrain
    script: Source = scene::SCRIPT;
    /// A PNG or GeoTIFF of heights, in place of the script
    heightmap: Option<Source> = None;
    /// Metres from one height to the next, in place of the terrain's own
    cell: Option<f32> = None, 1.0..=100.0;
    /// Where the sun is, in degrees clockwise from north (--set gives it for time 0)
    azimuth: f32 = 80.0, 0.0..=360.0;
    /// How high the sun is, in degrees
    altitude: f32 = 12.0, 0.0..=90.0;
    /// How fast the sun circles, in degrees a second (keys + and -)
    speed: f32 = 6.0, -60.0..=60.0;
    /// Look down from the sky (key T)
    overhead: bool = false;
    /// Blur the light map
    blur: bool = true;
    /// How many frames the light is blended over (Page Up and Page Down)
    frames: u32 = 4, 1..=MOST_FRAMES;
}

const MOST_FRAMES: u32 = 32;

struct Terrain {
    ground: Ground,
    scenery: Scenery,
    /// How much sunlight each cell gets, from 0 to 1. The scenery drapes it over the mesh.
    light: Vec<f32>,
    /// `LIT` or `SHADOW`, for each cell.
    mask: Vec<u8>,
    smooth: Smooth,
}

impl Lesson for Terrain {
    type Params = Params;
    const TURNS: Option<[&str; 2]> = Some(["azimuth", "speed"]);
    const EXPORT: Option<&str> = Some(scene::EXPORT);

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let ground = Ground::load(&params.script, &params.heightmap, params.cell)?;
        Ok(Self {
            scenery: Scenery::new(gl, &ground)?,
            // One value for each cell, in the order of the heights.
            light: vec![0.0; ground.cells()],
            mask: vec![LIT; ground.cells()],
            smooth: Smooth::default(),
            ground,
        })
    }

    fn camera(&self, params: &Params) -> Option<Camera> {
        Some(Scenery::camera(&self.ground, params.overhead))
    }

    fn input(&mut self, event: Event, frame: &Frame, params: &mut Params) {
        scene::keys(event, frame, &mut params.azimuth, &mut params.speed, &mut params.overhead);
        match event {
            Event::Key(Key::PageUp) => params.frames = (params.frames + 1).min(MOST_FRAMES),
            Event::Key(Key::PageDown) => params.frames = (params.frames - 1).max(1),
            _ => {}
        }
    }

    /// After this many frames, the one that the blend started from has all but faded.
    fn replay(&self, params: &Params) -> u32 {
        4 * (params.frames - 1)
    }

    fn draw(&mut self, _gl: &Gl, frame: &Frame, params: &Params) {
        self.ground.set_cell(params.cell);
        let ground = &self.ground;
        let sun = Sun::new(ground, params.azimuth + params.speed * frame.time, params.altitude);

        if sun.is_up() {
            frame.time_shadow(|| shadows::cast(ground, &sun, &mut self.mask));
        } else {
            self.mask.fill(SHADOW);
        }
        frame.export(|| ground.export(&self.mask));

        // Diffuse light knows which way a cell faces, and nothing of what stands in front of it.
        ground.diffuse(&sun, &mut self.light);
        for (light, &mask) in self.light.iter_mut().zip(&self.mask) {
            *light *= if mask == LIT { 1.0 } else { 0.0 };
        }
        if params.blur {
            blur::blur(&mut self.light, ground.columns);
        }
        let light = self.smooth.blend(frame, &self.light, 1.0 / params.frames as f32);
        self.scenery.draw(frame, ground, &sun, light);
    }
}

fn main() -> ExitCode {
    glkit::run::<Terrain>()
}
