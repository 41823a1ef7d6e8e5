//! The room in one frame, ready for rays.

use floorplan::{Plan, Point};
use glkit::prelude::*;
use glkit::{Item, Items, Numbers};

use crate::Room;

/// How far the light keeps from every wall, as a share of the room's diagonal. That is under a
/// pixel, and enough for `f32` to tell which side of the wall it is on.
const CLEARANCE: f64 = 1.0 / 4000.0;

/// Where everything is in one frame, in world coordinates.
pub struct Moment {
    /// Under the mouse, but always inside the room and never quite on a wall.
    pub light: Vec2,
    /// The two ends of each wall. Walls meet only at their ends, and close the room all round.
    pub walls: Vec<[Vec2; 2]>,
    /// Every point at which a wall ends, once.
    pub corners: Vec<Vec2>,
}

impl Room {
    /// The room at a frame's time, lit from its pointer.
    pub fn at(&self, frame: &Frame) -> Moment {
        let plan = self.plan_at(frame.time).unwrap_or_else(|error| {
            frame.note(format!("The turning walls are left out: {error}"));
            self.resting().clone()
        });
        Moment {
            light: self.to_world(clear_of_walls(&plan, self.pointer(frame))),
            walls: plan.walls().map(|wall| wall.map(|end| self.to_world(end))).collect(),
            corners: plan.corners().iter().map(|&corner| self.to_world(corner)).collect(),
        }
    }
}

impl Moment {
    /// The ray to each hit, for a verdict to quote one that is wrong.
    pub(crate) fn rays(&self, hits: &[Vec2]) -> Items {
        let point = |place: Vec2| Point::new(place.x.into(), place.y.into());
        let ray = |&hit: &Vec2| {
            let apart = |wall: &&[Vec2; 2]| point(hit).distance_to(wall.map(point));
            let wall = self.walls.iter().min_by(|a, b| apart(a).total_cmp(&apart(b)));
            let [a, b] = wall.copied().unwrap_or_default();
            let along = (hit - self.light).normalize();
            let given = vec![along.x, along.y, a.x, a.y, b.x, b.y];
            // One that is aimed at a corner takes no turning to work out.
            let is_aimed = self.corners.iter().any(|corner| corner.metric_distance(&hit) < 1e-5);
            Item { given, result: vec![hit.x, hit.y], difficulty: f32::from(!is_aimed) }
        };
        Items {
            noun: "ray".into(),
            given: format!(
                "Take the ray along ({{}}, {{}}) from the light at {}, and the wall from ({{}}, {{}}) to ({{}}, {{}}).",
                Numbers(self.light.as_slice())
            ),
            result: "ends at ({}, {})".into(),
            tolerance: 0.003,
            any_order: true,
            list: hits.iter().map(ray).collect(),
            ..Items::default()
        }
    }
}

/// The nearest place to `wanted`, on a short spiral, that is in the room and on no wall.
fn clear_of_walls(plan: &Plan, wanted: Point) -> Point {
    let (room, wanted) = (plan.room(), plan.room().nearest(wanted));
    let size = room.size();
    let clearance = (size.length() * CLEARANCE).min(size.x.min(size.y) / 10.0);
    let spiral = (0..64).map(f64::from).map(|turn| {
        let (sin, cos) = (2.4 * turn).sin_cos();
        room.nearest(wanted + Point::new(cos, sin) * (clearance * turn.sqrt()))
    });
    let mut clear = spiral.filter(|at| plan.walls().all(|wall| at.distance_to(wall) >= clearance));
    clear.next().unwrap_or(wanted)
}
