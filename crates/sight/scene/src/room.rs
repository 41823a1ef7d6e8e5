//! A drawing, and how it sits in the world and in the window.

use floorplan::svg::{self, Drawing};
use floorplan::{Plan, Point, Wall};
use glkit::anyhow::ensure;
use glkit::prelude::*;

/// A shape whose id starts with this turns.
const TURNING: &str = "turning";
const RADIANS_A_SECOND: f64 = 0.5;
/// Three rays a corner, each tried against every wall, come to 12 million tests a frame here.
const MOST_WALLS_FOR_RAYS: usize = 2000;

/// The walls of an SVG file.
pub struct Room {
    resting: Plan,
    turning: Vec<Vec<Wall>>,
}

impl Room {
    /// Reads a drawing of any size.
    pub fn load(source: &Source) -> Result<Self> {
        source.parse(svg::MAX_BYTES as u64, |bytes| {
            let drawing = Drawing::read(bytes)?;
            if drawing.has_text_or_images {
                eprintln!("{source}: text and images cast no shadow. Convert them to paths first.");
            }
            let (mut resting, mut turning) = (Vec::new(), Vec::new());
            for shape in drawing.shapes {
                match shape.id.starts_with(TURNING) {
                    true => turning.push(shape.walls),
                    false => resting.extend(shape.walls),
                }
            }
            Ok(Self { resting: Plan::new(drawing.room, &resting)?, turning })
        })
    }

    /// Reads a drawing that is small enough to try every ray against every wall.
    pub fn load_for_rays(source: &Source) -> Result<Self> {
        let room = Self::load(source)?;
        let walls = room.plan_at(0.0)?.links().len();
        ensure!(
            walls <= MOST_WALLS_FOR_RAYS,
            "{source} has {walls} walls. This step tries every ray against every wall, and takes \
             at most {MOST_WALLS_FOR_RAYS}. Open the file with sight-6-exact, which takes millions"
        );
        Ok(room)
    }

    /// The walls that never move, the room's sides among them, in the drawing's coordinates.
    pub fn resting(&self) -> &Plan {
        &self.resting
    }

    /// The resting walls without the room's sides.
    pub fn inner_walls(&self) -> impl Iterator<Item = Wall> {
        let (min, max) = (self.resting.room().min(), self.resting.room().max());
        self.resting.walls().filter(move |[a, b]| {
            a.x.max(b.x) > min.x
                && a.x.min(b.x) < max.x
                && a.y.max(b.y) > min.y
                && a.y.min(b.y) < max.y
        })
    }

    /// Where the other walls are at a time. Each shape turns the other way from the one before.
    pub fn turning(&self, time: f32) -> Vec<Wall> {
        let mut walls = Vec::new();
        for (shape, way) in self.turning.iter().zip([1.0, -1.0].into_iter().cycle()) {
            let ends = shape.as_flattened();
            let middle = ends.iter().fold(Point::default(), |sum, &end| sum + end);
            let middle = middle * (1.0 / ends.len() as f64);
            let (sin, cos) = (way * RADIANS_A_SECOND * f64::from(time)).sin_cos();
            let turn = |end: Point| {
                let Point { x, y } = end - middle;
                middle + Point::new(x * cos - y * sin, x * sin + y * cos)
            };
            walls.extend(shape.iter().map(|wall| wall.map(turn)));
        }
        walls
    }

    /// All the walls at a time, split afresh where the turning ones now cross others.
    pub(crate) fn plan_at(&self, time: f32) -> Result<Plan, floorplan::Error> {
        if self.turning.is_empty() {
            return Ok(self.resting.clone());
        }
        let walls: Vec<_> = self.resting.walls().chain(self.turning(time)).collect();
        Plan::new(self.resting.room(), &walls)
    }

    /// The mouse, in the drawing's coordinates. It may be outside the room.
    pub fn pointer(&self, frame: &Frame) -> Point {
        let window = Point::new(frame.size.width.into(), frame.size.height.into());
        let offset = Point::new(frame.pointer.x.into(), frame.pointer.y.into()) - window * 0.5;
        let (room, size) = (self.resting.room(), self.resting.room().size());
        room.centre() + offset * (size.x / window.x).max(size.y / window.y)
    }

    /// Where a wandering lamp is, in the drawing's coordinates. Each has its own Lissajous curve.
    pub fn firefly(&self, number: usize, time: f32) -> Point {
        let (room, number, time) = (self.resting.room(), number as f64, f64::from(time));
        let x = (time * (0.16 + 0.03 * number) + 2.1 * number).cos();
        let y = (time * (0.33 - 0.03 * number) + 2.1 * number).sin();
        room.centre() + Point::new(x * room.size().x, y * room.size().y) * 0.44
    }

    /// From the drawing's coordinates to the world's.
    pub fn to_world(&self, point: Point) -> Vec2 {
        let Point { x, y } = (point - self.resting.room().centre()) * (1.0 / self.unit());
        vec2(x as f32, -y as f32)
    }

    /// The ends of some walls in the world, two by two, as `glow::LINES` takes them.
    pub fn lines(&self, walls: impl IntoIterator<Item = Wall>) -> Vec<Vec2> {
        walls.into_iter().flatten().map(|end| self.to_world(end)).collect()
    }

    /// The room's four corners in the world, in the order of a triangle fan.
    pub fn floor(&self) -> [Vec2; 4] {
        self.resting.room().sides().map(|[corner, _]| self.to_world(corner))
    }

    /// From the world to clip space: the room is as large as fits the window, and centred.
    pub fn projection(&self, frame: &Frame) -> Mat4 {
        let (half, aspect) = (self.floor()[0].abs(), frame.size.aspect());
        // Drivers disagree about a line that lies just on the window's edge, so the room's sides
        // are put an eighth of a pixel beyond it.
        let overhang = 0.25 / frame.size.width.min(frame.size.height) as f32;
        let top = half.y.max(half.x / aspect) * (1.0 - overhang);
        glm::ortho(-top * aspect, top * aspect, -top, top, -1.0, 1.0)
    }

    /// Offers a polygon in the drawing's coordinates to `--export`.
    pub fn export_polygon(&self, frame: &Frame, corners: &[Point]) {
        frame.export(|| Export::Svg(svg::polygon(self.resting.room(), corners)));
    }

    /// Offers points in the world to the checker, which compares them in pixels.
    pub fn export_hits(&self, frame: &Frame, hits: &[Vec2]) {
        let projection = self.projection(frame);
        let [width, height] = frame.extent().into();
        let pixel = |hit: &Vec2| {
            let clip = projection * vec4(hit.x, hit.y, 0.0, 1.0);
            [(1.0 + clip.x) / 2.0 * width, (1.0 - clip.y) / 2.0 * height]
        };
        frame.export(|| Export::Points(hits.iter().map(pixel).collect()));
        frame.describe(|_| Some(self.at(frame).rays(hits)));
    }

    /// The length in the drawing of one unit of the world.
    fn unit(&self) -> f64 {
        let size = self.resting.room().size();
        size.x.max(size.y) / 2.0
    }
}
