//! The fox and its theatre, cut out of paper. There is no OpenGL here, only vertices and indices.

mod fox;
mod paper;
mod theatre;

pub use fox::fox;
pub use paper::Paper;
pub use theatre::{backdrop, theatre};

/// x, y and z, and then red, green and blue.
pub type Vertex = [f32; 6];
