//! Under `cargo xtask watch`, each rebuild is a new process. Its window takes the old one's place,
//! time and camera, so that to the student the window simply stays open.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::EventLoopProxy;
use winit::window::{Window, WindowAttributes};

use super::Notice;
use super::expected::{Expected, Layout};
use super::panel::Panel;
use crate::camera::Orbit;
use crate::session::Session;

pub struct Handover {
    file: PathBuf,
    /// What the file holds.
    left: Option<View>,
    announced: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct View {
    /// Wayland tells no window where it is.
    position: Option<(i32, i32)>,
    size: (u32, u32),
    time: f32,
    paused: bool,
    orbit: Orbit,
    controls: bool,
    expected: Option<(Layout, usize)>,
}

impl Handover {
    pub fn new(file: &Path, proxy: EventLoopProxy<Notice>) -> Self {
        // `watch` holds our standard input open, so the window goes however `watch` ends.
        std::thread::spawn(move || {
            std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).ok();
            proxy.send_event(Notice::Dismissed).ok();
        });
        Self { file: file.into(), left: files::read_json(file).ok(), announced: false }
    }

    /// Opens where the last window was, and leaves the keyboard with the student's editor.
    pub fn place(&self, attributes: WindowAttributes) -> WindowAttributes {
        let mut attributes = attributes.with_active(false);
        if let Some(view) = &self.left {
            attributes.inner_size = Some(PhysicalSize::<u32>::from(view.size).into());
            attributes.position = view.position.map(|it| PhysicalPosition::<i32>::from(it).into());
        }
        attributes
    }

    pub fn resume(
        &self,
        session: &mut Session,
        panel: &mut Panel,
        expected: &mut Option<Expected>,
    ) {
        let Some(view) = &self.left else { return };
        session.seek(view.time);
        (session.paused, session.player.orbit, panel.visible) =
            (view.paused, view.orbit, view.controls);
        if let (Some(expected), Some(shown)) = (expected, view.expected) {
            (expected.layout, expected.chosen) = shown;
        }
    }

    /// Records how the window is now. The first time, tells `watch` that the old one can go.
    pub fn leave(
        &mut self,
        window: &Window,
        session: &Session,
        panel: &Panel,
        expected: &Option<Expected>,
    ) {
        let time = session.player.time;
        let view = View {
            position: window.outer_position().ok().map(Into::into),
            size: window.inner_size().into(),
            time: if session.paused { time } else { time.ceil() },
            paused: session.paused,
            orbit: session.player.orbit,
            controls: panel.visible,
            expected: expected.as_ref().map(|it| (it.layout, it.chosen)),
        };
        // If this cannot be written, the next window starts afresh, and no more is lost.
        if self.left.as_ref() != Some(&view) {
            serde_json::to_vec(&view).map(|json| files::write(&self.file, json)).ok();
            self.left = Some(view);
        }
        if !std::mem::replace(&mut self.announced, true) {
            writeln!(std::io::stdout(), "open").ok();
        }
    }
}
