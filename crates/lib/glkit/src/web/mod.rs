//! The browser. Here a step is a module that the book's scripts, in `docs/book/demo`, give a WebGL2
//! context to. They own the page, and what they are to show of the step goes to them as JSON.

mod demo;
mod inspector;
mod module;
mod panel;

pub(crate) use module::run;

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
