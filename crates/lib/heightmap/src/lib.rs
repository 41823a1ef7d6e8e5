//! Heights from a PNG, a GeoTIFF or a sandboxed Lua script.
//!
//! `docs/formats/terrain.md` describes the files and their limits.

mod decode;
mod geokeys;
mod geotiff;
mod grey_png;
mod hints;
mod limits;
mod map;
#[cfg(not(target_arch = "wasm32"))]
pub mod script;
mod survey;
mod system;
mod unit;

pub use hints::Hints;
pub use limits::{MAX_CELLS, MAX_SIDE};
pub use map::{CELL_SIZES, Heightmap};
pub use unit::Unit;
