//! Linux, macOS and Windows: the command line, the window, and runs without one.

mod context;
mod headless;
mod options;
mod progress;
mod record;
mod window;

use std::process::ExitCode;

use anyhow::Result;

pub use progress::Progress;

use crate::lesson::Step;
use options::{Options, Task};

pub(crate) fn run(step: Step) -> ExitCode {
    match perform(step) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(step: Step) -> Result<()> {
    let (options, lesson) = Options::read(step)?;
    if let Task::Window = options.task() {
        return match window::connect(&options) {
            Ok(display) => window::open(display, step, &options, lesson),
            Err(why) => headless::instead_of_window(step, &options, lesson, &why),
        };
    }
    headless::run(step, &options, lesson)
}
