//! What the terrain steps use and do not teach: the heights, the sun, and the drawing of both.

mod account;
mod diffuse;
mod ground;
mod mesh;
mod scenery;
mod sun;

use glkit::prelude::*;

pub use ground::Ground;
pub use scenery::Scenery;
pub use sun::Sun;

/// An island with a mountain range.
pub const SCRIPT: Source = glkit::asset!("heightmap.lua");

/// A mask's value where the sun shines.
pub const LIT: u8 = 255;
/// A mask's value where it does not.
pub const SHADOW: u8 = 0;

/// What `--export` writes.
pub const EXPORT: &str = "The shadow mask as a PNG, one pixel a cell: 255 lit, 0 shadow";

/// Degrees a second that `+` adds to the sun's speed.
const SPEED_STEP: f32 = 2.0;

/// Answers the keys that every step has: `+` and `-` for the sun's speed, and `T` for the view.
pub fn keys(event: Event, frame: &Frame, azimuth: &mut f32, speed: &mut f32, overhead: &mut bool) {
    let faster = match event {
        Event::Key(Key::Char('+' | '=')) => SPEED_STEP,
        Event::Key(Key::Char('-')) => -SPEED_STEP,
        Event::Key(Key::Char('t')) => return *overhead ^= true,
        _ => return,
    };
    *speed += faster;
    // The sun stands at azimuth + speed × time. Moving its start keeps it from jumping.
    *azimuth = (*azimuth - faster * frame.time).rem_euclid(360.0);
}
