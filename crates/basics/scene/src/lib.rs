//! What the basics steps use and do not teach: numbers and pixels, with no GL call among them.

// The standalone program has to hold all that it needs, so the paper is kept there.
#[path = "../../standalone/src/scene/mod.rs"]
mod cut_outs;

pub use cut_outs::{Paper, Vertex, backdrop, fox, theatre};
use glkit::prelude::*;

/// A seat a little to the right of the aisle.
pub const CAMERA: Camera = Camera {
    eye: Vec3::new(0.8, 1.6, 8.2),
    target: Vec3::new(-0.05, 1.32, 0.0),
    fov: 32.0,
    near: 0.5,
    far: 100.0,
};

/// Five triangles in clip space, the farthest first. Mist lies round their feet.
#[rustfmt::skip]
pub const MOUNTAINS: [Vertex; 15] = [
    // x      y     z    red   green blue
    [-0.50, -1.00, 0.0,  0.98, 0.80, 0.66],
    [ 1.40, -1.00, 0.0,  0.98, 0.80, 0.66],
    [ 0.45,  0.30, 0.0,  0.42, 0.42, 0.62],

    [-1.50, -1.00, 0.0,  0.96, 0.72, 0.62],
    [ 0.00, -1.00, 0.0,  0.96, 0.72, 0.62],
    [-0.75,  0.10, 0.0,  0.38, 0.36, 0.58],

    [-1.00, -1.00, 0.0,  0.84, 0.56, 0.56],
    [ 0.70, -1.00, 0.0,  0.62, 0.44, 0.56],
    [-0.15,  0.55, 0.0,  0.16, 0.16, 0.36],

    [ 0.10, -1.00, 0.0,  0.44, 0.30, 0.46],
    [ 1.40, -1.00, 0.0,  0.32, 0.24, 0.42],
    [ 0.75, -0.30, 0.0,  0.13, 0.12, 0.28],

    [-1.30, -1.00, 0.0,  0.26, 0.19, 0.36],
    [ 0.05, -1.00, 0.0,  0.26, 0.19, 0.36],
    [-0.62, -0.50, 0.0,  0.09, 0.09, 0.22],
];

/// A landscape of 1025 × 512 pixels, whose right edge joins its left.
pub fn panorama() -> Result<image::RgbImage> {
    let file = glkit::built_in!("panorama.png", "/../standalone/assets/panorama.png");
    Ok(image::DynamicImage::from(file.image()?).into_rgb8())
}
