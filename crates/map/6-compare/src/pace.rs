//! Keeps a window smooth on a slow machine, with smaller pictures while the scene moves.

use std::time::Duration;

use glkit::Instant;
use glkit::prelude::*;

use crate::painter::Shot;

/// A frame slower than the first halves the pixels, and one quicker than the second doubles them.
const SLOW: Duration = Duration::from_millis(50);
const QUICK: Duration = Duration::from_millis(20);
const MOST_HALVINGS: i32 = 2;

#[derive(Default)]
pub struct Pace {
    last: Option<Shot>,
    halvings: i32,
}

impl Pace {
    /// Has `draw` draw the shot: in full if it is at rest, or if nobody is watching.
    pub fn draw(&mut self, frame: &Frame, shot: Shot, draw: impl FnOnce(Shot)) {
        if !frame.interactive || self.last.replace(shot) == Some(shot) {
            return draw(shot);
        }
        let start = Instant::now();
        draw(shot.scaled(0.5f32.sqrt().powi(self.halvings)));
        let took = start.elapsed();
        self.halvings += i32::from(took > SLOW) - i32::from(took < QUICK);
        self.halvings = self.halvings.clamp(0, MOST_HALVINGS);
        // If this was the last move, the next frame will be a full one.
        frame.request_redraw();
    }
}
