//! Mistakes that GL would pass over in silence, put into words and told once each.

use std::sync::{Arc, Mutex};

use glow::HasContext;

use super::ledger::Line;

#[derive(Clone, Default)]
pub struct Problems {
    /// No line and no message stands twice: a loop that goes wrong is still one mistake, and so is
    /// a short buffer that three calls draw from.
    list: Vec<Entry>,
    told: usize,
    /// Whether all that could follow would follow from the last.
    closed: bool,
    /// The driver's own words about its latest error, where it has `KHR_debug`.
    detail: Arc<Mutex<Option<String>>>,
}

#[derive(Clone)]
struct Entry {
    line: Line,
    message: String,
    is_doubt: bool,
}

impl Problems {
    pub fn listen(context: &mut glow::Context) -> Self {
        let problems = Self::default();
        if context.supports_debug() {
            let detail = problems.detail.clone();
            unsafe {
                context.enable(glow::DEBUG_OUTPUT);
                context.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
                context.debug_message_callback(move |source, kind, _, _, message| {
                    if let (glow::DEBUG_SOURCE_API, glow::DEBUG_TYPE_ERROR, Ok(mut detail)) =
                        (source, kind, detail.lock())
                    {
                        *detail = Some(message.trim().to_owned());
                    }
                });
            }
        }
        problems
    }

    pub fn add(&mut self, line: Line, message: &str) {
        self.push(Entry { line, message: message.into(), is_doubt: false });
    }

    pub fn doubt(&mut self, line: Line, message: &str) {
        self.push(Entry { line, message: message.into(), is_doubt: true });
    }

    fn push(&mut self, new: Entry) {
        let repeats = |old: &Entry| {
            old.message == new.message || (old.line, old.is_doubt) == (new.line, new.is_doubt)
        };
        if !self.closed && !self.list.iter().any(repeats) {
            self.list.push(new);
        }
    }

    pub fn close(&mut self) {
        self.closed = true;
    }

    /// Lays any error that GL has recorded at `caller`'s door.
    pub fn collect(&mut self, context: &glow::Context, caller: Line) {
        if let Some(message) = self.next_error(context) {
            self.add(caller, &message);
        }
    }

    pub fn next_error(&self, context: &glow::Context) -> Option<String> {
        let meaning = match unsafe { context.get_error() } {
            glow::NO_ERROR => return None,
            glow::INVALID_ENUM => {
                "GL_INVALID_ENUM: this call was given a constant that it does not take. Check each \
                 `glow::` name, and the order of the arguments"
            }
            glow::INVALID_VALUE => {
                "GL_INVALID_VALUE: a number in this call is out of range. Check sizes, indices and \
                 bit masks"
            }
            glow::INVALID_OPERATION => {
                "GL_INVALID_OPERATION: this call does not fit the present state. Check that the \
                 program, mesh or texture that it needs is bound first"
            }
            glow::INVALID_FRAMEBUFFER_OPERATION => {
                "GL_INVALID_FRAMEBUFFER_OPERATION: the bound framebuffer is incomplete. Attach a \
                 texture that has a size before you draw into it"
            }
            glow::OUT_OF_MEMORY => {
                "GL_OUT_OF_MEMORY: the driver has no room for this. Ask for less"
            }
            _ => "the driver reports an error that OpenGL 3.3 has no name for",
        };
        Some(match self.detail.lock().ok().and_then(|mut detail| detail.take()) {
            Some(detail) => format!("{meaning}. The driver says: {detail}"),
            None => format!("{meaning}."),
        })
    }

    pub fn all(&self) -> Vec<String> {
        self.list.iter().filter(|it| !it.is_doubt).map(Entry::words).collect()
    }

    pub fn doubts(&self) -> Vec<String> {
        self.list.iter().filter(|it| it.is_doubt).map(Entry::words).collect()
    }

    pub fn news(&mut self) -> Vec<String> {
        let told = std::mem::replace(&mut self.told, self.list.len());
        self.list[told..].iter().map(Entry::words).collect()
    }

    pub fn clear(&mut self) {
        *self = Self { detail: self.detail.clone(), ..Self::default() };
    }
}

impl Entry {
    fn words(&self) -> String {
        format!("{}: {}", self.line, self.message)
    }
}
