//! The planar scene by rays and planes alone: no GL, no matrix, and no number from the steps.

use nalgebra_glm::{DVec3, vec3};
use probe::Probe;

/// A rectangle that is flat along one axis.
struct Quad {
    least: [f64; 3],
    most: [f64; 3],
}

const GROUND: Quad = Quad { least: [-2.0, -1.0, -5.0], most: [2.0, -1.0, -1.0] };
const ENDLESS_GROUND: Quad = Quad { least: [-1e9, -1.0, -1e9], most: [1e9, -1.0, 1e9] };
const OBJECTS: [Quad; 2] = [
    Quad { least: [0.25, -0.5, -1.75], most: [0.75, -0.5, -1.25] },
    Quad { least: [-1.0, -1.0, -3.0], most: [-1.0, 0.0, -2.5] },
];

impl Quad {
    fn hit(&self, from: DVec3, along: DVec3) -> Option<DVec3> {
        let flat = (0..3).find(|&axis| self.least[axis] == self.most[axis])?;
        let distance = (self.least[flat] - from[flat]) / along[flat];
        let point = from + along * distance;
        let within = |axis: usize| {
            axis == flat || (self.least[axis]..=self.most[axis]).contains(&point[axis])
        };
        (distance > 0.0 && (0..3).all(within)).then_some(point)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    Object,
    Ground,
    Shadow,
    /// Where a shadow would be, if the ground went on.
    Overhang,
    Sky,
}

/// The direction through a place in the frame, for a camera that sees 90° from top to bottom.
fn through(probe: &Probe, x: f64, y: f64) -> DVec3 {
    let (width, height) = (f64::from(probe.size.width), f64::from(probe.size.height));
    vec3((2.0 * x - width) / height, 1.0 - 2.0 * y / height, -1.0)
}

pub fn seen(probe: &Probe, x: f64, y: f64) -> Seen {
    let (eye, along, time) = (DVec3::zeros(), through(probe, x, y), f64::from(probe.time));
    let light = vec3(2.0 * time.sin(), 2.0, -2.0 + 2.0 * time.cos());
    let blocked =
        |point: DVec3| OBJECTS.iter().any(|quad| quad.hit(point, light - point).is_some());
    if OBJECTS.iter().any(|quad| quad.hit(eye, along).is_some()) {
        return Seen::Object;
    }
    match (GROUND.hit(eye, along).is_some(), ENDLESS_GROUND.hit(eye, along).is_some_and(blocked)) {
        (true, true) => Seen::Shadow,
        (true, false) => Seen::Ground,
        (false, true) => Seen::Overhang,
        (false, false) => Seen::Sky,
    }
}

/// Every pixel that is clear of all edges, with what it shows.
pub fn clear_pixels(probe: &Probe) -> Vec<((u32, u32), Seen)> {
    // A step's shadows lie a little under the ground, which moves their edges by up to this.
    const MARGIN: f64 = 0.6;
    let pixels = (0..probe.size.height).flat_map(|y| (0..probe.size.width).map(move |x| (x, y)));
    let clear = |(x, y): (u32, u32)| {
        let near = |(right, down): (f64, f64)| {
            seen(probe, f64::from(x) + 0.5 + right * MARGIN, f64::from(y) + 0.5 + down * MARGIN)
        };
        let centre = near((0.0, 0.0));
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .into_iter()
            .all(|it| near(it) == centre)
            .then_some(((x, y), centre))
    };
    pixels.filter_map(clear).collect()
}

/// Where a pixel's centre is on the ground's image, from (0, 0) at its top left to (1, 1).
pub fn on_image(probe: &Probe, (x, y): (u32, u32)) -> Option<(f64, f64)> {
    let point =
        GROUND.hit(DVec3::zeros(), through(probe, f64::from(x) + 0.5, f64::from(y) + 0.5))?;
    Some(((point.x + 2.0) / 4.0, (point.z + 5.0) / 4.0))
}
