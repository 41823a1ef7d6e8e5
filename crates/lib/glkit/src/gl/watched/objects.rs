//! Creating objects.

use std::fmt;
use std::ops::Deref;

use glow::HasContext;

use crate::Gl;
use crate::gl::ledger::{Created, Line};

/// The driver would not create an object. glow says so with a `String`, which `?` does not take.
#[derive(Debug)]
pub struct NotCreated(String);

impl fmt::Display for NotCreated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for NotCreated {}

impl From<NotCreated> for String {
    fn from(error: NotCreated) -> Self {
        error.0
    }
}

/// The lines that create objects, frame by frame.
#[derive(Default)]
pub struct Creations {
    /// The latest that made a wrapper, which frees what it creates.
    wrapper: Option<Line>,
    this_frame: Vec<Line>,
    /// Those of the frame before, if nothing has changed that could call for new objects.
    needless: Vec<Line>,
}

impl Creations {
    pub fn next_frame(&mut self, is_like_the_last: bool) {
        let last = std::mem::take(&mut self.this_frame);
        self.needless = if is_like_the_last { last } else { Vec::new() };
    }
}

macro_rules! creators {
    ($($name:ident($($kind:ident)?) -> $object:ident $(as $noted:ident)?;)*) => {
        impl Gl {$(
            /// glow's call of this name, with an error that `?` takes.
            #[track_caller]
            pub unsafe fn $name(&self, $($kind: u32)?) -> Result<glow::$object, NotCreated> {
                let object = unsafe { self.deref().$name($($kind)?) }.map_err(NotCreated)?;
                $(self.ledger().forget(Created::$noted(object));)?
                self.note_creation(stringify!($name));
                Ok(object)
            }
        )*}
    };
}

creators! {
    create_buffer() -> Buffer;
    create_framebuffer() -> Framebuffer as Framebuffer;
    create_program() -> Program as Program;
    create_query() -> Query;
    create_renderbuffer() -> Renderbuffer;
    create_sampler() -> Sampler;
    create_shader(kind) -> Shader;
    create_texture() -> Texture as Texture;
    create_vertex_array() -> VertexArray as VertexArray;
}

impl Gl {
    /// Says whether the exercise is to be done in plain calls alone.
    pub(crate) fn set_plain(&self, plain: bool) {
        self.0.plain.set(plain);
    }

    /// A wrapper is being made, which stands for `calls`. That fails a plain exercise.
    #[track_caller]
    pub(in crate::gl) fn note_wrapper(&self, wrapper: &str, calls: &str) {
        self.0.creations.borrow_mut().wrapper = Some(Line::here());
        if self.0.plain.get() {
            self.report(format!(
                "`{wrapper}` is not to be used in this worksheet, as it makes the very calls that \
                 you are here to learn. Make them yourself, beginning with {calls}"
            ));
        }
    }

    #[track_caller]
    fn note_creation(&self, call: &str) {
        let (line, mut creations) = (Line::here(), self.0.creations.borrow_mut());
        if creations.wrapper != Some(line) && !creations.this_frame.contains(&line) {
            creations.this_frame.push(line);
            if creations.needless.contains(&line) {
                self.report(format!(
                    "`{call}` makes a new object in every frame. Create it once, in `new`, and \
                     keep its name"
                ));
            }
        }
    }
}
