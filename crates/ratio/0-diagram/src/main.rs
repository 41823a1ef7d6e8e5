//! Similar triangles, step 0: a light, a point and the ground, seen from the side.

use glkit::prelude::*;
use scene::Diagram;

params! {
    /// How far to the right the light is
    light_x: f32 = 0.0, -3.0..=5.0;
    /// How high the light is above the ground
    light_y: f32 = 5.0, 1.0..=6.0;
}

struct Ratio {
    diagram: Diagram,
    program: Program,
    triangle: Mesh,
}

impl Lesson for Ratio {
    type Params = Params;

    fn new(gl: &Gl, _params: &Params) -> Result<Self> {
        let vertex_shader = shader!("ratio/0-diagram", "flat.vert");
        let fragment_shader = shader!("ratio/0-diagram", "flat.frag");
        Ok(Self {
            diagram: Diagram::new(gl)?,
            program: Program::new(gl, vertex_shader, fragment_shader)?,
            triangle: Mesh::new(gl),
        })
    }

    fn input(&mut self, event: Event, frame: &Frame, params: &mut Params) {
        self.diagram.input(event, frame, vec2(params.light_x, params.light_y));
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        unsafe {
            gl.clear_color(scene::PAPER.x, scene::PAPER.y, scene::PAPER.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
        self.program.set("centre", scene::CENTRE);
        self.program.set("half_view", scene::half_view(frame));

        // All below y = 0 is earth: one triangle, so large that the picture shows only its top.
        self.fill([vec2(-1000.0, 0.0), vec2(1000.0, 0.0), vec2(0.0, -1000.0)], scene::EARTH);

        let light = vec2(params.light_x, params.light_y);
        let point = self.diagram.point(frame);
        self.diagram.draw_question(frame, light, point);
    }
}

impl Ratio {
    /// Paints a triangle over whatever is there.
    fn fill(&mut self, corners: [Vec2; 3], paint: Vec3) {
        // The GPU has its own memory, so the corners are copied there before they can be drawn.
        self.triangle.set_attribute(0, &corners);
        self.program.set("paint", paint);
        self.triangle.draw(glow::TRIANGLES);
    }
}

fn main() -> ExitCode {
    glkit::run::<Ratio>()
}
