//! Shadows by one sweep, which carries the horizon along with the light.

use scene::{Ground, LIT, SHADOW, Sun};

use crate::walk::Walk;

/// Slots to a cell. Rounding now moves a ray by a tenth of a cell at most.
const SLOTS: usize = 5;

pub fn cast(ground: &Ground, sun: &Sun, mask: &mut [u8]) {
    let walk = Walk::new(ground, sun);
    // A slot stands for one ray, and holds the highest level that the ray has passed.
    let mut horizon = vec![f32::MIN; (walk.places + walk.lines) * SLOTS];

    for line in 0..walk.lines {
        // The rays have drifted along the line, so each place now meets an earlier slot.
        let drifted = (line as f32 * walk.drift * SLOTS as f32).round() as usize;
        let first_slot = walk.lines * SLOTS - drifted;

        // Raising the ground by as much as the light has fallen makes the light level.
        let level = |place| ground.heights[walk.index(line, place)] + line as f32 * walk.fall;

        for place in 0..walk.places {
            let (here, slot) = (level(place), first_slot + place * SLOTS);
            mask[walk.index(line, place)] = if here < horizon[slot] { SHADOW } else { LIT };
            horizon[slot] = horizon[slot].max(here);

            // The rays between this cell and the next pass over the slope that joins them.
            let next = level((place + 1).min(walk.places - 1));
            for between in 1..SLOTS {
                let slope = here + (next - here) * between as f32 / SLOTS as f32;
                horizon[slot + between] = horizon[slot + between].max(slope);
            }
        }
    }
}
