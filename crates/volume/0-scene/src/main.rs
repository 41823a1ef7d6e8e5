//! Shadow volumes, step 0: a lit scene with no shadows.

use glkit::prelude::*;
use scene::{Light, Stage};

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::ROTUNDA;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
    /// How far the camera has walked down into the scene
    walk: f32 = 0.0, 0.0..=1.0;
}

struct Rotunda {
    stage: Stage,
    lit: Program,
}

impl Lesson for Rotunda {
    type Params = Params;
    const MASK: bool = true;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let stage = Stage::new(gl, &params.scene, params.mesh.as_ref())?;
        let lit_vertex = shader!("stage", "lit.vert");
        let lit_fragment = shader!("volume/0-scene", "lit.frag");
        let lit = Program::new(gl, lit_vertex, lit_fragment)?;
        Ok(Self { stage, lit })
    }

    fn camera(&self, params: &Params) -> Option<Camera> {
        Some(scene::walked(self.stage.camera, params.walk))
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        let camera = self.stage.camera_at(frame);
        let camera_matrix = camera.projection(frame.size.aspect()) * camera.view();
        let light = self.stage.lights(frame)[0];
        let background = self.stage.background(frame);
        unsafe {
            gl.enable(glow::DEPTH_TEST);
            gl.clear_color(background.x, background.y, background.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.stage.set_surroundings(&self.lit, frame);
        self.lit.set("ambient", true);
        self.draw_lit_by(light, camera_matrix, frame);
        self.stage.draw_glows(gl, frame, camera_matrix, &[light]);
    }
}

impl Rotunda {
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
