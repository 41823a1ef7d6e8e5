//! Shadow maps, step 0: a lit scene with no shadows.

use glkit::prelude::*;

params! {
    /// An OBJ or PLY mesh to bounce in place of the knot
    mesh: Option<Source> = None;
}

struct Map {
    stage: scene::Stage,
    lit: Program,
}

impl Lesson for Map {
    type Params = Params;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let lit_vertex = shader!("map/0-scene", "lit.vert");
        let lit_fragment = shader!("map/0-scene", "lit.frag");
        Ok(Self {
            stage: scene::Stage::new(gl, params.mesh.as_ref())?,
            lit: Program::new(gl, lit_vertex, lit_fragment)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        let light = scene::light_position(frame.time);
        unsafe { gl.enable(glow::DEPTH_TEST) };
        self.draw_from_camera(gl, frame, light);
    }
}

impl Map {
    fn draw_from_camera(&self, gl: &Gl, frame: &Frame, light: Vec3) {
        unsafe {
            gl.clear_color(scene::SKY.x, scene::SKY.y, scene::SKY.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.lit.set("camera_matrix", frame.projection() * frame.view());
        self.lit.set("eye", frame.camera.eye);
        self.lit.set("light", light);
        self.lit.set("sky", scene::SKY);
        self.stage.draw(&self.lit, frame.time);
    }
}

fn main() -> ExitCode {
    glkit::run::<Map>()
}
