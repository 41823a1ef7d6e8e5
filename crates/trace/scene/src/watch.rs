//! What each thread notes of the rays that it casts: how long they take and, if asked, where they go.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use glkit::Instant;
use glkit::prelude::*;

thread_local! {
    /// One sum for all threads would make them wait in turn.
    static TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    /// The shadow rays so far, while anyone is asking.
    static CAST: RefCell<Option<Vec<Ray>>> = const { RefCell::new(None) };
}

pub struct Ray {
    pub start: Vec3,
    /// None, if it goes on for ever.
    pub end: Option<Vec3>,
    pub is_blocked: bool,
}

pub fn timed<T>(rays: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = rays();
    TIME.set(TIME.get() + start.elapsed());
    result
}

/// How much of `work` is [`timed`].
pub fn ray_time(work: impl FnOnce()) -> Duration {
    TIME.take();
    work();
    TIME.take()
}

pub fn note(rays: impl Iterator<Item = Ray>) {
    CAST.with_borrow_mut(|cast| cast.as_mut().map(|cast| cast.extend(rays)));
}

/// What `work` returns, and the rays that it [notes](note).
pub fn rays_of<T>(work: impl FnOnce() -> T) -> (T, Vec<Ray>) {
    CAST.set(Some(Vec::new()));
    (work(), CAST.take().unwrap_or_default())
}
