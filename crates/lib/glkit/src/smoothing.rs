//! Whether a window's edges are smoothed. Multisampling costs a software renderer dearly, so a
//! window that cannot keep up does without it until it is paused. Its frames are then
//! [hurried](crate::Frame::hurried).

use std::time::Duration;

/// How many frames in a row have to be how slow. One of four times that counts as three.
const SLOW_FRAMES: u32 = 8;
const SLOW: Duration = Duration::from_millis(25);

pub struct Smoothing {
    wanted: bool,
    slow_frames: u32,
}

impl Smoothing {
    pub fn new(wanted: bool) -> Self {
        Self { wanted, slow_frames: 0 }
    }

    pub fn is_on(&self, paused: bool) -> bool {
        self.wanted && !self.is_given_up(paused)
    }

    pub fn is_given_up(&self, paused: bool) -> bool {
        !paused && self.slow_frames >= SLOW_FRAMES
    }

    /// Takes note of how long a frame's drawing took. Only a smoothed frame says what they cost.
    pub fn drew(&mut self, took: Duration, paused: bool) {
        if self.is_on(paused) {
            let weight = if took > 4 * SLOW { 3 } else { 1 };
            self.slow_frames = if took > SLOW && !paused { self.slow_frames + weight } else { 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_run_of_slow_frames_turns_it_off_and_only_a_pause_turns_it_on() {
        let mut smoothing = Smoothing::new(true);
        let mut after = |frames, milliseconds, paused| {
            (0..frames).for_each(|_| smoothing.drew(Duration::from_millis(milliseconds), paused));
            assert!(smoothing.is_on(true) && !smoothing.is_given_up(true));
            smoothing.is_on(false)
        };
        assert!(after(7, 100, false) && after(1, 5, false) && after(7, 100, false));
        assert!(!after(1, 100, false));
        assert!(!after(50, 5, false));
        assert!(after(50, 100, true));
        assert!(after(2, 900, false) && !after(1, 900, false));
    }
}
