use std::f32::consts::{PI, TAU};

use glkit::prelude::*;
use meshes::Bounds;

/// How a camera, a light or a mesh moves. The default is to hold still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The point that it spins and swings about.
    pub(crate) about: Vec3,
    /// About the vertical, in radians a second.
    pub(crate) spin: f32,
    /// About the z axis, in radians each way.
    pub(crate) swing: f32,
    /// The way to the far end of its path.
    pub(crate) travel: Vec3,
    /// How many swings, and journeys there and back, it makes in a second.
    pub(crate) rate: f32,
}

impl Motion {
    /// From where a thing is at time 0 to where it is at `time`.
    pub fn at(&self, time: f32) -> Mat4 {
        let (sin, cos) = (TAU * self.rate * time).sin_cos();
        glm::translation(&(self.about + self.travel * (1.0 - cos) / 2.0))
            * glm::rotation(self.swing * sin, &Vec3::z())
            * glm::rotation(self.spin * time, &Vec3::y())
            * glm::translation(&-self.about)
    }

    pub fn carry(&self, point: Vec3, time: f32) -> Vec3 {
        (self.at(time) * point.push(1.0)).xyz()
    }

    /// Boxes that together hold every place that a point is carried to.
    pub fn path(self, point: Vec3) -> impl Iterator<Item = Bounds> {
        let arm = point - self.about;
        let (stops, gap) = if self.spin == 0.0 { (1, 0.0) } else { (64, PI / 64.0) };
        let slack = vec3(gap, 0.0, gap).add_scalar(self.swing.abs().min(2.0)) * arm.norm();
        (0..stops).map(move |stop| {
            let start = point + (glm::rotate_y_vec3(&arm, 2.0 * gap * stop as f32) - arm);
            let Bounds { min, max } = Bounds::around(&[start, start + self.travel]);
            Bounds { min: min - slack, max: max + slack }
        })
    }

    /// A point never strays further than this from where it starts.
    pub fn range(&self, point: Vec3) -> f32 {
        let turn = if self.spin == 0.0 { self.swing.abs().min(2.0) } else { 2.0 };
        self.travel.norm() + turn * point.metric_distance(&self.about)
    }
}
