//! The sun's cascades, step 0: an avenue at evening, and no shadows.

use glkit::prelude::*;
use scene::Stage;

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::AVENUE;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
}

struct Avenue {
    stage: Stage,
    sky: scene::Sky,
    lit: Program,
}

impl Lesson for Avenue {
    type Params = Params;
    const MASK: bool = true;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let lit_vertex = shader!("stage", "lit.vert");
        let lit_fragment = shader!("sun/0-avenue", "lit.frag");
        Ok(Self {
            stage: Stage::new(gl, &params.scene, params.mesh.as_ref())?,
            sky: scene::Sky::new(gl)?,
            lit: Program::new(gl, lit_vertex, lit_fragment)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(self.stage.camera)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        let (camera, to_sun) = (self.stage.camera_at(frame), self.stage.to_sun(frame));
        unsafe { gl.enable(glow::DEPTH_TEST) };
        self.draw_from_camera(gl, frame, &camera, to_sun);
    }
}

impl Avenue {
    fn draw_from_camera(&self, gl: &Gl, frame: &Frame, camera: &Camera, to_sun: Vec3) {
        let camera_matrix = camera.projection(frame.size.aspect()) * camera.view();
        let background = self.stage.background(frame);
        unsafe {
            gl.clear_color(background.x, background.y, background.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.stage.set_surroundings(&self.lit, frame);
        self.lit.set("to_sun", to_sun);
        self.lit.set("sunlight", self.stage.lights(frame)[0].colour);
        self.stage.draw(&self.lit, camera_matrix, frame);
        self.sky.draw(&self.stage, frame);
    }
}

fn main() -> ExitCode {
    glkit::run::<Avenue>()
}
