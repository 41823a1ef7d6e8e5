//! Scissors and glue: outlines become coloured triangles.

use nalgebra_glm::{Vec2, Vec3, lerp, vec2, vec3};

use super::Vertex;

/// Triangles, whose corners run counter-clockwise when seen from the front.
#[derive(Default)]
pub struct Paper {
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, each the number of a vertex.
    pub indices: Vec<u16>,
}

/// A piece's colours at its foot and at its top, as a web page writes them.
pub type Dye = [u32; 2];

impl Paper {
    /// Adds a piece that faces +z.
    pub(super) fn glue(&mut self, outline: &[Vec2], z: f32, dye: Dye) {
        self.fold(outline, dye, |point| vec3(point.x, point.y, z));
    }

    /// Adds a piece and its reflection in x = 0.
    pub(super) fn glue_pair(&mut self, outline: &[Vec2], z: f32, dye: Dye) {
        self.glue(outline, z, dye);
        self.glue(&outline.iter().map(|it| vec2(-it.x, it.y)).collect::<Vec<_>>(), z, dye);
    }

    /// Adds a piece, with each point of it put where `place` says.
    pub(super) fn fold(&mut self, outline: &[Vec2], dye: Dye, place: impl Fn(Vec2) -> Vec3) {
        let first = self.vertices.len();
        self.indices.extend(triangles(outline).into_iter().map(|index| (first + index) as u16));
        let heights = || outline.iter().map(|point| point.y);
        let (foot, top) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        for &point in outline {
            let colour = lerp(&rgb(dye[0]), &rgb(dye[1]), (point.y - foot) / (top - foot));
            let position = place(point);
            self.vertices.push([position.x, position.y, position.z, colour.x, colour.y, colour.z]);
        }
    }
}

fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
    vec3(red, green, blue) / 255.0
}

/// An outline round points that are given in hundredths, as `"0,0! 50,10 0,20!"`. It has a corner
/// at each that is marked `!`, and curves past the others.
pub fn cut(pattern: &str) -> Vec<Vec2> {
    let read = |word: &str| {
        let (x, y) = word.trim_end_matches('!').split_once(',').expect("a point is x,y");
        let [x, y] = [x, y].map(|number| number.parse::<f32>().expect("a number") / 100.0);
        (vec2(x, y), word.ends_with('!'))
    };
    let mut points: Vec<_> = pattern.split_whitespace().map(read).collect();
    // Chaikin's method: snip off every corner that is not to stay, and then snip again.
    for _ in 0..3 {
        let snip = |index: usize| {
            let [before, (point, stays), after] = around(&points, index);
            let towards = |(other, _)| (lerp(&point, &other, 0.25), false);
            if stays { vec![(point, true)] } else { vec![towards(before), towards(after)] }
        };
        points = (0..points.len()).flat_map(snip).collect();
    }
    points.into_iter().map(|(point, _)| point).collect()
}

/// An outline, scaled about the origin and then moved to (x, y).
pub fn at(x: f32, y: f32, scale: f32, outline: &[Vec2]) -> Vec<Vec2> {
    outline.iter().map(|point| vec2(x, y) + point * scale).collect()
}

pub fn disc(x: f32, y: f32, radius: f32) -> Vec<Vec2> {
    at(x, y, radius, &cut("-106,-106 106,-106 106,106 -106,106"))
}

/// Ear clipping: takes off one corner after another, each a triangle with no other point in it.
fn triangles(outline: &[Vec2]) -> Vec<usize> {
    let mut left: Vec<_> = (0..outline.len()).collect();
    let turn =
        |a: usize, b: usize, c: usize| (outline[b] - outline[a]).perp(&(outline[c] - outline[a]));
    if (2..outline.len()).map(|last| turn(0, last - 1, last)).sum::<f32>() < 0.0 {
        left.reverse();
    }
    let mut indices = Vec::new();
    while left.len() > 2 {
        let is_ear = |&corner: &usize| {
            let [a, b, c] = around(&left, corner);
            let is_inside = |&it: &usize| {
                ![a, b, c].contains(&it)
                    && turn(a, b, it).min(turn(b, c, it)).min(turn(c, a, it)) >= 0.0
            };
            turn(a, b, c) >= 0.0 && !left.iter().any(is_inside)
        };
        let ear = (0..left.len()).find(is_ear).expect("an outline that does not cross itself");
        indices.extend(around(&left, ear));
        left.remove(ear);
    }
    indices
}

/// An item of a ring, between its neighbours.
fn around<T: Copy>(ring: &[T], index: usize) -> [T; 3] {
    [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()])
}
