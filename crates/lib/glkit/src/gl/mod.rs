//! The OpenGL context, and the objects that free themselves.

mod framebuffer;
mod inspect;
mod mesh;
mod plain;
mod problems;
mod program;
mod screen;
mod shader;
mod state;
mod texture;
mod uniform;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;

pub use framebuffer::Framebuffer;
pub use mesh::{Attribute, Mesh};
pub use plain::NotCreated;
use problems::Problems;
pub use program::Program;
pub(crate) use screen::Screen;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use shader::ShaderError;
pub(crate) use state::State;
pub use texture::{Format, Texture};
pub use uniform::Uniform;

/// The OpenGL context. Every [`glow`] call can be made on it, and is watched for errors.
#[derive(Clone)]
pub struct Gl(Rc<Shared>);

struct Shared {
    context: Arc<glow::Context>,
    /// The state of a new context.
    defaults: State,
    /// The framebuffer that stands for the screen.
    screen: Cell<Option<glow::Framebuffer>>,
    /// The line that made the latest call, until its errors have been collected.
    caller: Cell<Option<&'static Location<'static>>>,
    inspect_draws: Cell<bool>,
    /// Whether the wrappers are forbidden.
    plain: Cell<bool>,
    problems: RefCell<Problems>,
}

/// `gl.depth_func(…)` reaches glow through here, which is how an error gets its line number:
/// whatever GL complains of before the next call is this call's fault.
impl Deref for Gl {
    type Target = glow::Context;

    #[track_caller]
    fn deref(&self) -> &glow::Context {
        // A browser takes a trip to another process to answer, so there only first frames ask.
        if cfg!(not(target_arch = "wasm32")) || self.0.inspect_draws.get() {
            self.collect_errors();
        }
        self.0.caller.set(Some(Location::caller()));
        self.raw()
    }
}

impl Gl {
    pub(crate) fn new(mut context: glow::Context) -> Self {
        let problems = RefCell::new(Problems::listen(&mut context));
        Self(Rc::new(Shared {
            defaults: State::read(&context),
            // egui's painter wants an `Arc`, even where a context cannot leave its thread.
            #[allow(clippy::arc_with_non_send_sync)]
            context: Arc::new(context),
            screen: Cell::default(),
            caller: Cell::default(),
            inspect_draws: Cell::default(),
            plain: Cell::default(),
            problems,
        }))
    }

    /// `glBindFramebuffer`. `None` is the screen, as usual, even where there is no window.
    ///
    /// # Safety
    /// As for any glow call.
    #[track_caller]
    pub unsafe fn bind_framebuffer(&self, target: u32, framebuffer: Option<glow::Framebuffer>) {
        unsafe { self.deref().bind_framebuffer(target, framebuffer.or(self.0.screen.get())) }
    }

    /// Waits until all that has been drawn is done, so that it can be timed.
    pub fn finish_drawing(&self) {
        unsafe { self.raw().finish() }
    }

    /// Tells the user of a mistake at the caller's line, once, and fails the checker.
    #[track_caller]
    pub fn report(&self, message: impl AsRef<str>) {
        self.0.problems.borrow_mut().add(Location::caller(), message.as_ref());
    }

    /// The context, for calls that are not the lesson's.
    pub(crate) fn raw(&self) -> &Arc<glow::Context> {
        &self.0.context
    }

    /// Reports any error from the lesson's latest call.
    pub(crate) fn collect_errors(&self) {
        if let Some(caller) = self.0.caller.take() {
            self.0.problems.borrow_mut().collect(self.raw(), caller);
        }
    }

    /// Whether GL has recorded an error in our own calls. The lesson will not hear of it.
    pub(crate) fn take_own_error(&self) -> bool {
        self.0.problems.borrow().next_error(self.raw()).is_some()
    }

    /// Everything reported since the lesson was loaded.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn problems(&self) -> Vec<String> {
        self.0.problems.borrow().all()
    }

    /// What has been reported since this was last asked.
    pub(crate) fn fresh_problems(&self) -> Vec<String> {
        self.0.problems.borrow_mut().fresh()
    }

    /// Turns on the slower checks of each draw call.
    pub(crate) fn inspect_draws(&self, on: bool) {
        self.0.inspect_draws.set(on);
    }

    /// Makes the context as good as new.
    pub(crate) fn reset(&self) {
        self.0.defaults.restore(self);
        self.0.problems.borrow_mut().clear();
    }

    /// Runs `work` in a new context's state, unnoticed by the lesson.
    pub(crate) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let state = State::capture(self);
        let problems = self.0.problems.borrow().clone();
        self.0.defaults.restore(self);
        let result = work();
        state.restore(self);
        self.0.problems.replace(problems);
        result
    }
}
