//! A lesson with someone watching: the clock, the mouse and the keys, on any platform.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use nalgebra_glm::Vec2;
use web_time::Instant;

use crate::camera::Orbit;
use crate::frame::Replies;
use crate::gl::{Screen, Wanted};
use crate::inspection::words;
use crate::player::Player;
use crate::smoothing::Smoothing;
use crate::{Event, Key, Param, Size, params};

/// The time scrubber grows by this many seconds, whenever time passes its end.
const SCRUBBER_SPAN: f32 = 20.0;
/// A press that moves fewer pixels than this is a click.
const CLICK_SLACK: f32 = 4.0;
/// How far a drag from the top of the picture to the bottom turns the camera.
const DEGREES_PER_HEIGHT: f32 = 180.0;

pub struct Session {
    pub player: Player,
    pub paused: bool,
    /// What the lesson said in its latest frame.
    pub replies: Replies,
    /// How long recent frames took to draw.
    frame_time: Duration,
    /// The earliest and the latest time that have been drawn.
    times_seen: [f32; 2],
    /// What a shader gives to `show` under the pointer.
    pub shown: Option<String>,
    /// Whether the frame is being captured, which takes one sample a pixel.
    pub is_inspected: bool,
    /// Whether something has changed since the latest frame.
    stale: bool,
    /// When time last advanced, while it runs.
    last_tick: Option<Instant>,
    /// The parameters that the latest frame was drawn with.
    drawn_with: Vec<String>,
    press: Option<Press>,
    smoothing: Smoothing,
    /// Whether the present screen is multisampled.
    is_smooth: bool,
}

#[derive(Clone, Copy)]
struct Press {
    from: Vec2,
    dragging: bool,
}

impl Session {
    pub fn new(player: Player, antialias: bool) -> Self {
        Self {
            player: Player { interactive: true, ..player },
            paused: false,
            replies: Replies::default(),
            frame_time: Duration::ZERO,
            times_seen: [0.0; 2],
            shown: None,
            is_inspected: false,
            stale: true,
            last_tick: None,
            drawn_with: Vec::new(),
            press: None,
            smoothing: Smoothing::new(antialias),
            is_smooth: antialias,
        }
    }

    /// Whether the picture is out of date. While it is not, nothing need run.
    pub fn wants_frame(&self) -> bool {
        !self.paused
            || self.stale
            || self.replies.redraw
            || self.wants_smoothing() != self.is_smooth
    }

    /// The mean of several values that a shader shows would be none of them.
    fn wants_smoothing(&self) -> bool {
        self.smoothing.is_on(self.paused) && !self.is_inspected && !self.player.gl.shows_values()
    }

    fn is_hurried(&self) -> bool {
        self.smoothing.is_given_up(self.paused) && !self.is_inspected
    }

    /// Says that something has changed, such as a parameter.
    pub fn touch(&mut self) {
        self.stale = true;
    }

    /// Brings the picture up to date, and shows it in the default framebuffer.
    pub fn present(&mut self) {
        let now = Instant::now();
        if let (Some(last), false) = (self.last_tick, self.paused) {
            self.player.time += (now - last).as_secs_f32();
        }
        self.last_tick = (!self.paused).then_some(now);

        if self.wants_frame() {
            self.stale = false;
            let settings = self.settings();
            self.player.adjusted = settings != self.drawn_with;
            self.drawn_with = settings;
            self.draw();
            self.player.gl.finish_drawing();
            let drawing =
                now.elapsed().saturating_sub(self.replies.shadow_time.unwrap_or_default());
            self.smoothing.drew(drawing, self.paused);
            // A running mean keeps the number in the panel still enough to read.
            let share = if self.frame_time.is_zero() || self.paused { 1.0 } else { 0.1 };
            self.frame_time = self.frame_time.mul_f32(1.0 - share) + now.elapsed().mul_f32(share);
        }
        self.player.screen.present();
    }

    fn draw(&mut self) {
        let ([earliest, latest], time) = (self.times_seen, self.player.time);
        self.times_seen = [earliest.min(time), latest.max(time)];
        let pointer =
            self.player.pointer.filter(|_| !self.is_smooth && self.player.gl.shows_values());
        let focus = pointer.map(|pointer| [pointer.x as u32, pointer.y as u32]);
        self.player.wanted = focus.map(|_| Wanted { focus, ..Wanted::default() });
        self.player.hurried = self.is_hurried();
        self.replies = self.player.draw();
        (self.player.wanted, self.player.hurried) = (None, false);
        self.shown = self.replies.recording.take().and_then(|it| words::shown(&it.capture));
    }

    /// Makes the screen ready for the next frame, which is to be of this size.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        let antialias = self.wants_smoothing();
        if size != self.player.screen.size() || antialias != self.is_smooth {
            self.player.screen = Screen::new(&self.player.gl, size, antialias)?;
            (self.is_smooth, self.frame_time) = (antialias, Duration::ZERO);
            self.touch();
        }
        Ok(())
    }

    /// What the time scrubber spans: every time that there has been, so that each can be had again.
    pub fn scrubber(&self) -> RangeInclusive<f32> {
        let [earliest, latest] = self.times_seen.map(|time| time / SCRUBBER_SPAN);
        earliest.floor() * SCRUBBER_SPAN..=latest.ceil().max(1.0) * SCRUBBER_SPAN
    }

    /// How long frames take, in words.
    pub fn timing(&self) -> String {
        let milliseconds = |time: Duration| format!("{:.2} ms", time.as_secs_f64() * 1e3);
        let shadows = self.replies.shadow_time.map(|it| format!(", shadows {}", milliseconds(it)));
        let rough = if self.is_hurried() { ", rough until paused" } else { "" };
        format!("Frame {}{}{rough}", milliseconds(self.frame_time), shadows.unwrap_or_default())
    }

    /// Lends the parameters to the controls, which say whether they have changed any. To them, an
    /// angle that [turns](crate::Lesson::TURNS) is where it has got to by now.
    pub fn adjust(&mut self, controls: impl FnOnce(Vec<Param>) -> bool) {
        let time = self.player.time;
        let at_time_0 = self.turn(|angle, speed| (angle + speed * time).rem_euclid(360.0));
        if controls(self.player.lesson.params()) {
            self.turn(|angle, speed| (angle - speed * time).rem_euclid(360.0));
            self.touch();
        } else if let Some(angle) = at_time_0 {
            // Turning it back would round it, and every frame would seem to have been adjusted.
            self.turn(|_, _| angle);
        }
    }

    /// Replaces the angle that turns, if there is one, and returns what it was.
    fn turn(&mut self, new: impl FnOnce(f32, f32) -> f32) -> Option<f32> {
        let lesson = &mut self.player.lesson;
        let [angle, speed] = lesson.turns()?;
        let speed = *params::number(lesson.params(), speed)?;
        let angle = params::number(lesson.params(), angle)?;
        Some(std::mem::replace(angle, new(*angle, speed)))
    }

    /// Jumps to another time, if it is one.
    pub fn seek(&mut self, time: f32) {
        if !time.is_finite() {
            return;
        }
        self.player.time = time;
        self.player.continues = false;
        self.touch();
    }

    /// The mouse has moved to `pointer`, in pixels.
    pub fn point(&mut self, pointer: Vec2) {
        let previous = self.player.pointer.replace(pointer).unwrap_or(pointer);
        self.touch();
        let Some(Press { from, dragging }) = &mut self.press else { return };
        *dragging |= from.metric_distance(&pointer) > CLICK_SLACK;
        if !*dragging || self.player.input(Event::Drag { from: *from }).keep_camera {
            return;
        }
        if let Some(camera) = self.player.lesson.camera() {
            let turn =
                (pointer - previous) * DEGREES_PER_HEIGHT / self.player.screen.size().height as f32;
            self.player.orbit.turn(&camera, -turn.x, turn.y);
        }
    }

    pub fn press(&mut self) {
        self.press = self.player.pointer.map(|from| Press { from, dragging: false });
    }

    /// Ends a press that has turned out to be neither a click nor a drag, such as half of a pinch.
    #[cfg(target_arch = "wasm32")]
    pub fn cancel_press(&mut self) {
        self.press = None;
    }

    pub fn release(&mut self) {
        if self.press.take().is_some_and(|press| !press.dragging) {
            self.player.input(Event::Click);
            self.touch();
        }
    }

    /// The wheel has turned by `notches`, away from the user.
    pub fn scroll(&mut self, notches: f32) {
        self.player.orbit.zoom(-notches / 6.0);
        self.touch();
    }

    pub fn reset_camera(&mut self) {
        self.player.orbit = Orbit::default();
        self.touch();
    }

    /// Passes a key to the lesson. Returns each setting that it changed, as `name = value`.
    pub fn key(&mut self, key: Key) -> Vec<String> {
        let before = self.settings();
        self.player.input(Event::Key(key));
        self.touch();
        self.settings().into_iter().filter(|setting| !before.contains(setting)).collect()
    }

    fn settings(&mut self) -> Vec<String> {
        let params = self.player.lesson.params();
        params
            .iter()
            .filter_map(|it| Some(format!("{} = {}", it.name, it.control.value()?)))
            .collect()
    }
}
