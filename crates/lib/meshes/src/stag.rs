//! A stag, modelled from tubes as a sculptor would from rolls of clay.

use std::f32::consts::FRAC_PI_2;

use nalgebra_glm::{self as glm, Vec3, Vec4, vec3};

use crate::Mesh;
use crate::shapes::{Ends, skin};

/// The points that a tube passes through: x, y, z and its radius there, in centimetres.
type Spine = &'static [[i16; 4]];

#[rustfmt::skip]
const BODY: &[Spine] = &[
    // Trunk, neck, head and tail
    &[[50, 110, 0, 19], [36, 109, 0, 21], [10, 106, 0, 21], [-20, 103, 0, 26], [-36, 106, 0, 25]],
    &[[-32, 108, 0, 24], [-48, 128, 0, 20], [-56, 150, 0, 14], [-57, 170, 0, 10]],
    &[[-58, 173, 0, 11], [-69, 170, 4, 9], [-81, 165, 8, 6], [-89, 162, 10, 5]],
    &[[62, 120, 0, 5], [73, 123, 0, 5], [82, 131, 0, 1]],
    // A foreleg that stands, and one that is raised
    &[[-32, 102, -9, 15], [-32, 76, -9, 8], [-33, 52, -9, 4], [-33, 45, -9, 5], [-32, 30, -9, 3],
      [-32, 12, -9, 3], [-35, 4, -9, 4]],
    &[[-38, 102, 10, 16], [-53, 82, 11, 8], [-73, 69, 11, 4], [-77, 66, 11, 5]],
    &[[-77, 66, 11, 4], [-72, 51, 11, 3], [-66, 37, 11, 3], [-59, 31, 11, 4]],
    // The hind legs
    &[[49, 107, 7, 18], [50, 84, 9, 13], [63, 64, 9, 6], [75, 51, 9, 5], [78, 32, 9, 3],
      [80, 12, 9, 3], [78, 4, 9, 4]],
    &[[45, 107, -7, 18], [37, 84, -9, 12], [43, 63, -9, 6], [51, 49, -9, 5], [46, 30, -9, 3],
      [40, 12, -9, 3], [36, 4, -9, 4]],
];

/// One ear and one antler, measured from the crown of the head.
#[rustfmt::skip]
const CROWN: &[Spine] = &[
    &[[7, -2, 0, 2], [16, 1, 0, 5], [23, 4, 0, 4], [31, 8, 0, 0]],
    &[[3, 0, 0, 4], [13, 16, 0, 3], [36, 32, -3, 3], [53, 56, -5, 3], [55, 82, -3, 2], [44, 106, 0, 0]],
    &[[11, 14, 0, 3], [8, 26, 5, 2], [11, 40, 8, 0]],
    &[[27, 26, -2, 3], [23, 41, 2, 2], [14, 58, 5, 0]],
    &[[45, 42, -4, 3], [38, 60, 0, 2], [23, 78, 3, 0]],
    &[[55, 66, -5, 2], [45, 79, -2, 2], [29, 94, 0, 0]],
    &[[40, 36, -3, 3], [58, 39, 0, 2], [75, 52, 2, 0]],
    &[[53, 56, -5, 3], [68, 67, -6, 2], [76, 87, -6, 0]],
    &[[55, 80, -3, 2], [62, 92, 0, 2], [62, 108, 2, 0]],
];

/// A stag that stands on y = 0 and faces −x, with its antlers spread for a viewer on +z. It is
/// about 2.9 high. Its tubes run into one another, and each is closed.
pub fn stag() -> Mesh {
    stag_of(8, 20)
}

/// The same with a tenth of the triangles, for a frame that draws it many times.
pub fn rough_stag() -> Mesh {
    stag_of(2, 8)
}

fn stag_of(steps: usize, sides: u32) -> Mesh {
    let point = |&numbers: &[i16; 4]| Vec4::from(numbers.map(f32::from)) / 100.0;
    let model = |spines: &[Spine]| {
        let mut all = Mesh::default();
        for spine in spines {
            all.append(&tube(&spine.iter().map(point).collect::<Vec<_>>(), steps, sides));
        }
        all
    };
    let (mut stag, crown) = (model(BODY), model(CROWN));
    for side in [-1.0, 1.0] {
        let place = glm::translation(&vec3(-0.57, 1.8, 0.0)) * glm::scaling(&vec3(side, 1.0, 1.0));
        stag.append(&crown.clone().transformed(&place));
    }
    stag
}

/// A tube with round ends that curves through the points. Each point's w is the radius there.
/// It takes `steps` from one to the next.
fn tube(spine: &[Vec4], steps: usize, sides: u32) -> Mesh {
    // A Catmull–Rom spline: at each point it runs parallel to the line between its neighbours.
    let at = |n: usize| spine[n.clamp(1, spine.len()) - 1];
    let curve = (0..=(spine.len() - 1) * steps).map(|step| {
        let (n, t) = (step / steps, (step % steps) as f32 / steps as f32);
        let [a, b, c, d] = [n, n + 1, n + 2, n + 3].map(at);
        let cubic = (b - c) * 3.0 + d - a;
        b + (c - a + (a * 2.0 - b * 5.0 + c * 4.0 - d + cubic * t) * t) * t / 2.0
    });
    let curve: Vec<Vec4> = curve.collect();

    // Each hoop is a centre, the way that the tube runs there, and a radius.
    let hoop = |n: usize| {
        let forward = curve[(n + 1).min(curve.len() - 1)] - curve[n.saturating_sub(1)];
        (curve[n].xyz(), forward.xyz().normalize(), curve[n].w.max(0.004))
    };
    let cap = |(center, forward, radius): (Vec3, Vec3, f32), way: f32| {
        (1..=steps).map(move |step| {
            let (sin, cos) = (FRAC_PI_2 * step as f32 / steps as f32).sin_cos();
            (center + forward * way * radius * sin, forward, radius * cos.max(0.0))
        })
    };
    let hoops: Vec<_> = (cap(hoop(0), -1.0).rev())
        .chain((0..curve.len()).map(hoop))
        .chain(cap(hoop(curve.len() - 1), 1.0))
        .collect();

    let rows = hoops.len() as u32 - 1;
    skin(rows, sides, Ends::Pointed, |along, around| {
        let (center, forward, radius) = hoops[(along * rows as f32).round() as usize];
        // No tube here runs along z, so that axis can steady the hoops.
        let side = forward.cross(&Vec3::z()).normalize();
        center + (side * around.cos() + side.cross(&forward) * around.sin()) * radius
    })
}
