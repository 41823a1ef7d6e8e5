//! 2D light and visibility, step 6: exact corners, huge scenes and coloured lamps.

mod floor;

use floor::Floor;
use glkit::prelude::*;
use scene::Room;
use visibility::{Point, Region, Scene, Wall};

params! {
    /// An SVG file, in which every outline is a wall
    scene: Source = scene::ROOM;
    /// How far a lamp shines
    reach: f32 = 0.8, 0.05..=3.0;
    /// Lamps that wander by themselves
    fireflies: u32 = 0, 0..=5;
    /// Show the walls
    walls: bool = true;
    /// Show the rays and the outlines
    debug: bool = false;
}

type Colour = [f32; 3];

const WALL: Colour = [0.65, 0.76, 0.9];
const RAY: Colour = [0.7, 0.3, 0.1];
const WHITE: Colour = [1.0; 3];
const COLOURS: [Colour; 6] = [
    [1.0, 0.82, 0.52],
    [0.1, 0.5, 1.0],
    [1.0, 0.15, 0.4],
    [0.1, 0.9, 0.6],
    [0.6, 0.25, 1.0],
    [1.0, 0.4, 0.05],
];

struct Sight {
    room: Room,
    scene: Scene,
    /// Wherever the mouse was clicked. The latest few places have a lamp.
    clicks: Vec<Point>,
    flat: Program,
    glow: Program,
    floor: Floor,
    mesh: Mesh,
}

impl Lesson for Sight {
    type Params = Params;

    const EXPORT: Option<&str> = Some("the region visible from the pointer, as an SVG polygon");

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let room = Room::load(&params.scene)?;
        let vertex_shader = || shader!("sight/0-scene", "room.vert");
        Ok(Self {
            // The slow part is done once: the room is cut into triangles, with the walls as edges.
            scene: Scene::from_plan(room.resting()),
            clicks: Vec::new(),
            flat: Program::new(gl, vertex_shader(), shader!("sight/0-scene", "paint.frag"))?,
            glow: Program::new(gl, vertex_shader(), shader!("sight/6-exact", "glow.frag"))?,
            floor: Floor::new(gl, &room)?,
            mesh: Mesh::new(gl),
            room,
        })
    }

    fn input(&mut self, event: Event, frame: &Frame, _params: &mut Params) {
        match event {
            Event::Click => self.clicks.push(self.room.pointer(frame)),
            Event::Key(Key::Char('c')) => self.clicks.clear(),
            _ => {}
        }
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let projection = self.room.projection(frame);
        let turning = self.room.turning(frame.time);
        let lit = frame.time_shadow(|| self.lit(frame, params.fireflies, &turning));
        let lit = match self.floor.fit(gl, frame.size, projection).and(lit) {
            Ok(lit) => lit,
            Err(error) => return gl.report(error.to_string()),
        };
        let (in_hand, _) = &lit[0];
        self.room.export_polygon(frame, &in_hand.corners);
        frame.note("Click to leave a lamp here.");
        frame.button("Clear the lamps (C)", Key::Char('c'));

        for program in [&self.flat, &self.glow, &self.floor.program] {
            program.set("projection", projection);
        }
        self.glow.set("reach", params.reach);
        unsafe {
            gl.clear_color(0.05, 0.06, 0.12, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            // Each lamp adds its share of what is still dark, so many of them approach white.
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_COLOR);
        }
        lit.iter().for_each(|(region, colour)| self.draw_light(region, *colour));
        self.floor.draw(gl, params.walls || params.debug);
        unsafe { gl.disable(glow::BLEND) };

        if params.debug {
            let rays = in_hand.corners.iter().map(|&corner| [in_hand.viewer, corner]);
            self.paint(glow::LINES, &self.room.lines(rays), RAY);
        }
        if params.walls || params.debug {
            self.paint(glow::LINES, &self.room.lines(turning), WALL);
        }
        for (region, _) in &lit {
            self.paint(glow::TRIANGLE_FAN, &scene::bulb(self.room.to_world(region.viewer)), WHITE);
        }
    }
}

impl Sight {
    /// What each lamp lights, and its colour. The lamp in hand comes first.
    fn lit(&self, frame: &Frame, flies: u32, turning: &[Wall]) -> Result<Vec<(Region, Colour)>> {
        let in_hand = (self.clicks.len(), self.room.pointer(frame));
        let lamps = self.clicks.iter().copied().enumerate().chain([in_hand]);
        let flies = (1..=flies as usize).map(|fly| (fly, self.room.firefly(fly, frame.time)));
        let shine = |(number, lamp): (usize, _)| {
            Ok((self.scene.visible_among(lamp, turning)?, COLOURS[number % COLOURS.len()]))
        };
        lamps.rev().take(COLOURS.len()).chain(flies).map(shine).collect()
    }

    fn draw_light(&mut self, Region { viewer, corners }: &Region, colour: Colour) {
        let fan = [viewer].into_iter().chain(corners).chain(corners.first());
        let fan: Vec<_> = fan.map(|&corner| self.room.to_world(corner)).collect();
        self.glow.set("lamp", fan[0]);
        self.glow.set("paint", colour);
        self.mesh.set_attribute(0, &fan);
        self.mesh.draw(glow::TRIANGLE_FAN);
    }

    fn paint(&mut self, mode: u32, vertices: &[Vec2], colour: Colour) {
        self.flat.set("paint", colour);
        self.mesh.set_attribute(0, vertices);
        self.mesh.draw(mode);
    }
}

fn main() -> ExitCode {
    glkit::run::<Sight>()
}
