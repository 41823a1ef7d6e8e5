//! Shadows by one sweep, which carries the horizon along with the light.

use scene::{Ground, LIT, SHADOW, Sun};

use crate::walk::Walk;

pub fn cast(ground: &Ground, sun: &Sun, mask: &mut [u8]) {
    let walk = Walk::new(ground, sun);
    // A slot stands for one ray, and holds the highest level that the ray has passed.
    let mut horizon = vec![f32::MIN; walk.places + walk.lines];

    for line in 0..walk.lines {
        // The rays have drifted along the line, so each place now meets an earlier slot.
        let drifted = (line as f32 * walk.drift).round() as usize;
        let first_slot = walk.lines - drifted;

        // Raising the ground by as much as the light has fallen makes the light level.
        let level = |place| ground.heights[walk.index(line, place)] + line as f32 * walk.fall;

        for place in 0..walk.places {
            let (here, slot) = (level(place), first_slot + place);
            mask[walk.index(line, place)] = if here < horizon[slot] { SHADOW } else { LIT };
            horizon[slot] = horizon[slot].max(here);
        }
    }
}
