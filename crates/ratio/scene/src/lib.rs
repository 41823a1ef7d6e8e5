//! What the ratio steps use and do not teach: a labelled [`Diagram`] for the side view, and a
//! [`Stage`] for the steps in 3D.

mod diagram;
mod grid;
mod pen;
mod stage;

use glkit::prelude::*;
use glkit::{Item, Items, Numbers};

pub use diagram::colours::{EARTH, LARGE_TRIANGLE, PAPER, SMALL_TRIANGLE};
pub use diagram::{CENTRE, Diagram, half_view};
pub use grid::Grid;
pub use stage::{CAMERA, LIT, NIGHT, Stage, figure, lamp, mesh_of, props};

/// Three corners.
pub type Triangle = [Vec3; 3];

/// Tells a verdict what the lesson has made of a point. `words` has a `{}` for each number of that.
fn describe_point(frame: &Frame, light: &[f32], point: &[f32], words: &str, result: &[f32]) {
    frame.describe(|_| {
        Some(Items {
            noun: "point".into(),
            given: format!(
                "Take the point {}, under the light at {}.",
                Numbers(point),
                Numbers(light)
            ),
            result: words.into(),
            tolerance: 0.005,
            list: vec![Item { result: result.into(), ..Item::default() }],
            ..Items::default()
        })
    });
}

/// A colour as a web page writes it.
const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}
