//! What the ratio steps use and do not teach: a labelled [`Diagram`] for the side view, and a
//! [`Stage`] for the steps in 3D.

mod diagram;
mod grid;
mod pen;
mod stage;

use glkit::prelude::*;

pub use diagram::colours::{EARTH, LARGE_TRIANGLE, PAPER, SMALL_TRIANGLE};
pub use diagram::{CENTRE, Diagram, half_view};
pub use grid::Grid;
pub use stage::{CAMERA, LIT, NIGHT, Stage, figure, lamp, mesh_of, props};

/// Three corners.
pub type Triangle = [Vec3; 3];

/// A colour as a web page writes it.
const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}
