//! A lamp's cube map, step 0: a lantern in a room, and no shadows.

use glkit::prelude::*;
use scene::{Light, Stage};

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::LANTERN;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
}

struct Room {
    stage: Stage,
    lit: Program,
}

impl Lesson for Room {
    type Params = Params;
    const MASK: bool = true;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let lit_vertex = shader!("stage", "lit.vert");
        let lit_fragment = shader!("lamp/0-room", "lit.frag");
        Ok(Self {
            stage: Stage::new(gl, &params.scene, params.mesh.as_ref())?,
            lit: Program::new(gl, lit_vertex, lit_fragment)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(self.stage.camera)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        let light = self.stage.lights(frame)[0];
        unsafe { gl.enable(glow::DEPTH_TEST) };
        self.draw_from_camera(gl, frame, light);
    }
}

impl Room {
    fn draw_from_camera(&self, gl: &Gl, frame: &Frame, light: Light) {
        let camera = self.stage.camera_at(frame);
        let camera_matrix = camera.projection(frame.size.aspect()) * camera.view();
        let background = self.stage.background(frame);
        unsafe {
            gl.clear_color(background.x, background.y, background.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.stage.set_surroundings(&self.lit, frame);
        self.lit.set("light", light.position);
        self.lit.set("light_colour", light.colour);
        self.lit.set("fade", light.fade);
        self.stage.draw(&self.lit, camera_matrix, frame);
        self.stage.draw_glows(gl, frame, camera_matrix, &[light]);
    }
}

fn main() -> ExitCode {
    glkit::run::<Room>()
}
