//! Finding the triangle that the viewer stands in.

use floorplan::{Point, Wall};

use crate::curve::z_order;
use crate::exact::turns_left;
use crate::mesh::Mesh;

/// Within this many grid steps of a wall, the viewer counts as on it. Splitting a wall may move it
/// by half a step, and that must not change the side that the viewer is on.
pub const CLEARANCE: f64 = 4.0;
/// The step off a wall, in grid steps. No wall that people draw is likely to have this slope.
const STEP_OFF: Point = Point::new(251.0, 17.0);

/// A viewer on the room's grid that is clear of every wall, and its triangle.
#[derive(Clone, Copy)]
pub struct Spot {
    pub viewer: Point,
    pub triangle: usize,
}

impl Mesh {
    /// Brings a viewer into the room, and off the mesh's walls and any `others`.
    pub fn spot(&self, viewer: Point, others: &[Wall]) -> Spot {
        let room = &self.room;
        let wanted = room.nearest(viewer);
        let mut viewer = wanted;
        for attempt in 1u32.. {
            let triangle = self.triangle_at(viewer);
            // Only walls packed as tightly as the grid could use up the attempts.
            if attempt > 64 || self.is_clear(viewer, triangle, others) {
                return Spot { viewer, triangle };
            }
            // The steps follow a parabola, which no wall can run along.
            let n = f64::from(attempt);
            let step = Point::new(STEP_OFF.x * n, STEP_OFF.y * n * n) * room.step();
            let inwards =
                |at: f64, by: f64, max: f64| if at + by < max { at + by } else { at - by };
            viewer.x = inwards(wanted.x, step.x, room.max().x);
            viewer.y = inwards(wanted.y, step.y, room.max().y);
        }
        unreachable!("the attempts run out first")
    }

    fn is_clear(&self, viewer: Point, triangle: usize, others: &[Wall]) -> bool {
        let triangle = &self.triangles[triangle];
        let around = (0..3).map(|i| {
            let ends = triangle.ends(i);
            // Every corner is the end of some wall, though perhaps of none in this triangle.
            if triangle.edge(i).is_wall() { ends } else { [ends[0]; 2] }
        });
        let clearance = CLEARANCE * self.room.step();
        around.chain(others.iter().copied()).all(|wall| viewer.distance_to(wall) > clearance)
    }

    /// Starts nearby, and keeps crossing an edge that has the point on its far side.
    pub fn triangle_at(&self, point: Point) -> usize {
        let mut triangle = self.places.near(z_order(&self.room, point));
        // Always trying the edges in one order can lead round in a circle. A random order cannot.
        let mut dice = 1u32;
        loop {
            dice = dice.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            let first = (dice >> 16) as usize;
            let exit = (first..first + 3).map(|i| i % 3).find(|&i| {
                let [right, left] = self.triangles[triangle].ends(i);
                turns_left(left - point, right - point)
            });
            match exit {
                Some(i) => triangle = self.neighbours[triangle][i] as usize,
                None => return triangle,
            }
        }
    }
}
