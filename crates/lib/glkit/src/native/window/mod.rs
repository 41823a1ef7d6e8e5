//! The window's event loop. It sleeps unless there is something to draw.

mod expected;
mod handover;
mod input;
mod inspector;
mod panel;
mod saves;
mod surface;
mod viewer;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::options::Options;
use crate::lesson::{Instance, Step};
#[cfg(windows)]
pub use surface::GlWindow;
use viewer::Viewer;

/// News from another thread.
#[derive(Debug)]
pub enum Notice {
    /// A file that the lesson read has been saved.
    Saved,
    /// The `watch` that opened this window has gone.
    Dismissed,
}

/// Reaches the desktop, or says why it cannot be reached.
pub fn connect(options: &Options) -> Result<EventLoop<Notice>, String> {
    // winit begins its message with a line of its own source code.
    let cause = |message: String| {
        message.rsplit(": ").next().unwrap_or_default().trim_end_matches('.').to_owned()
    };
    let mut builder = EventLoop::with_user_event();
    if options.handover.is_some() {
        handover::stay_behind(&mut builder);
    }
    builder.build().map_err(|error| cause(error.to_string()))
}

pub fn open(
    display: EventLoop<Notice>,
    step: Step,
    options: &Options,
    lesson: Box<dyn Instance>,
) -> Result<()> {
    let proxy = display.create_proxy();
    let mut app = App { step, options, proxy, lesson: Some(lesson), viewer: None, outcome: Ok(()) };
    display.run_app(&mut app)?;
    app.outcome
}

struct App<'a> {
    step: Step,
    options: &'a Options,
    proxy: EventLoopProxy<Notice>,
    /// The lesson waits here until winit lets a window be made.
    lesson: Option<Box<dyn Instance>>,
    viewer: Option<Viewer>,
    outcome: Result<()>,
}

impl App<'_> {
    fn exit_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Notice> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(lesson) = self.lesson.take() else { return };
        let viewer = Viewer::new(event_loop, self.step, self.options, lesson, &self.proxy);
        let outcome = viewer.map(|viewer| self.viewer = Some(viewer));
        self.exit_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(viewer) = &mut self.viewer else { return };
        if event == WindowEvent::RedrawRequested {
            let outcome = viewer.redraw();
            self.exit_on_error(event_loop, outcome);
        } else if viewer.handle(&event).is_break() {
            event_loop.exit();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, notice: Notice) {
        match (notice, &mut self.viewer) {
            (Notice::Saved, Some(viewer)) => viewer.reload_soon(),
            (Notice::Saved, None) => {}
            (Notice::Dismissed, _) => event_loop.exit(),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let wake = self.viewer.as_mut().and_then(Viewer::schedule);
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// On Wayland, GL objects must go before the connection does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer = None;
    }
}
