//! Scene files, for the ray tracer and for OpenGL alike. `docs/formats/scenes.md` describes them.

mod file;
mod mesh_entry;
mod motion;
mod scene;
mod stand_in;
mod values;

pub use motion::Motion;
pub use scene::{Beam, Colour, Lamp, Light, Material, Model, Scene, Sphere};
