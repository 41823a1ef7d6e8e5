//! Terrain shadows, step 1: every cell looks towards the sun.

mod shadows;

use glkit::prelude::*;
use scene::{Ground, LIT, SHADOW, Scenery, Sun};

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
}

struct Terrain {
    ground: Ground,
    scenery: Scenery,
    /// How much sunlight each cell gets, from 0 to 1. The scenery drapes it over the mesh.
    light: Vec<f32>,
    /// `LIT` or `SHADOW`, for each cell.
    mask: Vec<u8>,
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
            ground,
        })
    }

    fn camera(&self, params: &Params) -> Option<Camera> {
        Some(Scenery::camera(&self.ground, params.overhead))
    }

    fn input(&mut self, event: Event, frame: &Frame, params: &mut Params) {
        scene::keys(event, frame, &mut params.azimuth, &mut params.speed, &mut params.overhead);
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
        self.scenery.draw(frame, ground, &sun, &self.light);
    }
}

fn main() -> ExitCode {
    glkit::run::<Terrain>()
}
