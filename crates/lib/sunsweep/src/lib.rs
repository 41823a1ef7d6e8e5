//! The shadows that a heightmap casts on itself, in one pass over its cells.
//!
//! ```
//! use sunsweep::{Cell, LIT, SHADOW, Sun, Terrain};
//!
//! // One row of ground, from west to east, with a post 25 m tall. The cells are 10 m wide.
//! let heights = [0.0, 0.0, 0.0, 0.0, 25.0, 0.0];
//! let terrain = Terrain::new(&heights, 6, Cell::square(10.0))?;
//!
//! let mut mask = [0; 6];
//! terrain.sweep(Sun { azimuth: 90.0, altitude: 45.0 }, &mut mask)?;
//! assert_eq!(mask, [LIT, LIT, SHADOW, SHADOW, LIT, LIT]);
//! # Ok::<(), sunsweep::Error>(())
//! ```
//!
//! # How it works
//!
//! Parallel rays cross the map away from the sun, one cell apart. Each remembers its *horizon*:
//! the highest ground that it has passed, allowing for the slope of the sunlight. A cell is in
//! shadow if it lies below the horizon interpolated between the two rays that pass it, or if its
//! own ground climbs towards the sun faster than the light does. The second test costs little and
//! halves the error, since most doubtful cells lie on slopes that the light only grazes.
//!
//! The map is always read a row at a time, as it lies in memory, whichever way the light runs.
//! There is no set-up, and the working memory grows with the map's sides, not with its area. Vector
//! instructions are chosen when the program runs.
//!
//! [`March`] answers the same question the slow and obvious way, to measure the sweep against.

mod across;
mod along;
mod bearing;
mod march;
mod sweep;
mod terrain;
mod walk;

pub use bearing::{Cell, Sun};
pub use march::March;
pub use sweep::{LIT, SHADOW};
pub use terrain::{Error, MAX_SIDE, Terrain};
