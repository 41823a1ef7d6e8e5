//! The paper theatre as an ordinary program. `cargo run` plays it, and `cargo run -- 0.5` holds it
//! still at that many seconds.

mod play;
mod program;
mod scene;
mod shape;
mod target;
mod texture;
mod window;

use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::WindowId;

use play::Play;
use window::GlWindow;

/// glow's errors are strings, and the other crates have their own. `?` puts any of them in a box.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct App {
    start: Instant,
    held_at: Option<f32>,
    /// There can be no window until the event loop is running.
    open: Option<(GlWindow, Play)>,
    /// An event handler cannot return an error, so one is kept here for `main`.
    outcome: Result<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = self.open(event_loop);
        self.stop_if_failed(event_loop, opened);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw();
                self.stop_if_failed(event_loop, drawn);
            }
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                event_loop.exit();
            }
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
    }

    /// The objects go while their context is alive, and the context before the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some((window, play)) = self.open.take() {
            play.delete(&window.gl);
        }
    }
}

impl App {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let window = GlWindow::open(event_loop, "A paper theatre")?;
        let play = Play::new(&window.gl)?;
        self.open = Some((window, play));
        Ok(())
    }

    fn redraw(&self) -> Result<()> {
        let Some((window, play)) = &self.open else { return Ok(()) };
        let time = self.held_at.unwrap_or(self.start.elapsed().as_secs_f32());
        window.show(|width, height| play.draw(&window.gl, width, height, time))
    }

    fn stop_if_failed(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

fn run() -> Result<()> {
    let seconds = std::env::args().nth(1).map(|text| text.parse());
    let held_at = seconds.transpose().map_err(|_| "the one argument is a time, such as 0.5")?;
    let mut app = App { start: Instant::now(), held_at, open: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
