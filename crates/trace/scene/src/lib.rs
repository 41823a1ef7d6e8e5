//! What the trace steps use and do not teach: scenes, and the way from rays to pixels.
//!
//! A [`Film`] sends rays through the pixels, a tile at a time on every core, and hands each tile's
//! [`Hit`]s to the lesson. The lesson answers with a [`Colour`] for each, and may ask the [`Scene`]
//! whether a light is [blocked](Scene::blocked).

mod account;
mod exposure;
mod film;
mod picture;
mod scene;
mod watch;

use glkit::{Source, asset};

pub use film::Film;
pub use scene::{Hit, Scene};
pub use scenes::{Beam, Colour, Light, Material};

/// A sphere and a knot on a floor, under one light.
pub const STILL_LIFE: Source = asset!("scenes/still-life.toml");
/// Three lights, and a hollow ring that the camera sees edge-on.
pub const RING: Source = asset!("scenes/ring.toml");
/// A stag before a white canvas, and two coloured spotlights for each of nine panels.
pub const CANVAS: Source = asset!("scenes/canvas.toml");
/// A post, a ring, spheres and a knot under broad lamps.
pub const SOFT: Source = asset!("scenes/soft.toml");
