//! A draw's primitives, to be looked up by where they are, in whatever order they were drawn.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use probe::capture::{Numbers, Vertices};

use crate::diagnosis::inputs::{Reader, same_shader};
use crate::diagnosis::pairing::Pair;
use crate::diagnosis::side::Drawn;
use crate::regions::Pixel;

pub type Point = [f32; 4];

pub struct Shape<'a> {
    pub vertices: Cow<'a, Vertices>,
    viewport: [f32; 4],
    height: f32,
    /// Where each corner is, in a right program's terms.
    places: Places,
}

/// Points that can be looked up.
struct Places {
    points: Vec<Point>,
    /// Their numbers, in the order of [`rank`].
    ranked: Vec<(f32, usize)>,
}

impl Places {
    fn new(points: Vec<Point>) -> Self {
        let mut ranked: Vec<_> = points.iter().map(|&it| rank(it)).zip(0..).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { points, ranked }
    }

    fn at(&self, place: Point) -> impl Iterator<Item = usize> {
        let (middle, room) = (rank(place), room(place));
        let from = self.ranked.partition_point(|it| it.0 < middle - room);
        let near = self.ranked[from..].iter().take_while(move |it| it.0 <= middle + room);
        near.map(|it| it.1).filter(move |&number| same_place(self.points[number], place))
    }
}

/// An edge that one shape's triangles run along more often than another's do.
#[derive(Default)]
pub struct Surplus {
    /// Running the other way counts as −1.
    pub times: i32,
    /// One of the other shape's triangles at that edge.
    pub primitive: Option<usize>,
}

/// How far a number may be off in a point of this size. Far away, rounding is coarse.
fn room(point: Point) -> f32 {
    2e-4 + 4e-4 * point.iter().fold(0.0_f32, |most, it| most.max(it.abs()))
}

pub fn same_place(a: Point, b: Point) -> bool {
    let room = room(b);
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= room)
}

/// Whether two points of clip space are one. Scaling all four numbers alike moves nothing.
pub fn land_together(a: Point, b: Point, tolerance: f32) -> bool {
    unit(a).iter().zip(unit(b)).all(|(a, b)| (a - b).abs() <= tolerance)
}

fn unit(point: Point) -> Point {
    let length = point.iter().map(|it| it * it).sum::<f32>().sqrt();
    point.map(|it| it / length.max(1e-30))
}

/// A direction along which no grid lines up.
fn rank([x, y, z, _]: Point) -> f32 {
    0.5 * x + 0.31 * y + 0.19 * z
}

impl<'a> Shape<'a> {
    /// Both draws, if they have positions. Where one holds only a sample, so does the other.
    pub fn of_both(yours: Drawn<'a>, right: Drawn<'a>) -> Option<[Self; 2]> {
        let both = [yours, right].map(|it| &it.draw.vertices);
        let are_whole = both.iter().all(|it| it.is_whole());
        both.iter().all(|it| !it.attributes.is_empty()).then_some(())?;
        let [mut own, theirs] = [yours, right].map(|Drawn { made, draw }| {
            let vertices = if are_whole {
                Cow::Borrowed(&draw.vertices)
            } else {
                Cow::Owned(draw.vertices.sampled())
            };
            Self {
                // The first attribute is taken for the position.
                places: Places::new(vertices.attributes[0].values.clone()),
                viewport: made.call.settings.viewport.map(|it| it as f32),
                height: made.call.target.size.map_or(0.0, |size| size.height as f32),
                vertices,
            }
        });
        if !same_shader(&Pair { yours, right }, Reader::Vertex) {
            own.translate(&theirs);
        }
        Some([own, theirs])
    }

    /// Another shader may be handed other numbers for the same corner. That is known by where it lands.
    fn translate(&mut self, right: &Self) {
        let landings = Places::new(right.vertices.clip.iter().map(|&it| unit(it)).collect());
        let mut places = std::mem::take(&mut self.places.points);
        for (place, &clip) in places.iter_mut().zip(&self.vertices.clip) {
            let is_it = |&it: &usize| land_together(clip, right.vertices.clip[it], 2e-5);
            let same = landings.at(unit(clip)).find(is_it).filter(|_| !right.has(*place));
            *place = same.map_or(*place, |it| right.place(it));
        }
        self.places = Places::new(places);
    }

    pub fn place(&self, corner: usize) -> Point {
        self.places.points[corner]
    }

    pub fn primitives(&self) -> Range<usize> {
        0..self.vertices.held()
    }

    pub fn corners(&self, primitive: usize) -> Range<usize> {
        primitive * self.vertices.corners..(primitive + 1) * self.vertices.corners
    }

    /// The corners that lie at a place.
    pub fn at(&self, place: Point) -> impl Iterator<Item = usize> {
        self.places.at(place)
    }

    pub fn has(&self, place: Point) -> bool {
        self.at(place).next().is_some()
    }

    /// Its own primitive with the corners of one of `other`'s, in any order.
    pub fn like(&self, other: &Self, primitive: usize) -> Option<usize> {
        let theirs = other.corners(primitive).map(|corner| other.place(corner));
        let candidates = self.at(other.place(other.corners(primitive).start));
        candidates.map(|corner| corner / self.vertices.corners).find(|&own| {
            let ours = self.corners(own).map(|corner| self.place(corner));
            ours.clone().all(|a| theirs.clone().any(|b| same_place(a, b)))
                && theirs.clone().all(|b| ours.clone().any(|a| same_place(a, b)))
        })
    }

    /// How the borders of two sets of triangles differ, if the other has no corner that this lacks.
    pub fn border_beside(&self, other: &Self) -> Option<Vec<Surplus>> {
        (self.vertices.corners == 3 && self.vertices.is_whole()).then_some(())?;
        let mut edges = BTreeMap::<_, Surplus>::new();
        for (shape, sign) in [(self, 1), (other, -1)] {
            for primitive in shape.primitives() {
                let point = |corner| self.at(shape.place(corner)).next();
                let points: Vec<_> = shape.corners(primitive).map(point).collect::<Option<_>>()?;
                let sides = points.iter().zip(points.iter().cycle().skip(1));
                for (&from, &to) in sides.filter(|(from, to)| from != to) {
                    let edge = edges.entry((from.min(to), from.max(to))).or_default();
                    edge.times += if from < to { sign } else { -sign };
                    edge.primitive = (sign < 0).then_some(primitive);
                }
            }
        }
        Some(edges.into_values().filter(|edge| edge.times != 0).collect())
    }

    /// Whether a triangle covers a pixel's centre. It may reach behind the eye.
    pub fn covers(&self, primitive: usize, (x, y): Pixel) -> bool {
        let Some(&[a, b, c]) = self.vertices.clip.get(self.corners(primitive)) else {
            return false;
        };
        let [left, bottom, width, height] = self.viewport;
        let (across, up) =
            ((x as f32 + 0.5 - left) / width, (self.height - y as f32 - 0.5 - bottom) / height);
        let pixel = [2.0 * across - 1.0, 2.0 * up - 1.0, 0.0, 1.0];
        let whole = turn(a, b, c);
        whole != 0.0
            && [turn(pixel, b, c), turn(a, pixel, c), turn(a, b, pixel)]
                .iter()
                .all(|part| part / whole >= 0.0)
    }

    /// Of some primitives, one that covers one of the pixels, or else the first.
    pub fn telling(&self, primitives: &[usize], pixels: &[Pixel]) -> Option<usize> {
        let mut few = pixels.iter().step_by(pixels.len().div_ceil(16).max(1));
        let covering = few.find_map(|&pixel| primitives.iter().find(|&&it| self.covers(it, pixel)));
        covering.or(primitives.first()).copied()
    }

    /// The triangles' area, and its moments. Two ways to cut one surface up give the same.
    pub fn moments(&self) -> [f64; 4] {
        let mut sums = [0.0; 4];
        for primitive in self.primitives().filter(|_| self.vertices.corners == 3) {
            let [a, b, c] = [0, 1, 2].map(|it| self.place(3 * primitive + it).map(f64::from));
            let side = |to: [f64; 4]| [0, 1, 2].map(|axis| to[axis] - a[axis]);
            let (u, v) = (side(b), side(c));
            let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
            let area = normal.iter().map(|it| it * it).sum::<f64>().sqrt();
            sums[3] += area;
            (0..3).for_each(|axis| sums[axis] += area * (a[axis] + b[axis] + c[axis]) / 3.0);
        }
        sums
    }

    /// A corner's position as the student would write it.
    pub fn words(&self, corner: usize) -> String {
        self.point_words(self.vertices.attributes[0].values[corner])
    }

    pub fn point_words(&self, point: Point) -> String {
        let width = self.vertices.attributes[0].width;
        Numbers(&point[..if width == 4 && point[2..] == [0.0, 1.0] { 2 } else { width }])
            .to_string()
    }

    pub fn primitive_words(&self, primitive: usize) -> String {
        self.corners(primitive).map(|corner| self.words(corner)).collect::<Vec<_>>().join(", ")
    }
}

/// Positive if three points of clip space run anticlockwise on the screen.
pub fn turn(a: Point, b: Point, c: Point) -> f64 {
    let [a, b, c] = [a, b, c].map(|[x, y, _, w]| [x, y, w].map(f64::from));
    a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
}
