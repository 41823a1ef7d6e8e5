//! The exact region that a point sees among walls in the plane.
//!
//! ```
//! use visibility::{Point, Room, Scene, wall};
//!
//! let room = Room::new(Point::new(0.0, 0.0), Point::new(100.0, 100.0))?;
//! let scene = Scene::new(room, &[wall(60.0, 40.0, 60.0, 60.0)])?;
//!
//! let region = scene.visible_from(Point::new(50.0, 50.0));
//! assert_eq!(region.area(), 7600.0);
//! assert!(region.corners.contains(&Point::new(60.0, 40.0)));
//!
//! // Walls that move are handed to the query, and the scene stays as it is.
//! let door = wall(40.0, 40.0, 40.0, 60.0);
//! assert_eq!(scene.visible_among(Point::new(50.0, 50.0), &[door])?.area(), 5200.0);
//! # Ok::<(), visibility::Error>(())
//! ```
//!
//! # How it works
//!
//! [`Scene::new`] splits the walls where they meet and fills the room with triangles, so that
//! every wall is an edge. A query starts in the viewer's triangle and looks out through its edges
//! into the next, and the next, until each line of sight has met a wall. This is *triangular
//! expansion*. It never visits a triangle that is out of sight, so its time follows what is
//! visible and not the size of the scene.
//!
//! # How exact
//!
//! Walls may cross, touch, overlap, repeat, have no length or leave the room. Their ends, their
//! crossings and the viewer are rounded to the [`Room`]'s grid, about 10⁻¹² of its size. From there
//! on, every decision about what hides what is exact: no angle is computed, and none is "close
//! enough". The place where a shadow's edge lands on a wall is worked out last, in `f64`.
//!
//! # Awkward viewers
//!
//! | The viewer is | It sees |
//! | --- | --- |
//! | In line with a wall | Past it on both sides: a wall has no thickness |
//! | On a wall or a corner | From about 10⁻¹⁰ of the room further along x, and a little further along y: one side, never both |
//! | On the room's edge | The same, with the step turned inwards |
//! | Outside the room | From the nearest point of the room |
//! | Not a number | Nothing: the region has no corners |

mod cull;
mod curve;
mod exact;
mod expand;
mod locate;
mod mesh;
mod region;
mod scene;
mod triangulate;

pub use floorplan::{Error, Plan, Point, Room, Wall, wall};
pub use region::Region;
pub use scene::Scene;
