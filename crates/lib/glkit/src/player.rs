//! Drives a lesson, the same way on every platform: loads it, and draws it into a [`Screen`].

use anyhow::Result;
use nalgebra_glm::Vec2;

use crate::camera::Orbit;
use crate::frame::Replies;
use crate::gl::{Recording, Screen, State, Wanted};
use crate::lesson::Instance;
use crate::{Camera, Event, Frame, Gl, Size};

/// The time between two frames where there is no clock.
pub const TICK: f32 = 1.0 / 60.0;

pub struct Player {
    pub gl: Gl,
    pub lesson: Box<dyn Instance>,
    pub screen: Screen,
    pub time: f32,
    /// The centre, until the mouse has been seen.
    pub pointer: Option<Vec2>,
    pub orbit: Orbit,
    pub adjusted: bool,
    pub replayed: bool,
    pub interactive: bool,
    pub hurried: bool,
    pub wants_export: bool,
    pub is_mask: bool,
    /// Whether the next frame follows on from the last.
    pub continues: bool,
    /// What is to be captured of each frame.
    pub wanted: Option<Wanted>,
    /// The pixel that a captured frame is to describe.
    pub focus: Option<[u32; 2]>,
    /// The size of the last frame, unless none has been drawn since the lesson was loaded.
    pub last_size: Option<Size>,
}

impl Player {
    pub fn new(gl: &Gl, lesson: Box<dyn Instance>, screen: Screen) -> Self {
        Self {
            gl: gl.clone(),
            lesson,
            screen,
            time: 0.0,
            pointer: None,
            orbit: Orbit::default(),
            adjusted: false,
            replayed: false,
            interactive: false,
            hurried: false,
            wants_export: false,
            is_mask: false,
            continues: false,
            wanted: None,
            focus: None,
            last_size: None,
        }
    }

    /// Creates the lesson from a new context's state. If that fails, the old one is as it was.
    pub fn load(&mut self) -> Result<()> {
        let before = State::of(&self.gl);
        self.gl.reset();
        self.screen.bind();
        let loaded = self.lesson.load(&self.gl);
        self.gl.collect_errors();
        match loaded {
            Ok(()) => (self.continues, self.last_size) = (false, None),
            Err(_) => before.restore(&self.gl),
        }
        loaded
    }

    /// Draws one frame.
    pub fn draw(&mut self) -> Replies {
        let frame = self.frame();
        self.screen.bind();
        let last_size = self.last_size.replace(frame.size);
        let steady = self.continues && !self.adjusted && last_size == Some(frame.size);
        self.gl.begin_frame(steady, self.interactive);
        if let Some(wanted) = self.wanted.clone() {
            self.gl.begin_capture(wanted, last_size.is_some());
        }
        self.lesson.draw(&self.gl, &frame);
        self.gl.collect_errors();
        self.continues = true;

        let mut replies = std::mem::take(&mut *frame.replies());
        replies.recording = self.gl.end_capture();
        if let Some(recording) = &mut replies.recording {
            recording.capture.items = std::mem::take(&mut replies.items);
            let params = self.lesson.params();
            let values = params.into_iter().map(|it| (it.name.into(), it.control.into_words()));
            recording.capture.parameters = values.collect();
        }
        replies
    }

    /// Draws the picture for the present time, whatever was drawn before: `frames_before` frames,
    /// those that the lesson wants replayed, and the frame itself.
    pub fn still(&mut self, frames_before: u32) -> Replies {
        let (time, wants_export) = (self.time, std::mem::take(&mut self.wants_export));
        let wanted = self.wanted.take();
        self.continues = false;
        let replay = self.lesson.replay();
        for ticks in (1..=frames_before + replay).rev() {
            self.replayed = ticks <= replay;
            self.time = time - ticks as f32 * TICK;
            self.draw();
        }
        (self.time, self.wants_export, self.replayed) = (time, wants_export, false);
        self.wanted = wanted;
        self.draw()
    }

    /// Captures the last frame that `draw` draws.
    pub fn record(
        &mut self,
        wanted: Wanted,
        draw: impl FnOnce(&mut Self) -> Replies,
    ) -> Option<Recording> {
        (self.focus, self.wanted) = (wanted.focus, Some(wanted));
        let recording = draw(self).recording;
        self.wanted = None;
        recording
    }

    pub fn input(&mut self, event: Event) -> Replies {
        let frame = self.frame();
        self.lesson.input(event, &frame);
        self.gl.collect_errors();
        std::mem::take(&mut frame.replies())
    }

    fn frame(&self) -> Frame {
        let Size { width, height } = self.screen.size();
        Frame {
            size: self.screen.size(),
            time: self.time,
            pointer: self.pointer.unwrap_or(Vec2::new(width as f32, height as f32) / 2.0),
            camera: self.lesson.camera().map_or(Camera::DEFAULT, |it| self.orbit.apply(it)),
            continues: self.continues,
            adjusted: self.adjusted,
            replayed: self.replayed,
            interactive: self.interactive,
            hurried: self.hurried,
            is_mask: self.is_mask,
            wants_export: self.wants_export,
            is_captured: self.wanted.is_some(),
            focus: self.focus,
            replies: Default::default(),
        }
    }
}
