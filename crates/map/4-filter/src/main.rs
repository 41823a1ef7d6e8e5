//! Shadow maps, step 4: many comparisons, averaged, make a smooth edge.

#[path = "../../1-depth/src/shadow_map.rs"]
mod shadow_map;

use glkit::prelude::*;
use shadow_map::ShadowMap;

params! {
    /// An OBJ or PLY mesh to bounce in place of the knot
    mesh: Option<Source> = None;
    /// The shadow map's side, in texels
    resolution: u32 = 1024, [128, 256, 512, 1024, 2048];
    /// Show the shadow map in a corner
    inset: bool = true;
    /// How far in front a blocker must be, in texels' worth of slope
    bias: f32 = 1.0, 0.0..=40.0;
    /// The radius of the filter, in texels
    blur: f32 = 2.0, 0.0..=12.0;
    /// How many comparisons are averaged
    taps: u32 = 12, 1..=128;
}

struct Map {
    stage: scene::Stage,
    lit: Program,
    shadow_map: ShadowMap,
    inset: scene::Inset,
}

impl Lesson for Map {
    type Params = Params;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let lit_vertex = shader!("map/0-scene", "lit.vert");
        let lit_fragment = shader!("map/4-filter", "lit.frag");
        Ok(Self {
            stage: scene::Stage::new(gl, params.mesh.as_ref())?,
            lit: Program::new(gl, lit_vertex, lit_fragment)?,
            shadow_map: ShadowMap::new(gl, params.resolution)?,
            inset: scene::Inset::new(gl)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let light = scene::light_position(frame.time);
        unsafe { gl.enable(glow::DEPTH_TEST) };
        self.shadow_map.draw(gl, &self.stage, frame.time, params.resolution);
        self.draw_from_camera(gl, frame, params, light);
        if params.inset {
            self.inset.draw(frame);
        }
    }
}

impl Map {
    fn draw_from_camera(&self, gl: &Gl, frame: &Frame, params: &Params, light: Vec3) {
        let (width, height) = frame.size.signed();
        unsafe {
            // Back to the screen. The depth pass changed two things, so two are put back.
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, width, height);
            gl.clear_color(scene::SKY.x, scene::SKY.y, scene::SKY.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.lit.set("camera_matrix", frame.projection() * frame.view());
        self.lit.set("eye", frame.camera.eye);
        self.lit.set("light", light);
        self.lit.set("sky", scene::SKY);
        self.lit.set("light_matrix", shadow_map::light_matrix(light));
        self.lit.set("shadow_map", 0);
        self.lit.set("bias", params.bias);
        self.lit.set("blur", params.blur);
        self.lit.set("taps", params.taps);
        self.stage.draw(&self.lit, frame.time);
    }
}

fn main() -> ExitCode {
    glkit::run::<Map>()
}
