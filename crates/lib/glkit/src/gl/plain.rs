//! For lessons that make their own GL objects, with no wrapper.

use std::fmt;
use std::ops::Deref;

use glow::HasContext;

use super::Gl;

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

macro_rules! creators {
    ($($name:ident($($kind:ident)?) -> $object:ident;)*) => {
        impl Gl {$(
            /// glow's call of this name, with an error that `?` takes.
            ///
            /// # Safety
            /// As for any glow call.
            #[track_caller]
            pub unsafe fn $name(&self, $($kind: u32)?) -> Result<glow::$object, NotCreated> {
                unsafe { self.deref().$name($($kind)?) }.map_err(NotCreated)
            }
        )*}
    };
}

creators! {
    create_buffer() -> Buffer;
    create_framebuffer() -> Framebuffer;
    create_program() -> Program;
    create_query() -> Query;
    create_renderbuffer() -> Renderbuffer;
    create_sampler() -> Sampler;
    create_shader(kind) -> Shader;
    create_texture() -> Texture;
    create_vertex_array() -> VertexArray;
}

impl Gl {
    /// Says whether the exercise is to be done in plain calls alone.
    pub(crate) fn set_plain(&self, plain: bool) {
        self.0.plain.set(plain);
    }

    /// A wrapper is being made, which stands for `calls`. That fails a plain exercise.
    #[track_caller]
    pub(super) fn note_wrapper(&self, wrapper: &str, calls: &str) {
        if self.0.plain.get() {
            self.report(format!(
                "`{wrapper}` is not to be used in this worksheet, as it makes the very calls that \
                 you are here to learn. Make them yourself, beginning with {calls}"
            ));
        }
    }
}
