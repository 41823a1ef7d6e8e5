//! OpenGL from nothing, step 1: two shaders draw a triangle.

mod program;

use glkit::prelude::*;

params! {
    /// How high each strip of sky reaches, as a share of the one before
    strip: f32 = 0.74, 0.5..=0.95;
}

/// Red, green and blue, each from 0 to 1. The top of the sky comes first.
const DUSK: [[f32; 3]; 7] = [
    [0.27, 0.47, 0.60],
    [0.40, 0.60, 0.68],
    [0.58, 0.72, 0.74],
    [0.78, 0.81, 0.75],
    [0.96, 0.87, 0.72],
    [0.99, 0.79, 0.62],
    [0.97, 0.68, 0.56],
];

struct Basics {
    paper: glow::Program,
    vertex_array: glow::VertexArray,
}

impl Lesson for Basics {
    type Params = Params;

    fn new(gl: &Gl, _params: &Params) -> Result<Self> {
        let paper_vertex = shader!("basics/1-shaders", "paper.vert");
        let paper_fragment = shader!("basics/1-shaders", "paper.frag");
        Ok(Self {
            paper: program::link(gl, paper_vertex, paper_fragment)?,
            // It stays empty, but GL draws nothing without one.
            vertex_array: unsafe { gl.create_vertex_array() }?,
        })
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        paint_sky(gl, frame, params);
        unsafe {
            gl.use_program(Some(self.paper));
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}

/// Clears the picture seven times, each in another colour, and less far up.
fn paint_sky(gl: &Gl, frame: &Frame, params: &Params) {
    let (width, height) = frame.size.signed();
    let mut top = height as f32;
    unsafe {
        // While this switch is on, nothing outside the scissor box can be painted.
        gl.enable(glow::SCISSOR_TEST);
        for [red, green, blue] in DUSK {
            // The first two calls only set state. The third one acts on it.
            gl.scissor(0, 0, width, top as i32);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            top *= params.strip + 0.02 * frame.time.sin();
        }
        // GL would leave it on, for all that is drawn later.
        gl.disable(glow::SCISSOR_TEST);
    }
}

fn main() -> ExitCode {
    glkit::run::<Basics>()
}
