//! Shadows by the `sunsweep` library: the same sweep, sixteen cells at a time.

use scene::{Ground, Sun};
use sunsweep::{Cell, Terrain};

pub fn cast(ground: &Ground, sun: &Sun, mask: &mut [u8]) {
    let [east, south] = ground.cell;
    let sun = sunsweep::Sun { azimuth: sun.azimuth, altitude: sun.altitude };
    Terrain::new(&ground.heights, ground.columns, Cell { east, south })
        .and_then(|terrain| terrain.sweep(sun, mask))
        .expect("the ground was checked when it was loaded");
}
