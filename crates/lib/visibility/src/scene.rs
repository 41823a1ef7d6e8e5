//! The queries.

use floorplan::{Error, Plan, Point, Room, Wall};

use crate::cull;
use crate::expand::expand;
use crate::locate::{CLEARANCE, Spot};
use crate::mesh::Mesh;
use crate::region::Region;

/// Walls at rest, made ready for any number of queries from any number of threads.
#[derive(Clone, Debug)]
pub struct Scene {
    mesh: Mesh,
}

impl Scene {
    /// Prepares any walls, in about n log n time for n walls and crossings.
    pub fn new(room: Room, walls: &[Wall]) -> Result<Self, Error> {
        Ok(Self::from_plan(&Plan::new(room, walls)?))
    }

    /// Prepares walls that are already split.
    pub fn from_plan(plan: &Plan) -> Self {
        Self { mesh: Mesh::new(plan) }
    }

    /// The region that `viewer` sees. The [crate's page](crate#awkward-viewers) says what a viewer
    /// on a wall or outside the room gets.
    pub fn visible_from(&self, viewer: Point) -> Region {
        if viewer.x.is_nan() || viewer.y.is_nan() {
            return Region { viewer, corners: Vec::new() };
        }
        self.region(self.mesh.spot(viewer, &[]))
    }

    /// The region that `viewer` sees with some `moving` walls added, just for this query.
    ///
    /// Moving walls may cross each other and those at rest. They cost a glance each, and then a
    /// small scene is made of only the walls that may be in view. If every wall moves, start from
    /// a scene with none.
    pub fn visible_among(&self, viewer: Point, moving: &[Wall]) -> Result<Region, Error> {
        let (mesh, room) = (&self.mesh, self.mesh.room);
        let mut walls = Vec::with_capacity(moving.len());
        for &wall in moving {
            walls.extend(room.clip(wall)?);
        }
        if walls.is_empty() || viewer.x.is_nan() || viewer.y.is_nan() {
            return Ok(self.visible_from(viewer));
        }
        // More walls can only hide more, so a wall at rest that is hidden now stays hidden.
        let spot @ Spot { viewer, .. } = mesh.spot(viewer, &walls);
        expand(mesh, spot, |cones| walls.extend(cones.glimpses(mesh).map(|seen| seen.wall)));
        cull::drop_hidden(&mut walls, viewer, CLEARANCE * room.step());
        let nearby = Self::new(room, &walls)?;
        Ok(nearby.region(Spot { viewer, triangle: nearby.mesh.triangle_at(viewer) }))
    }

    fn region(&self, spot: Spot) -> Region {
        expand(&self.mesh, spot, |cones| Region::outline(spot.viewer, cones.glimpses(&self.mesh)))
    }
}
