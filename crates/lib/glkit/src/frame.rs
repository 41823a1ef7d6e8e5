//! What a lesson is told about the frame it draws, and what it can say back.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use nalgebra_glm::{Mat4, Vec2};
use web_time::Instant;

use crate::gl::Recording;
use crate::{Camera, Export, Items, Key, Progress, Size};

/// One frame to draw.
pub struct Frame {
    /// The picture's size in pixels.
    pub size: Size,
    /// In seconds. The user can pause it, and drag it back.
    pub time: f32,
    /// The mouse, in pixels from the top left. It starts in the centre.
    pub pointer: Vec2,
    /// The lesson's camera, where the user has dragged it.
    pub camera: Camera,
    /// Whether this frame follows on from the last one drawn. A step that blends frames starts
    /// afresh when it does not.
    pub continues: bool,
    /// Whether the user has changed a parameter since the last frame.
    pub adjusted: bool,
    /// Whether this frame only leads up to a still picture, so that nobody will see it. See
    /// [`Lesson::replay`](crate::Lesson::replay).
    pub replayed: bool,
    /// Whether someone is watching, so that a rough picture now beats a finished one later.
    pub interactive: bool,
    /// Whether the window is too slow to multisample, so that a rougher picture will do for now.
    pub hurried: bool,
    /// Whether to draw only where the light falls. See [`Lesson::MASK`](crate::Lesson::MASK).
    pub is_mask: bool,
    pub(crate) wants_export: bool,
    pub(crate) is_captured: bool,
    pub(crate) focus: Option<[u32; 2]>,
    pub(crate) replies: Mutex<Replies>,
}

/// What the lesson said during a frame.
#[derive(Default)]
pub(crate) struct Replies {
    pub shadow_time: Option<Duration>,
    pub export: Option<Export>,
    pub items: Vec<Items>,
    pub recording: Option<Recording>,
    pub notes: Vec<String>,
    pub buttons: Vec<(String, Key)>,
    pub redraw: bool,
    pub keep_camera: bool,
}

impl Frame {
    /// [`size`](Self::size), to do sums with.
    pub fn extent(&self) -> Vec2 {
        Vec2::new(self.size.width as f32, self.size.height as f32)
    }

    /// From the world to the camera's space.
    pub fn view(&self) -> Mat4 {
        self.camera.view()
    }

    /// From the camera's space to clip space.
    pub fn projection(&self) -> Mat4 {
        self.camera.projection(self.size.aspect())
    }

    /// Runs the CPU's shadow computation, and times it for the panel and for `--bench`.
    pub fn time_shadow<T>(&self, compute: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = compute();
        self.add_shadow_time(start.elapsed());
        result
    }

    /// As [`time_shadow`](Self::time_shadow), for work that was timed elsewhere.
    pub fn add_shadow_time(&self, time: Duration) {
        *self.replies().shadow_time.get_or_insert_default() += time;
    }

    /// Offers data to `--export` and to the checker. `make` runs only when one of them asks.
    pub fn export(&self, make: impl FnOnce() -> Export) {
        if self.wants_export {
            let export = make();
            self.replies().export = Some(export);
        }
    }

    /// What this frame has exported so far.
    pub fn exported(&self) -> Option<Export> {
        self.replies().export.clone()
    }

    /// Offers what was worked out on the CPU to a verdict and to the inspector, which cannot see it
    /// in the GL calls. `make` runs only for them, and is given the pixel that they ask about.
    pub fn describe(&self, make: impl FnOnce(Option<[u32; 2]>) -> Option<Items>) {
        if self.is_captured {
            let items = make(self.focus);
            self.replies().items.extend(items);
        }
    }

    /// Shows a line of text in the panel, for this frame.
    pub fn note(&self, text: impl Into<String>) {
        self.replies().notes.push(text.into());
    }

    /// Shows a button in the panel, for this frame, that does what a key does. A phone has no keys.
    pub fn button(&self, label: impl Into<String>, key: Key) {
        self.replies().buttons.push((label.into(), key));
    }

    /// Asks for another frame even if time is paused, to go on refining the picture.
    pub fn request_redraw(&self) {
        self.replies().redraw = true;
    }

    /// Says that the drag in hand is the lesson's, and is not to turn the camera.
    pub fn keep_camera(&self) {
        self.replies().keep_camera = true;
    }

    /// A progress bar over `steps` steps, which appears if a windowless frame takes long.
    pub fn progress(&self, steps: u64) -> Progress {
        if self.interactive { Progress::hidden() } else { Progress::new("Rendering", steps) }
    }

    pub(crate) fn replies(&self) -> MutexGuard<'_, Replies> {
        self.replies.lock().expect("no lesson code runs while the replies are held")
    }
}
