//! Under `cargo xtask watch`, each rebuild is a new process. Its window takes the old one's place,
//! time and camera, so that to the student the window simply stays open.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::{EventLoopBuilder, EventLoopProxy};
use winit::window::{Window, WindowAttributes};

use super::Notice;
use super::expected::{Expected, Layout};
use super::panel::Panel;
use crate::camera::Orbit;
use crate::session::Session;

const IS_MACOS: bool = cfg!(target_os = "macos");

/// A program that starts on macOS takes the keyboard, unless it is told not to.
pub fn stay_behind(_builder: &mut EventLoopBuilder<Notice>) {
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        _builder.with_activate_ignoring_other_apps(false);
    }
}

pub struct Handover {
    file: PathBuf,
    /// What the file holds.
    left: Option<View>,
    announced: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct View {
    /// Of the corner that a new window is placed by: that of its contents on macOS, and that of its
    /// frame elsewhere. Wayland tells no window where it is.
    position: Option<(i32, i32)>,
    size: (u32, u32),
    /// Pixels to a point, on the screen that it is on.
    scale: f64,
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
        // On macOS, only a window that is visible from the first can appear and stay inactive.
        let attributes = attributes.with_active(false).with_visible(IS_MACOS);
        let Some(view) = &self.left else { return attributes };
        let size = PhysicalSize::<u32>::from(view.size);
        let position = view.position.map(PhysicalPosition::<i32>::from);
        let mut attributes = attributes.with_inner_size(size);
        attributes.position = position.map(Into::into);
        if IS_MACOS {
            // Its desktop is laid out in points, and winit would use the main screen's scale.
            attributes.inner_size = Some(size.to_logical::<f64>(view.scale).into());
            attributes.position = position.map(|it| it.to_logical::<f64>(view.scale).into());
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
        let position = if IS_MACOS { window.inner_position() } else { window.outer_position() };
        let view = View {
            position: position.ok().map(Into::into),
            size: window.inner_size().into(),
            scale: window.scale_factor(),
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
