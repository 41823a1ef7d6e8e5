//! Drives a lesson, the same way on every platform: loads it, and draws it into a [`Screen`].

use anyhow::Result;
use nalgebra_glm::Vec2;

use crate::camera::Orbit;
use crate::frame::Replies;
use crate::gl::{Screen, State};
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
    pub wants_export: bool,
    /// Whether the next frame follows on from the last.
    pub continues: bool,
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
            wants_export: false,
            continues: false,
        }
    }

    /// Creates the lesson from a new context's state. If that fails, the old one is as it was.
    pub fn load(&mut self) -> Result<()> {
        let before = State::capture(&self.gl);
        self.gl.reset();
        self.screen.bind();
        let loaded = self.lesson.load(&self.gl);
        self.gl.collect_errors();
        match loaded {
            Ok(()) => self.continues = false,
            Err(_) => before.restore(&self.gl),
        }
        loaded
    }

    /// Draws one frame.
    pub fn draw(&mut self) -> Replies {
        let frame = self.frame();
        self.screen.bind();
        self.gl.inspect_draws(!self.continues);
        self.lesson.draw(&self.gl, &frame);
        self.gl.collect_errors();
        self.continues = true;
        std::mem::take(&mut frame.replies())
    }

    /// Draws the picture for the present time, whatever was drawn before: `frames_before` frames,
    /// those that the lesson wants replayed, and the frame itself.
    pub fn still(&mut self, frames_before: u32) -> Replies {
        let (time, wants_export) = (self.time, std::mem::take(&mut self.wants_export));
        self.continues = false;
        let replay = self.lesson.replay();
        for ticks in (1..=frames_before + replay).rev() {
            self.replayed = ticks <= replay;
            self.time = time - ticks as f32 * TICK;
            self.draw();
        }
        (self.time, self.wants_export, self.replayed) = (time, wants_export, false);
        self.draw()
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
            wants_export: self.wants_export,
            replies: Default::default(),
        }
    }
}
