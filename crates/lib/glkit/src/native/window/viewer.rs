//! A lesson in its window: when to draw, and what.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use probe::Probes;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::Notice;
use super::expected::Expected;
use super::handover::Handover;
use super::inspector::Inspector;
use super::panel::Panel;
use super::saves::Saves;
use super::surface::GlWindow;
use crate::Size;
use crate::gl::{Screen, ShaderError};
use crate::lesson::{Instance, Step};
use crate::platform::context::NO_DRIVER;
use crate::platform::options::Options;
use crate::player::Player;
use crate::session::Session;

const DEFAULT_SIZE: LogicalSize<u32> = LogicalSize::new(900, 720);
/// An editor saves in several moves. This is long enough for it to finish.
const SAVE_SETTLES: Duration = Duration::from_millis(40);

/// The window comes last, so that everything with GL objects is dropped before it.
pub struct Viewer {
    pub session: Session,
    pub panel: Panel,
    pub expected: Option<Expected>,
    pub inspector: Option<Inspector>,
    step: Step,
    /// Whether the desktop says that nobody can see the window.
    pub occluded: bool,
    /// Why the latest load failed, if it did.
    load_error: Option<String>,
    saves: Saves,
    reload_at: Option<Instant>,
    last_redraw: Instant,
    frame_period: Duration,
    handover: Option<Handover>,
    pub window: GlWindow,
}

impl Viewer {
    pub fn new(
        event_loop: &ActiveEventLoop,
        step: Step,
        options: &Options,
        lesson: Box<dyn Instance>,
        proxy: &EventLoopProxy<Notice>,
    ) -> Result<Self> {
        let handover = options.handover.as_deref().map(|file| Handover::new(file, proxy.clone()));
        let mut attributes =
            Window::default_attributes().with_title(step.name()).with_visible(false);
        attributes = match options.size {
            Some(Size { width, height }) => {
                attributes.with_inner_size(PhysicalSize::new(width, height))
            }
            None => attributes.with_inner_size(DEFAULT_SIZE),
        };
        if let Some(handover) = &handover {
            attributes = handover.place(attributes);
        }
        let window =
            GlWindow::create(|it, template, pick| it.build(event_loop, template, pick), attributes);
        let window = window.context(NO_DRIVER)?;

        let size = options.size.or(window.size()).unwrap_or(Size::new(1, 1));
        let screen = Screen::new(&window.gl, size, step.antialias).context("--size")?;
        let mut player = Player::new(&window.gl, lesson, screen);
        (player.time, player.pointer) = (options.time, options.pointer);
        let millihertz =
            window.window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
        let mut viewer = Self {
            session: Session::new(player, step.antialias),
            panel: Panel::new(&window, step)?,
            expected: options
                .expect
                .as_deref()
                .map(|file| Expected::new(file, step))
                .transpose()?,
            inspector: None,
            step,
            occluded: false,
            load_error: None,
            saves: Saves::new(proxy.clone()),
            reload_at: None,
            last_redraw: Instant::now(),
            frame_period: Duration::from_secs(1000) / millihertz.unwrap_or(0).max(60_000),
            handover,
            window,
        };
        match viewer.session.player.load() {
            // A shader can be mended with the window open; a missing file has no such hope.
            Err(error) if !error.is::<ShaderError>() && viewer.window.gl.problems().is_empty() => {
                return Err(error);
            }
            loaded => viewer.note_load(loaded),
        }
        if let Some(handover) = &viewer.handover {
            handover.resume(&mut viewer.session, &mut viewer.panel, &mut viewer.expected);
        }
        if let Some(file) = &options.inspect_probes {
            let chosen = options.inspect_call.and_then(|call| call.checked_sub(1));
            viewer.inspector = Some(Inspector::new(step, Probes::read(file)?.list, chosen));
            viewer.session.paused = true;
        }
        viewer.window.show();
        Ok(viewer)
    }

    /// The inspector looks at one frame, so time stops for it.
    pub fn toggle_inspector(&mut self) {
        self.session.paused = true;
        self.inspector = match self.inspector {
            Some(_) => None,
            None => Some(Inspector::new(self.step, Vec::new(), None)),
        };
    }

    pub fn reload_soon(&mut self) {
        self.reload_at = Some(Instant::now() + SAVE_SETTLES);
    }

    fn reload(&mut self) {
        let loaded = self.session.player.load();
        if loaded.is_ok() {
            eprintln!("Reloaded.");
        }
        self.note_load(loaded);
        self.expected.iter_mut().for_each(Expected::forget);
        self.inspector.iter_mut().for_each(|inspector| inspector.state.forget());
        self.session.touch();
    }

    fn note_load(&mut self, loaded: Result<()>) {
        self.load_error = loaded.err().map(|error| format!("{error:#}"));
        self.load_error.iter().for_each(|error| eprintln!("error: {error}"));
        self.saves.watch_files_read();
    }

    /// Does what is due, and says when to be woken; never, if nothing is moving.
    pub fn schedule(&mut self) -> Option<Instant> {
        let now = Instant::now();
        if self.reload_at.take_if(|due| *due <= now).is_some() {
            self.reload();
        }
        let seen = !self.occluded && self.window.size().is_some();
        let changing = self.session.wants_frame()
            || self.panel.wants_frame()
            || self.inspector.as_ref().is_some_and(|inspector| inspector.state.is_stale());
        // A little early, so that vertical sync, where there is one, has the last word.
        let mut redraw_at =
            (seen && changing).then(|| self.last_redraw + self.frame_period.mul_f32(0.9));
        if redraw_at.take_if(|due| *due <= now).is_some() {
            self.window.window.request_redraw();
        }
        redraw_at.into_iter().chain(self.reload_at).min()
    }

    pub fn redraw(&mut self) -> Result<()> {
        self.last_redraw = Instant::now();
        let Some(size) = self.window.size() else { return Ok(()) };
        self.session.is_inspected = self.inspector.is_some();
        self.session.resize(size)?;
        let is_new = self.session.wants_frame();
        self.session.present();
        if let Some(inspector) = &mut self.inspector {
            is_new.then(|| inspector.state.forget());
            inspector.refresh(&mut self.session.player);
        }
        let gl = &self.window.gl;
        gl.news().iter().for_each(|problem| eprintln!("error: {problem}"));

        let errors: Vec<_> =
            self.load_error.iter().cloned().chain(gl.problems()).chain(gl.doubts()).collect();
        self.panel.show(
            &self.window,
            &mut self.session,
            self.expected.as_mut(),
            self.inspector.as_mut(),
            &errors,
        );
        self.window.swap()?;
        self.leave_handover();
        Ok(())
    }

    pub fn leave_handover(&mut self) {
        if let Some(handover) = &mut self.handover {
            handover.leave(&self.window.window, &self.session, &self.panel, &self.expected);
        }
    }
}
