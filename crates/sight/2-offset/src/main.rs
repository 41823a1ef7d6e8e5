//! 2D light and visibility, step 2: rays that slip past the corners.

#[path = "../../1-rays/src/ray.rs"]
mod ray;

use glkit::prelude::*;
use scene::{Moment, Room};

params! {
    /// An SVG file, in which every outline is a wall
    scene: Source = scene::ROOM;
    /// How far the two extra rays are turned, in radians
    spread: f32 = 0.001, 0.0..=0.1;
}

const WALL: [f32; 3] = [0.25, 0.7, 1.0];
const LIGHT: [f32; 3] = [1.0, 0.6, 0.1];
const RAY: [f32; 3] = [0.7, 0.3, 0.1];

/// Where the rays from the light end.
fn hits(now: &Moment, spread: f32) -> Vec<Vec2> {
    // A ray that is aimed at a corner stops there. One just beside it finds where the shadow ends.
    let directions = now.corners.iter().flat_map(|corner| {
        [-spread, 0.0, spread].map(|angle| glm::rotate_vec2(&(corner - now.light), angle))
    });
    directions.filter_map(|direction| ray::cast(now.light, direction, &now.walls)).collect()
}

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
            room: Room::load_for_rays(&params.scene)?,
            flat: Program::new(gl, vertex_shader(), shader!("sight/0-scene", "paint.frag"))?,
            mesh: Mesh::new(gl),
        })
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let now = self.room.at(frame);
        let hits = frame.time_shadow(|| hits(&now, params.spread));
        self.room.export_hits(frame, &hits);

        unsafe {
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
        self.flat.set("projection", self.room.projection(frame));
        self.draw_lines(&now, &hits);
    }
}

impl Sight {
    fn draw_lines(&mut self, now: &Moment, hits: &[Vec2]) {
        // LINES takes its vertices two at a time.
        let rays: Vec<_> = hits.iter().flat_map(|&hit| [now.light, hit]).collect();
        self.paint(glow::LINES, &rays, RAY);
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
