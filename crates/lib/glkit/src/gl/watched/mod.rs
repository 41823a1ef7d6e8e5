//! The glow calls that we need to know of. Each is a method of [`Gl`](super::Gl) with glow's own
//! name and arguments, which Rust prefers to glow's, and which is told its caller's line.

// They are glow's calls: its arguments, and its conditions for safety.
#![allow(clippy::missing_safety_doc, clippy::too_many_arguments)]

mod drawing;
mod objects;
mod programs;
mod storage;

pub use drawing::DrawCall;
pub use objects::{Creations, NotCreated};
