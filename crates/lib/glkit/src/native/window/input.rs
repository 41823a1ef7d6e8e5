//! What keys and the mouse do in the window.

use std::ops::ControlFlow;

use nalgebra_glm::Vec2;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, NamedKey};

use super::viewer::Viewer;
use crate::Key;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

impl Viewer {
    /// Answers an event. A break closes the window.
    pub fn handle(&mut self, event: &WindowEvent) -> ControlFlow<()> {
        // Keys are the window's, unless a number is being typed into the panel.
        if let (WindowEvent::KeyboardInput { event, is_synthetic, .. }, false) =
            (event, self.panel.is_typing())
        {
            let pressed = event.state.is_pressed() && !is_synthetic;
            return if pressed { self.key(event) } else { ControlFlow::Continue(()) };
        }
        let free = !self.panel.takes(&self.window.window, event) && self.inspector.is_none();
        match *event {
            WindowEvent::CloseRequested => return ControlFlow::Break(()),
            WindowEvent::Resized(_) => self.window.fit_surface(),
            WindowEvent::Moved(_) => self.leave_handover(),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::CursorMoved { position, .. } if free => {
                self.session.point(Vec2::new(position.x as f32, position.y as f32));
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => match state {
                ElementState::Pressed if free => self.session.press(),
                ElementState::Pressed => {}
                ElementState::Released => self.session.release(),
            },
            WindowEvent::MouseWheel { delta, .. } if free => self.session.scroll(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
            }),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn key(&mut self, event: &KeyEvent) -> ControlFlow<()> {
        self.panel.touch();
        if self.inspector_takes(event) {
            return ControlFlow::Continue(());
        }
        let key = match &event.logical_key {
            keyboard::Key::Named(NamedKey::Escape) => return ControlFlow::Break(()),
            keyboard::Key::Named(NamedKey::PageUp) => Some(Key::PageUp),
            keyboard::Key::Named(NamedKey::PageDown) => Some(Key::PageDown),
            other => {
                other.to_text().and_then(|text| text.to_lowercase().chars().next()).map(Key::Char)
            }
        };
        match (key, &mut self.expected) {
            (Some(Key::Char(' ' | '\t')), _) if event.repeat => {}
            (Some(Key::Char(' ')), _) => self.session.paused ^= true,
            (Some(Key::Char('\t')), _) => self.panel.visible ^= true,
            (Some(Key::Char('r')), _) => self.session.reset_camera(),
            (Some(Key::Char('e')), Some(expected)) => expected.cycle(),
            (Some(key), _) => {
                self.session.key(key).iter().for_each(|changed| println!("{changed}"))
            }
            (None, _) => {}
        }
        ControlFlow::Continue(())
    }

    /// While the inspector is open, it has all of the keys.
    fn inspector_takes(&mut self, event: &KeyEvent) -> bool {
        use keyboard::Key::{Character, Named};
        match (event.logical_key.as_ref(), &mut self.inspector) {
            (Character("i" | "I"), _) | (Named(NamedKey::Escape), Some(_)) if !event.repeat => {
                self.toggle_inspector()
            }
            (Named(NamedKey::ArrowUp), Some(inspector)) => inspector.step_by(-1),
            (Named(NamedKey::ArrowDown), Some(inspector)) => inspector.step_by(1),
            (_, inspector) => return inspector.is_some(),
        }
        true
    }
}
