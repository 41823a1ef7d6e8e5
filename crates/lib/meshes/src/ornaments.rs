//! Two meshes that are made for their shadows: a pierced lantern, and the crown of a tree.

use std::f32::consts::{PI, TAU};

use nalgebra_glm::{self as glm, Vec2, Vec3, vec2, vec3};

use crate::Mesh;

/// The turn from one seed of a sunflower to the next. Its multiples never line up.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// How many panes each band of the lantern has.
const PANES: usize = 24;

/// The hole in a pane.
#[derive(Clone, Copy)]
enum Hole {
    Star,
    Petal,
    Lozenge,
}

impl Hole {
    /// How many corners it has.
    fn corners(self) -> usize {
        if let Self::Lozenge = self { 8 } else { 16 }
    }

    /// One of those, in a pane that reaches 1 each way. The first lies along x.
    fn corner(self, number: usize) -> Vec2 {
        let (sin, cos) = (TAU * number as f32 / self.corners() as f32).sin_cos();
        match self {
            Self::Star => vec2(cos, sin) * [0.93, 0.56][number % 2],
            Self::Petal => vec2(0.66 * cos * cos.abs().sqrt(), 0.93 * sin),
            Self::Lozenge => vec2(cos, sin) * 0.8 / (cos.abs() + sin.abs()),
        }
    }
}

/// A globe of radius 1 and no thickness, pierced all over, and open at the bottom.
pub fn lantern() -> Mesh {
    use Hole::*;
    // Each band's hole, and the latitude in degrees at which it ends.
    #[rustfmt::skip]
    let bands = [
        (Petal, -58.0), (Star, -48.0), (Lozenge, -42.0), (Star, -30.0), (Petal, -13.0),
        (Lozenge, -7.5), (Star, 7.5), (Lozenge, 13.0), (Petal, 30.0), (Star, 42.0), (Lozenge, 48.0),
        (Star, 58.0), (Petal, 84.0),
    ];
    let (mut points, mut triangles, mut low) = (Vec::new(), Vec::new(), -80.0);
    for (hole, high) in bands {
        let corners = hole.corners();
        for pane in 0..PANES {
            let on_globe = |place: Vec2| {
                let longitude = TAU * (pane as f32 + (1.0 + place.x) / 2.0) / PANES as f32;
                let latitude = f32::to_radians(low + (high - low) * (1.0 + place.y) / 2.0);
                let (up, out) = latitude.sin_cos();
                vec3(out * longitude.cos(), up, -out * longitude.sin())
            };
            // The metal runs from each corner of the hole out to the pane's edge. Every pane has the
            // same eight points there, so no light slips between neighbours.
            let first = points.len() as u32;
            let rim = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
            points.extend(rim.map(|(x, y)| on_globe(vec2(x as f32, y as f32))));
            points.extend((0..corners).map(|number| on_globe(hole.corner(number))));
            let inner = |number: usize| first + 8 + (number % corners) as u32;
            let outer = |number: usize| first + (number * 8).div_ceil(corners) as u32 % 8;
            for this in 0..corners {
                triangles.push([inner(this), outer(this), outer(this + 1)]);
                triangles.push([inner(this), outer(this + 1), inner(this + 1)]);
            }
        }
        low = high;
    }
    Mesh::new(&points, &triangles)
}

/// Clumps of leaves with gaps between them, in a ball of about radius 1.
pub fn foliage() -> Mesh {
    const CLUMPS: usize = 30;
    let (mut crown, clump) = (Mesh::default(), icosahedron());
    for number in (0..CLUMPS).map(|number| number as f32) {
        let up = 1.0 - 2.0 * (number + 0.5) / CLUMPS as f32;
        let (sin, cos) = (GOLDEN_ANGLE * number).sin_cos();
        let outward = vec3(cos, 0.0, sin) * (1.0 - up * up).sqrt() + Vec3::y() * up;
        let size = 0.29 + 0.07 * (5.0 * number).sin();
        let place = glm::translation(&(outward * (0.62 + 0.22 * (2.0 * number).sin())))
            * glm::scaling(&vec3(size, 0.7 * size, size))
            * glm::rotation(number, &outward);
        crown.append(&clump.clone().transformed(&place));
    }
    crown
}

/// Two poles, and between them a belt of ten corners that go up and down by turns.
fn icosahedron() -> Mesh {
    let belt = (0..10).map(|number| {
        let (sin, cos) = (PI * number as f32 / 5.0).sin_cos();
        vec3(cos, [0.5, -0.5][number % 2], -sin).normalize()
    });
    let points: Vec<_> = belt.chain([Vec3::y(), -Vec3::y()]).collect();
    let triangles = (0..10).step_by(2).flat_map(|high| {
        let [low, next_high, next_low] = [1, 2, 3].map(|ahead| (high + ahead) % 10);
        [
            [10, high, next_high],
            [high, low, next_high],
            [low, next_low, next_high],
            [11, next_low, low],
        ]
    });
    Mesh::new(&points, &triangles.collect::<Vec<_>>())
}
