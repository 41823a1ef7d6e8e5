//! A light map that remembers the ones before it.

use glkit::Frame;

#[derive(Default)]
pub struct Smooth {
    running: Vec<f32>,
    time: f32,
}

impl Smooth {
    /// Moves the running light map by `share` of the way to the new one.
    pub fn blend(&mut self, frame: &Frame, new: &[f32], share: f32) -> &[f32] {
        if frame.continues && frame.time != self.time {
            for (running, new) in self.running.iter_mut().zip(new) {
                *running += (new - *running) * share;
            }
        } else {
            // With no past, a blend would fade in from black. And while time stands still, no
            // more frames are coming to finish one.
            new.clone_into(&mut self.running);
        }
        self.time = frame.time;
        &self.running
    }
}
