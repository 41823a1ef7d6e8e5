//! The browser: a WebGL2 canvas, with the page's own controls under it.
//!
//! A page of the book holds an element `#demo`, and loads the step when its picture is clicked.

mod context;
mod input;
mod page;
mod panel;
mod viewer;
mod widget;

use std::process::ExitCode;

use anyhow::Result;

use crate::lesson::Step;
use crate::prober::Prober;
use page::Page;
use viewer::Viewer;

pub(crate) fn run(step: Step) -> ExitCode {
    std::panic::set_hook(Box::new(move |panic| page::fail(&format!("{} {panic}", step.name()))));
    match perform(step) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            page::fail(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn perform(step: Step) -> Result<()> {
    let page = Page::find()?;
    let Some(gl) = context::create(&page.canvas) else {
        page::keep_picture("This browser has no WebGL2, so here is a picture of the step.");
        return Ok(());
    };
    // The twin of `--probes` and `--inspect`: one frame, to hold against the desktop's.
    if let Some(probe) = page.probe("data-probe")? {
        page.resize(probe.size);
        let mut prober = Prober::new(&gl, step);
        prober.answer(&probe)?.report.problems.iter().for_each(|problem| page::complain(problem));
        prober.present();
        let report = probe.focus.and_then(|pixel| prober.inspect(pixel));
        report.iter().for_each(|report| page::set(&page.root, "data-inspection", report));
        page.reveal();
        return Ok(());
    }
    Viewer::new(&gl, step, page)?.start();
    Ok(())
}

/// A progress bar. A page is always watched, and so never shows one.
pub struct Progress(());

impl Progress {
    pub(crate) fn new(_task: &'static str, _steps: u64) -> Self {
        Self::hidden()
    }

    pub(crate) fn hidden() -> Self {
        Self(())
    }

    pub(crate) fn clocked<T>(_task: &'static str, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// One more step is done.
    pub fn advance(&self) {}
}
