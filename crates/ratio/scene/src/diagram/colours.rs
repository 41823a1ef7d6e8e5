//! The diagram's colours. Upright lengths share one, and level lengths another.

use glkit::prelude::*;

use crate::rgb;

pub const PAPER: Vec3 = rgb(0xfaf7f0);
pub const EARTH: Vec3 = rgb(0xeadcc3);
pub const LARGE_TRIANGLE: Vec3 = rgb(0xfde7b0);
pub const SMALL_TRIANGLE: Vec3 = rgb(0xf9c65c);

pub const INK: Vec3 = rgb(0x22303c);
pub const PENCIL: Vec3 = rgb(0x7b8794);
pub const GROUND: Vec3 = rgb(0xb08d5a);
pub const LIGHT: Vec3 = rgb(0xf59f00);
pub const POINT: Vec3 = rgb(0xe03131);
pub const UPRIGHT: Vec3 = rgb(0x0b7a5b);
pub const LEVEL: Vec3 = rgb(0x1c62c9);
