//! A lesson on a canvas, as the page's scripts drive it.

use nalgebra_glm::Vec2;
use probe::Probe;
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::inspector::{Question, Sheet};
use super::module::{self, complain, told};
use super::panel::Panel;
use crate::gl::Screen;
use crate::inspection::Inspector;
use crate::player::Player;
use crate::prober::Prober;
use crate::session::Session;
use crate::{Key, Size, params};

/// The most pixels across. A step that wants no smoothing computes its pixels on the CPU, of which
/// a page has one core.
const WIDEST: f32 = 1800.0;
const WIDEST_UNSMOOTHED: f32 = 900.0;

#[wasm_bindgen]
pub struct Demo {
    session: Session,
    inspector: Option<Inspector>,
}

#[wasm_bindgen]
impl Demo {
    /// Carries on from the moment in the step's picture, which is a probe.
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext, picture: &str) -> Result<Self, String> {
        let (gl, step) = (module::watched(context), module::step());
        let picture: Probe = serde_json::from_str(picture).map_err(told)?;
        let (player, _) = Prober::new(&gl, step).lead_up_to(&picture).map_err(told)?;
        let screen = Screen::new(&gl, picture.size, step.antialias).map_err(told)?;
        let session = Session::new(Player { screen, ..player }, step.antialias);
        Ok(Self { session, inspector: None })
    }

    /// How many pixels to draw for each of the page's, on a canvas that is `width` of those across.
    pub fn sharpness(&self, displays: f32, width: f32) -> f32 {
        let widest = if module::step().antialias { WIDEST } else { WIDEST_UNSMOOTHED };
        // A capture reads whole buffers back, so it is not made at a sharp display's size.
        let wanted = if self.inspector.is_some() { 1.0 } else { displays };
        wanted.min(widest / width)
    }

    /// Brings the canvas up to date, and says whether that took a new frame.
    pub fn draw(&mut self, width: u32, height: u32) -> Result<bool, String> {
        let Self { session, inspector } = self;
        // A page scales the picture as a whole, so the pointer keeps its place in it.
        let scale = width as f32 / session.player.screen.size().width as f32;
        session.player.pointer.iter_mut().for_each(|pointer| *pointer *= scale);
        session.is_inspected = inspector.is_some();
        session.resize(Size::new(width, height)).map_err(told)?;
        let is_new = session.wants_frame();
        if is_new {
            session.present();
            inspector.iter_mut().for_each(Inspector::forget);
        }
        Ok(is_new)
    }

    /// The mistakes that have come up since this was last asked.
    pub fn news(&self) -> Vec<String> {
        self.session.player.gl.news()
    }

    /// Makes the lesson anew, as saving a file does. If that fails, the old one runs on, and this
    /// says why.
    pub fn reload(&mut self) -> Option<String> {
        self.session.touch();
        let error = self.session.player.load().err()?;
        // A lesson that compiles its own shaders has only passed on the driver's log.
        self.news().into_iter().next().or_else(|| Some(told(error)))
    }

    pub fn panel(&mut self) -> Result<String, String> {
        serde_json::to_string(&Panel::of(&mut self.session)).map_err(told)
    }

    /// Sets a parameter as `--set` does. A value that it cannot take changes nothing.
    pub fn set(&mut self, name: &str, value: &str) {
        self.session.adjust(|params| params::set(params, name, value).is_ok());
    }

    pub fn pause(&mut self, paused: bool) {
        self.session.paused = paused;
        self.session.touch();
    }

    pub fn seek(&mut self, time: f32) {
        self.session.paused = true;
        self.session.seek(time);
    }

    pub fn point(&mut self, x: f32, y: f32) {
        self.session.point(Vec2::new(x, y));
    }

    pub fn press(&mut self) {
        self.session.press();
    }

    pub fn cancel_press(&mut self) {
        self.session.cancel_press();
    }

    pub fn release(&mut self) {
        self.session.release();
    }

    pub fn scroll(&mut self, notches: f32) {
        self.session.scroll(notches);
    }

    pub fn reset_camera(&mut self) {
        self.session.reset_camera();
    }

    /// Passes on a key, named as in a probe.
    pub fn key(&mut self, key: &str) {
        match serde_json::from_value::<Key>(key.into()) {
            Ok(key) => drop(self.session.key(key)),
            Err(error) => complain(&told(error)),
        }
    }

    /// Stops time, to look at the last of some probes' frames or, with none, at the demo's own.
    pub fn open_inspector(&mut self, probes: &str) -> Result<(), String> {
        let probes = serde_json::from_str(probes).map_err(told)?;
        self.inspector = Some(Inspector::new(module::step(), probes, None));
        self.pause(true);
        Ok(())
    }

    pub fn close_inspector(&mut self) {
        self.inspector = None;
        self.session.touch();
    }

    pub fn inspect(&mut self, question: &str) -> Result<Sheet, String> {
        let question: Question = serde_json::from_str(question).map_err(told)?;
        let inspector = self.inspector.as_mut().ok_or("the inspector is not open")?;
        question.answer(inspector, &mut self.session.player).map_err(told)
    }
}
