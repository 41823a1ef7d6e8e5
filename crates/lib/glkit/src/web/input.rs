//! What keys, the mouse and fingers do on the canvas.

use nalgebra_glm::Vec2;
use web_sys::{HtmlCanvasElement, KeyboardEvent, PointerEvent, WheelEvent};

use super::viewer::{Shared, Viewer};
use crate::Key;

/// How far a browser scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 100.0;
const LINES_PER_NOTCH: f64 = 3.0;

/// The pointers that are down, with their places. One drags, as a mouse does, and two pinch.
#[derive(Default)]
pub struct Fingers(Vec<(i32, Vec2)>);

impl Fingers {
    fn spread(&self) -> Option<f32> {
        let [(_, first), (_, second)] = self.0[..] else { return None };
        Some(first.metric_distance(&second).max(1.0))
    }
}

pub fn listen(shared: &Shared, canvas: &HtmlCanvasElement) {
    shared.on(canvas, "pointerdown", Viewer::pointer_down);
    shared.on(canvas, "pointermove", Viewer::pointer_move);
    shared.on(canvas, "pointerup", Viewer::pointer_up);
    shared.on(canvas, "pointercancel", Viewer::pointer_up);
    shared.on(canvas, "wheel", Viewer::wheel);
    shared.on(canvas, "keydown", Viewer::key);
}

impl Viewer {
    fn pointer_down(&mut self, event: &PointerEvent) {
        if event.button() != 0 {
            return;
        }
        // A drag goes on past the canvas's edge. If the browser refuses, it ends there.
        self.page.canvas.set_pointer_capture(event.pointer_id()).ok();
        let place = self.page.locate(event);
        self.fingers.0.push((event.pointer_id(), place));
        if self.fingers.0.len() == 1 {
            self.session.point(place);
            self.session.press();
        } else {
            self.session.cancel_press();
        }
    }

    fn pointer_move(&mut self, event: &PointerEvent) {
        let (place, before) = (self.page.locate(event), self.fingers.spread());
        if let Some(finger) = self.fingers.0.iter_mut().find(|it| it.0 == event.pointer_id()) {
            finger.1 = place;
        }
        match before.zip(self.fingers.spread()) {
            Some((before, after)) => {
                self.session.player.orbit.zoom((before / after).log2());
                self.session.touch();
            }
            None => self.session.point(place),
        }
    }

    fn pointer_up(&mut self, event: &PointerEvent) {
        self.fingers.0.retain(|(id, _)| *id != event.pointer_id());
        if event.type_() == "pointercancel" {
            self.session.cancel_press();
        }
        self.session.release();
    }

    fn wheel(&mut self, event: &WheelEvent) {
        // A reader who is only scrolling past has not chosen the canvas, and keeps the wheel.
        let chosen = self.page.canvas.matches(":focus").unwrap_or_default();
        if chosen && self.session.player.lesson.camera().is_some() {
            event.prevent_default();
            let in_pixels = event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL;
            let notch = if in_pixels { PIXELS_PER_NOTCH } else { LINES_PER_NOTCH };
            self.session.scroll((-event.delta_y() / notch) as f32);
        }
    }

    fn key(&mut self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let name = event.key();
        let key = match (name.as_str(), name.to_lowercase().parse()) {
            ("PageUp", _) => Key::PageUp,
            ("PageDown", _) => Key::PageDown,
            (_, Ok(letter)) => Key::Char(letter),
            // Tab, the arrows and the like are the page's.
            _ => return,
        };
        event.prevent_default();
        event.stop_propagation();
        match key {
            Key::Char(' ') if event.repeat() => {}
            Key::Char(' ') => self.session.paused ^= true,
            Key::Char('r') => self.session.reset_camera(),
            key => {
                let changed = self.session.key(key);
                changed.iter().for_each(|setting| web_sys::console::log_1(&setting.into()));
            }
        }
    }
}
