//! From usvg's paths to straight walls.

use usvg::tiny_skia_path::{self, PathSegment};

use super::Shape;
use crate::{Error, Point, Room, Wall, snap};

/// How far a wall may stray from the curve that it stands for, as a share of the room's diagonal.
const TOLERANCE: f64 = 1.0 / 5000.0;
/// Enough for any curve near the room. One that is light years long gets no more.
const MAX_WALLS_A_CURVE: f64 = 1024.0;

/// The outlines of all the visible paths in a tree, moved by `origin`.
pub fn shapes(tree: &usvg::Tree, origin: Point, room: Room) -> Result<Vec<Shape>, Error> {
    let mut tracer = Tracer { shapes: Vec::new(), walls: 0, room };
    let start = Frame { origin, x: Point::new(1.0, 0.0), y: Point::new(0.0, 1.0) };
    tracer.group(tree.root(), start, "")?;
    Ok(tracer.shapes)
}

/// A group's origin and axes, as seen in the room. usvg has them too, but in single precision.
#[derive(Clone, Copy)]
struct Frame {
    origin: Point,
    x: Point,
    y: Point,
}

impl Frame {
    fn step(self, x: f32, y: f32) -> Point {
        self.x * x.into() + self.y * y.into()
    }

    fn place(self, point: tiny_skia_path::Point) -> Point {
        self.origin + self.step(point.x, point.y)
    }

    fn then(self, inner: usvg::Transform) -> Self {
        Self {
            origin: self.origin + self.step(inner.tx, inner.ty),
            x: self.step(inner.sx, inner.ky),
            y: self.step(inner.kx, inner.sy),
        }
    }
}

struct Tracer {
    shapes: Vec<Shape>,
    walls: usize,
    room: Room,
}

impl Tracer {
    fn group(&mut self, group: &usvg::Group, outer: Frame, id: &str) -> Result<(), Error> {
        let frame = outer.then(group.transform());
        for node in group.children() {
            // A copy made by <use> has its id on the group around it.
            let id = if node.id().is_empty() { id } else { node.id() };
            match node {
                usvg::Node::Group(inner) if inner.opacity().get() > 0.0 => {
                    self.group(inner, frame, id)?
                }
                usvg::Node::Path(path) if shows(path) => {
                    let walls = self.trace(path.data(), frame)?;
                    self.walls += walls.len();
                    self.shapes.push(Shape { id: id.to_owned(), walls });
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn trace(&self, path: &tiny_skia_path::Path, frame: Frame) -> Result<Vec<Wall>, Error> {
        let mut walls = Vec::new();
        let (mut start, mut pen) = (Point::default(), Point::default());
        let at = |point| frame.place(point);
        for segment in path.segments() {
            let controls: &[Point] = match segment {
                PathSegment::MoveTo(to) => {
                    (start, pen) = (at(to), at(to));
                    continue;
                }
                PathSegment::LineTo(to) => &[pen, at(to)],
                PathSegment::QuadTo(a, to) => &[pen, at(a), at(to)],
                PathSegment::CubicTo(a, b, to) => &[pen, at(a), at(b), at(to)],
                PathSegment::Close => &[pen, start],
            };
            let pieces = self.pieces(controls);
            for piece in 1..=pieces {
                let next = bezier(controls, f64::from(piece) / f64::from(pieces));
                if next != pen {
                    walls.push([pen, next]);
                }
                pen = next;
            }
            snap::within_limit(self.walls + walls.len())?;
        }
        Ok(walls)
    }

    /// How many equal steps keep a Bézier curve within the tolerance, by Wang's formula.
    fn pieces(&self, controls: &[Point]) -> u32 {
        // A curve stays between its control points, so this one never enters the room.
        let (min, max) = (self.room.min(), self.room.max());
        let all = |outside: &dyn Fn(&Point) -> bool| controls.iter().all(outside);
        if all(&|p| p.x < min.x)
            || all(&|p| p.x > max.x)
            || all(&|p| p.y < min.y)
            || all(&|p| p.y > max.y)
        {
            return 1;
        }
        let bends =
            controls.windows(3).map(|three| (three[0] + three[2] - three[1] * 2.0).length());
        let degree = (controls.len() - 1) as f64;
        let error = degree * (degree - 1.0) / 8.0 * bends.fold(0.0, f64::max);
        let tolerance = self.room.size().length() * TOLERANCE;
        ((error / tolerance).sqrt().ceil().min(MAX_WALLS_A_CURVE) as u32).max(1)
    }
}

/// What cannot be seen is no wall. Drawing programs leave such boxes to catch the mouse.
fn shows(path: &usvg::Path) -> bool {
    let opacities =
        [path.fill().map(usvg::Fill::opacity), path.stroke().map(usvg::Stroke::opacity)];
    path.is_visible() && opacities.iter().flatten().any(|opacity| opacity.get() > 0.0)
}

/// The point `t` of the way along a Bézier curve, by de Casteljau's construction.
fn bezier(controls: &[Point], t: f64) -> Point {
    match controls {
        [only] => *only,
        _ => bezier(&controls[..controls.len() - 1], t) * (1.0 - t) + bezier(&controls[1..], t) * t,
    }
}
