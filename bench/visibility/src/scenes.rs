//! The inputs, which every contestant gets alike.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use floorplan::svg::Drawing;
use visibility::{Point, Room, Wall};

const VIEWERS: usize = 1000;

pub struct Input {
    pub name: String,
    pub room: Room,
    pub walls: Vec<Wall>,
    pub viewers: Vec<Point>,
}

impl Input {
    /// Small triangles and boxes, turned and placed at random, each in a cell of its own. A viewer
    /// sees about as much whatever the count.
    pub fn scattered(count: usize) -> Result<Self> {
        let mut random = Rng::with_seed(count as u64);
        let columns = (count as f64 / 3.5).sqrt().ceil() as usize;
        let mut cells: Vec<_> = (0..columns * columns).collect();
        random.shuffle(&mut cells);

        let mut walls = Vec::new();
        for (cell, sides) in cells.into_iter().zip([3, 4].into_iter().cycle()) {
            if walls.len() >= count {
                break;
            }
            let radius = 0.1 + 0.25 * random.f64();
            let mut within = |index| index as f64 + radius + (0.99 - 2.0 * radius) * random.f64();
            let centre = Point::new(within(cell % columns), within(cell / columns));
            let start = random.f64();
            let corner = |i: u32| {
                let (sin, cos) =
                    (TAU * (start + f64::from(i % sides) / f64::from(sides))).sin_cos();
                (centre + Point::new(cos, sin) * radius) * 10.0
            };
            walls.extend((0..sides).map(|i| [corner(i), corner(i + 1)]));
        }
        let side = 10.0 * columns as f64;
        let room = Room::new(Point::default(), Point::new(side, side))?;
        Ok(Self::new(format!("{count} walls"), room, walls))
    }

    pub fn from_svg(path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(Drawing::read(&std::fs::read(path)?)?);
        let drawing = read().with_context(|| format!("cannot load {}", path.display()))?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Self::new(name, drawing.room, drawing.walls()))
    }

    /// The same walls as a file that a step can open.
    pub fn svg(&self) -> String {
        let (Point { x, y }, Point { x: width, y: height }) = (self.room.min(), self.room.size());
        let mut path = String::new();
        for [from, to] in &self.walls {
            write!(path, "M{} {}L{} {}", from.x, from.y, to.x, to.y)
                .expect("a string takes any text");
        }
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}">
                 <path d="{path}" stroke="black"/>
               </svg>"#
        )
    }

    fn new(name: String, room: Room, walls: Vec<Wall>) -> Self {
        let mut random = Rng::with_seed(7);
        let size = room.size();
        let viewer = |_| room.min() + Point::new(size.x * random.f64(), size.y * random.f64());
        Self { name, room, walls, viewers: (0..VIEWERS).map(viewer).collect() }
    }
}
