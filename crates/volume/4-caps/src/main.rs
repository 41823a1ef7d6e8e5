//! Shadow volumes, step 4: close the volume, and count from its far end.

mod volume;

use glkit::prelude::*;
use glow::{DECR_WRAP, INCR_WRAP, KEEP};
use scene::{Light, Stage};
use volume::Volume;

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::ROTUNDA;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
    /// How far the camera has walked down into the scene
    walk: f32 = 0.0, 0.0..=1.0;
}

/// The camera's projection, as its far plane goes to infinity. What is there lands just short of
/// z = 1, so that rounding cannot clip it.
fn endless_projection(camera: &Camera, size: Size) -> Mat4 {
    const MARGIN: f32 = 0.0001;
    let mut projection = camera.projection(size.aspect());
    projection[(2, 2)] = MARGIN - 1.0;
    projection[(2, 3)] = (MARGIN - 2.0) * camera.near;
    projection
}

struct Rotunda {
    stage: Stage,
    lit: Program,
    volume: Volume,
}

impl Lesson for Rotunda {
    type Params = Params;
    const MASK: bool = true;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let stage = Stage::new(gl, &params.scene, params.mesh.as_ref())?;
        let lit_vertex = shader!("stage", "lit.vert");
        let lit_fragment = shader!("volume/0-scene", "lit.frag");
        let lit = Program::new(gl, lit_vertex, lit_fragment)?;
        Ok(Self { stage, lit, volume: Volume::new(gl)? })
    }

    fn camera(&self, params: &Params) -> Option<Camera> {
        Some(scene::walked(self.stage.camera, params.walk))
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        let camera = self.stage.camera_at(frame);
        let camera_matrix = endless_projection(&camera, frame.size) * camera.view();
        let light = self.stage.lights(frame)[0];
        let background = self.stage.background(frame);
        unsafe {
            gl.enable(glow::DEPTH_TEST);
            // The scene is drawn twice, and must not lose to itself.
            gl.depth_func(glow::LEQUAL);
            gl.clear_color(background.x, background.y, background.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.stage.set_surroundings(&self.lit, frame);
        self.lit.set("ambient", true);
        self.draw_lit_by(Light::OFF, camera_matrix, frame);

        unsafe {
            gl.enable(glow::STENCIL_TEST);
            self.count_walls(gl, light, camera_matrix, frame);
            gl.stencil_func(glow::EQUAL, 0, 0xff);
            gl.stencil_op(KEEP, KEEP, KEEP);
            self.draw_lit_by(light, camera_matrix, frame);
            gl.disable(glow::STENCIL_TEST);
        }
        self.stage.draw_glows(gl, frame, camera_matrix, &[light]);
    }
}

impl Rotunda {
    /// Leaves 0 in the stencil buffer wherever the light reaches the scene.
    fn count_walls(&mut self, gl: &Gl, light: Light, camera_matrix: Mat4, frame: &Frame) {
        unsafe {
            gl.clear(glow::STENCIL_BUFFER_BIT);
            gl.color_mask(false, false, false, false);
            gl.depth_mask(false);
            gl.stencil_func(glow::ALWAYS, 0, 0xff);
            // On the way from infinity, a wall that faces us is a way out, and any other a way in.
            // They come in any order, so the count has to wrap round below 0.
            gl.stencil_op_separate(glow::FRONT, KEEP, DECR_WRAP, KEEP);
            gl.stencil_op_separate(glow::BACK, KEEP, INCR_WRAP, KEEP);
            // The near cap lies in the lit surface itself, and has to count as behind it.
            gl.enable(glow::POLYGON_OFFSET_FILL);
            gl.polygon_offset(0.25, 4.0);
            self.volume.draw(&self.stage.caster(frame), camera_matrix, light.position);
            gl.disable(glow::POLYGON_OFFSET_FILL);
            gl.depth_mask(true);
            gl.color_mask(true, true, true, true);
        }
    }

    fn draw_lit_by(&self, light: Light, camera_matrix: Mat4, frame: &Frame) {
        self.lit.set("light", light.position);
        self.lit.set("light_colour", light.colour);
        self.lit.set("fade", light.fade);
        self.stage.draw(&self.lit, camera_matrix, frame);
    }
}

fn main() -> ExitCode {
    glkit::run::<Rotunda>()
}
