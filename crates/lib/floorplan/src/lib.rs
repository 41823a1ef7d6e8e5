//! Walls in a room, tidied so that they meet only at their ends.
//!
//! People draw walls that cross, overlap, repeat and run out of the room. A [`Plan`] has none of
//! these, which spares every algorithm that reads it a long list of special cases.
//!
//! ```
//! use floorplan::{Plan, Point, Room, wall};
//!
//! let room = Room::new(Point::new(0.0, 0.0), Point::new(100.0, 100.0))?;
//! let plan = Plan::new(room, &[wall(20.0, 50.0, 80.0, 50.0), wall(50.0, 20.0, 50.0, 80.0)])?;
//!
//! assert!(plan.corners().contains(&Point::new(50.0, 50.0)));
//! assert_eq!(plan.walls().len(), 4 + 4); // The arms of the cross, and the sides of the room.
//! # Ok::<(), floorplan::Error>(())
//! ```
//!
//! With the feature `svg`, the module of that name reads walls from a drawing.

mod pixel;
mod plan;
mod point;
mod room;
mod snap;
#[cfg(feature = "svg")]
pub mod svg;

pub use plan::Plan;
pub use point::{Point, Wall, wall};
pub use room::Room;

/// The most walls that a plan holds, counted after they are split.
pub const MAX_WALLS: usize = 4_000_000;

/// The most long walls that may lie so close together that no division of the room parts them, as
/// in slanted hatching or a sunburst. Splitting and triangulating those takes quadratic time.
pub const MAX_CROWD: usize = 20_000;

/// Why some walls make no plan.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The room has no inside, or its size is beyond reason.
    #[error(
        "the room from {min:?} to {max:?} is empty or out of range: it must be 1e-20 to 1e20 \
         across, and lie within a million times its size of the origin"
    )]
    Room {
        /// The corner that should have the least coordinates.
        min: Point,
        /// The corner that should have the greatest.
        max: Point,
    },
    /// A coordinate is infinite, or not a number.
    #[error("the wall from {:?} to {:?} has a coordinate that is not finite", .0[0], .0[1])]
    NotFinite(Wall),
    /// There are more than [`MAX_WALLS`].
    #[error("there are more than {MAX_WALLS} walls, counting each piece between two crossings")]
    TooManyWalls,
    /// There is a crowd of more than [`MAX_CROWD`].
    #[error("more than {MAX_CROWD} long walls lie close together, as in hatching or a sunburst")]
    TooCrowded,
}
