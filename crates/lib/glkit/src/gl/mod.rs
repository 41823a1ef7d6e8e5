//! The OpenGL context, and the objects that free themselves.

mod active;
mod capture;
mod checks;
mod framebuffer;
mod glsl;
mod ledger;
mod mesh;
mod names;
mod problems;
mod program;
mod screen;
mod shader;
mod state;
mod texture;
mod uniform;
mod watched;

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;

pub(crate) use capture::{Detail, Recording, Wanted};
use capture::{Recorder, Tools};
pub use framebuffer::Framebuffer;
use ledger::{Ledger, Line};
pub use mesh::{Attribute, Mesh};
use problems::Problems;
pub use program::Program;
pub(crate) use screen::Screen;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use shader::ShaderError;
pub(crate) use state::State;
pub use texture::{Format, Texture};
pub use uniform::Uniform;
use watched::Creations;
pub use watched::NotCreated;

/// The OpenGL context. Every [`glow`] call can be made on it, and is watched for errors.
#[derive(Clone)]
pub struct Gl(Rc<Shared>);

struct Shared {
    context: Arc<glow::Context>,
    /// The state of a new context.
    defaults: State,
    /// The framebuffer that stands for the screen.
    screen: Cell<Option<glow::Framebuffer>>,
    /// Any framebuffer with a stencil buffer, for [`State`].
    with_stencil: glow::Framebuffer,
    /// The line that made the latest call, until its errors have been collected.
    caller: Cell<Option<Line>>,
    /// Whether this frame's calls get the slower checks too.
    thorough: Cell<bool>,
    /// Whether the wrappers are forbidden.
    plain: Cell<bool>,
    has_filled_a_buffer: Cell<bool>,
    creations: RefCell<Creations>,
    ledger: RefCell<Ledger>,
    problems: RefCell<Problems>,
    recorder: RefCell<Option<Recorder>>,
    tools: OnceCell<Result<Rc<Tools>, String>>,
}

/// `gl.depth_func(…)` reaches glow through here, which is how an error gets its line number:
/// whatever GL complains of before the next call is this call's fault.
impl Deref for Gl {
    type Target = glow::Context;

    #[track_caller]
    fn deref(&self) -> &glow::Context {
        if self.is_checking() {
            self.collect_errors();
        }
        self.0.caller.set(Some(Line::here()));
        self.raw()
    }
}

impl Gl {
    pub(crate) fn new(mut context: glow::Context) -> Self {
        let problems = RefCell::new(Problems::listen(&mut context));
        let with_stencil = screen::with_stencil(&context);
        Self(Rc::new(Shared {
            defaults: State::read(&context, with_stencil),
            // egui's painter wants an `Arc`, even where a context cannot leave its thread.
            #[allow(clippy::arc_with_non_send_sync)]
            context: Arc::new(context),
            screen: Cell::default(),
            with_stencil,
            caller: Cell::default(),
            thorough: Cell::default(),
            plain: Cell::default(),
            has_filled_a_buffer: Cell::default(),
            creations: RefCell::default(),
            ledger: RefCell::default(),
            problems,
            recorder: RefCell::default(),
            tools: OnceCell::new(),
        }))
    }

    /// Waits until all that has been drawn is done, so that it can be timed.
    pub fn finish_drawing(&self) {
        unsafe { self.raw().finish() }
    }

    /// Tells the user of a mistake at the caller's line, once, and fails the checker.
    #[track_caller]
    pub fn report(&self, message: impl AsRef<str>) {
        self.0.problems.borrow_mut().add(Line::here(), message.as_ref());
    }

    /// The same, for a mistake from which a string of errors would follow. Those go untold.
    #[track_caller]
    fn report_last(&self, message: impl AsRef<str>) {
        self.report(message);
        self.0.problems.borrow_mut().close();
    }

    /// Tells of something that is seldom meant. It fails nothing.
    fn doubt(&self, line: Line, message: String) {
        self.0.problems.borrow_mut().doubt(line, &message);
    }

    fn ledger(&self) -> RefMut<'_, Ledger> {
        self.0.ledger.borrow_mut()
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
    pub(crate) fn problems(&self) -> Vec<String> {
        self.0.problems.borrow().all()
    }

    pub(crate) fn doubts(&self) -> Vec<String> {
        self.0.problems.borrow().doubts()
    }

    /// The problems and doubts that have come up since this was last asked.
    pub(crate) fn news(&self) -> Vec<String> {
        self.0.problems.borrow_mut().news()
    }

    /// A frame begins. One that is `steady` follows another with nothing changed but the time.
    pub(crate) fn begin_frame(&self, steady: bool, interactive: bool) {
        self.0.thorough.set(!steady || !interactive);
        self.0.has_filled_a_buffer.set(false);
        // Objects that are made in every frame spoil no picture, so they fail only a plain exercise.
        self.0.creations.borrow_mut().next_frame(steady && (interactive || self.0.plain.get()));
    }

    fn is_thorough(&self) -> bool {
        self.0.thorough.get() || self.is_capturing()
    }

    /// A browser takes a trip to another process to answer, so there most frames ask nothing.
    fn is_checking(&self) -> bool {
        cfg!(not(target_arch = "wasm32")) || self.is_thorough()
    }

    /// Whether any program calls `show`.
    pub(crate) fn shows_values(&self) -> bool {
        let programs = &self.ledger().programs;
        let is_alive = |program| unsafe { self.raw().is_program(program) };
        programs
            .iter()
            .any(|(&it, linked)| linked.shaders.iter().any(|it| it.shows()) && is_alive(it))
    }

    /// Makes the context as good as new.
    pub(crate) fn reset(&self) {
        self.0.defaults.restore(self);
        self.0.thorough.set(true);
        self.0.creations.take();
        self.0.problems.borrow_mut().clear();
    }

    /// Runs `work` in a new context's state, unnoticed by the lesson.
    pub(crate) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let state = State::of(self);
        let problems = self.0.problems.borrow().clone();
        self.0.defaults.restore(self);
        let result = work();
        state.restore(self);
        self.0.problems.replace(problems);
        result
    }
}
