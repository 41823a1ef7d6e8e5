//! Shadows by marching: right, and slow.

use scene::{Ground, LIT, SHADOW, Sun};

/// How far apart the samples are, in cells.
const STEP: f32 = 0.25;

pub fn cast(ground: &Ground, sun: &Sun, mask: &mut [u8]) {
    for (index, mask) in mask.iter_mut().enumerate() {
        let (column, row) = (index % ground.columns, index / ground.columns);
        *mask = if is_hidden(ground, sun, column, row) { SHADOW } else { LIT };
    }
}

/// Follows the ray from a cell to the sun, and says whether it ever runs below the ground.
fn is_hidden(ground: &Ground, sun: &Sun, column: usize, row: usize) -> bool {
    let (last_column, last_row) = ((ground.columns - 1) as f32, (ground.rows - 1) as f32);
    let start = ground.height(column, row);
    let mut distance = 0.0;
    loop {
        distance += STEP;
        let (x, y) = (column as f32 + distance * sun.x, row as f32 + distance * sun.y);
        let ray = start + distance * sun.rise;

        // Off the map, or above its highest peak, nothing more can be in the way.
        let on_map = (0.0..=last_column).contains(&x) && (0.0..=last_row).contains(&y);
        if !(on_map && ray < ground.highest) {
            return false;
        }
        if height_at(ground, x, y) > ray {
            return true;
        }
    }
}

/// The height between cells: blended along two rows, and then between the two.
fn height_at(ground: &Ground, x: f32, y: f32) -> f32 {
    let (west, north) = (x as usize, y as usize);
    let (across, down) = (x - west as f32, y - north as f32);
    // A point on a grid line needs no neighbour, and on the map's edge it has none.
    let (east, south) = (west + usize::from(across > 0.0), north + usize::from(down > 0.0));
    let along = |row| mix(ground.height(west, row), ground.height(east, row), across);
    mix(along(north), along(south), down)
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
