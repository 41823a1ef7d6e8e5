use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// A progress bar on the terminal. Any thread may advance it, and dropping it removes it.
pub struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(task: &'static str, steps: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:32} {percent}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.expect("a valid template")).with_message(task);
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    /// One more step is done.
    pub fn advance(&self) {
        let bar = &self.0;
        if bar.length().is_some() && bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
    }
}
