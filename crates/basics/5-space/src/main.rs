//! OpenGL from nothing, step 5: three matrices put the fox in a theatre.

#[path = "../../1-shaders/src/program.rs"]
mod program;
#[path = "../../3-indices/src/shape.rs"]
mod shape;

use glkit::prelude::*;
use shape::Shape;

params! {}

const FOX: Vec3 = Vec3::new(-0.55, 0.75, 0.1);
/// Just in front of the back wall.
const SHADOW: Vec3 = Vec3::new(0.35, 1.35, -0.98);

/// The model matrix of a leaping fox. It acts from right to left: scale, tilt, move.
fn leap(centre: Vec3, size: f32, time: f32) -> Mat4 {
    let (rise, tilt) = (0.1 * (2.0 * time).sin(), 0.15 * (2.0 * time).cos());
    glm::translation(&(centre + vec3(0.0, rise, 0.0)))
        * glm::rotation(tilt, &Vec3::z())
        * glm::scaling(&Vec3::repeat(size))
}

struct Basics {
    paper: glow::Program,
    fox: Shape,
    theatre: Shape,
}

impl Lesson for Basics {
    type Params = Params;

    fn new(gl: &Gl, _params: &Params) -> Result<Self> {
        let paper_vertex = shader!("basics/5-space", "paper.vert");
        let paper_fragment = shader!("basics/4-uniforms", "paper.frag");
        Ok(Self {
            paper: program::link(gl, paper_vertex, paper_fragment)?,
            fox: Shape::new(gl, &scene::fox())?,
            theatre: Shape::new(gl, &scene::theatre())?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        unsafe {
            gl.clear_color(0.06, 0.05, 0.1, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
            // The walls face inwards, so a wall that is in the way shows its back, and is dropped.
            gl.enable(glow::CULL_FACE);
        }
        let view = glm::look_at(&frame.camera.eye, &frame.camera.target, &Vec3::y());
        let projection = glm::perspective(frame.size.aspect(), 32_f32.to_radians(), 0.5, 100.0);

        use_with_camera(gl, self.paper, view, projection);
        self.draw_paper(gl, &self.theatre, Mat4::identity(), 0.0);
        self.draw_paper(gl, &self.fox, leap(FOX, 0.75, frame.time), 0.0);
        self.draw_paper(gl, &self.fox, leap(SHADOW, 1.0, frame.time), 1.0);
    }
}

impl Basics {
    fn draw_paper(&self, gl: &Gl, shape: &Shape, model: Mat4, darkness: f32) {
        unsafe {
            let location = |name| gl.get_uniform_location(self.paper, name);
            gl.uniform_matrix_4_f32_slice(location("model").as_ref(), false, model.as_slice());
            gl.uniform_1_f32(location("darkness").as_ref(), darkness);
        }
        shape.draw(gl);
    }
}

fn use_with_camera(gl: &Gl, program: glow::Program, view: Mat4, projection: Mat4) {
    // A uniform call names no program: it acts on the one that is in use.
    unsafe {
        gl.use_program(Some(program));
        for (name, matrix) in [("view", view), ("projection", projection)] {
            let location = gl.get_uniform_location(program, name);
            // glm keeps a matrix column by column, as GL does, so it is not to be transposed.
            gl.uniform_matrix_4_f32_slice(location.as_ref(), false, matrix.as_slice());
        }
    }
}

fn main() -> ExitCode {
    glkit::run::<Basics>()
}
