//! Triangle meshes, read from OBJ and PLY files or made by code. No GL and no file system.
//!
//! ```
//! use meshes::Bounds;
//! use nalgebra_glm::vec3;
//!
//! let place = Bounds { min: vec3(-1.0, 0.0, -1.0), max: vec3(1.0, 2.0, 1.0) };
//! let mesh = meshes::load(b"v 0 0 0\nv 8 0 0\nv 0 4 0\nf 1 2 3\n")?.fitted(place);
//! assert_eq!(mesh.bounds().size(), vec3(2.0, 1.0, 0.0));
//! # Ok::<(), meshes::Error>(())
//! ```

mod bounds;
#[cfg(feature = "files")]
mod load;
mod mesh;
mod ornaments;
mod shapes;
mod stag;
mod up;

pub use bounds::Bounds;
#[cfg(feature = "files")]
pub use load::{Error, MAX_FILE_BYTES, load, load_with_origin};
pub use mesh::{MAX_COORDINATE, Mesh};
pub use ornaments::{foliage, lantern};
pub use shapes::{cuboid, knot, lathe, quad, ring, sphere};
pub use stag::{rough_stag, stag};
pub use up::Up;
