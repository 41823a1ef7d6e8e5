//! The {worksheet} worksheet, step 0: the starting code.

use glkit::prelude::*;

params! {}

struct Scene {
    program: Program,
    floor: Mesh,
}

impl Lesson for Scene {
    type Params = Params;

    fn new(gl: &Gl, _params: &Params) -> Result<Self> {
        let vertex_shader = shader!("{shaders}", "scene.vert");
        let fragment_shader = shader!("{shaders}", "scene.frag");
        let program = Program::new(gl, vertex_shader, fragment_shader)?;
        Ok(Self { program, floor: scene::floor(gl) })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        unsafe {
            gl.clear_color(1.0, 1.0, 1.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
        }
        self.program.bind();
        self.program.set("projection", frame.projection());
        self.program.set("view", frame.view());
        self.floor.draw(glow::TRIANGLES);
    }
}

fn main() -> ExitCode {
    glkit::run::<Scene>()
}
