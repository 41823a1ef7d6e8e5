//! 2D light and visibility, step 0: a room made of line segments.

use glkit::prelude::*;
use scene::{Moment, Room};

params! {
    /// An SVG file, in which every outline is a wall
    scene: Source = scene::ROOM;
}

const WALL: [f32; 3] = [0.25, 0.7, 1.0];
const LIGHT: [f32; 3] = [1.0, 0.6, 0.1];

struct Sight {
    room: Room,
    flat: Program,
    mesh: Mesh,
}

impl Lesson for Sight {
    type Params = Params;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let vertex_shader = || shader!("sight/0-scene", "room.vert");
        Ok(Self {
            room: Room::load(&params.scene)?,
            flat: Program::new(gl, vertex_shader(), shader!("sight/0-scene", "paint.frag"))?,
            mesh: Mesh::new(gl),
        })
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        let now = self.room.at(frame);

        unsafe {
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
        self.flat.set("projection", self.room.projection(frame));
        self.draw_lines(&now);
    }
}

impl Sight {
    fn draw_lines(&mut self, now: &Moment) {
        // LINES takes its vertices two at a time.
        self.paint(glow::LINES, now.walls.as_flattened(), WALL);
        self.paint(glow::TRIANGLE_FAN, &scene::bulb(now.light), LIGHT);
    }

    /// Everything here moves, so the vertices go to the GPU afresh for each draw call.
    fn paint(&mut self, mode: u32, vertices: &[impl glkit::Attribute], colour: [f32; 3]) {
        self.flat.set("paint", colour);
        self.mesh.set_attribute(0, vertices);
        self.mesh.draw(mode);
    }
}

fn main() -> ExitCode {
    glkit::run::<Sight>()
}
