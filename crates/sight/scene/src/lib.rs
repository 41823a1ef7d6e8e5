//! What the sight steps use and do not teach.
//!
//! The steps work in *world* coordinates: the middle of the room is (0, 0), y is up, and the room's
//! longer side runs from −1 to 1. A drawing's own coordinates stay in [`Room`].

mod moment;
mod parquet;
mod room;

use glkit::prelude::*;

pub use moment::Moment;
pub use parquet::parquet;
pub use room::Room;

/// A letter C, a letter G and some turning triangles.
pub const ROOM: Source = glkit::asset!("room.svg");

/// The corners of a small disc that marks a light, in the order of a triangle fan.
pub fn bulb(centre: Vec2) -> [Vec2; 20] {
    let spoke = |i| glm::rotate_vec2(&vec2(0.016, 0.0), i as f32 / 20.0 * std::f32::consts::TAU);
    std::array::from_fn(|i| centre + spoke(i))
}
