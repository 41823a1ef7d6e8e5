//! What a step implements, and the same with its type forgotten.

use anyhow::Result;
use nalgebra_glm::Vec2;

use crate::{Camera, Frame, Gl, Key, Param, Parameters, Progress};

/// One step of a worksheet. The same code draws the window, screenshots, tests and the web page.
///
/// A picture may depend on the [`Frame`] and the parameters, and never on the wall clock.
pub trait Lesson: Sized + 'static {
    /// The struct that [`params!`](crate::params) declares.
    type Params: Parameters + Default;

    /// Whether edges are smoothed by multisampling. A step that only shows a texture has no use
    /// for it. A window that cannot keep up does without until it is paused.
    /// Probes are never smoothed, as drivers place their samples differently.
    const ANTIALIAS: bool = true;

    /// What `--export FILE` writes, for `--help`, if the step has that option.
    /// See [`Frame::export`].
    const EXPORT: Option<&str> = if Self::MASK {
        Some("A PNG of where the first light falls: 255 lit, 0 in shadow, 128 no surface")
    } else {
        None
    };

    /// Whether `--export` writes the picture that is drawn while [`Frame::is_mask`] is true.
    const MASK: bool = false;

    /// The names of two parameters, if the picture has an angle of `angle + speed * time` degrees.
    /// The controls then show and set that angle as it is now, and a new speed does not move it.
    const TURNS: Option<[&str; 2]> = None;

    /// Creates the GL objects. When a file that this read is saved, it is called again, and the
    /// old lesson runs on if it fails.
    fn new(gl: &Gl, params: &Self::Params) -> Result<Self>;

    /// Draws one frame. The screen is bound, and the viewport covers it.
    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Self::Params);

    /// Where a 3D step's camera starts. The mouse orbits from there.
    fn camera(&self, _params: &Self::Params) -> Option<Camera> {
        None
    }

    /// Answers a key or the mouse. A parameter that a key changes is printed to the console.
    fn input(&mut self, _event: Event, _frame: &Frame, _params: &mut Self::Params) {}

    /// For a step that blends frames: how many are drawn, 1/60 s apart, to lead up to a still
    /// picture. See [`Frame::continues`].
    fn replay(&self, _params: &Self::Params) -> u32 {
        0
    }
}

/// Something that the user did. The mouse's place is [`Frame::pointer`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Key(Key),
    /// The button went down and up without moving.
    Click,
    /// The mouse moved with its button held since `from`. This turns the camera, unless the lesson
    /// calls [`Frame::keep_camera`].
    Drag {
        from: Vec2,
    },
}

/// What is known of a step before it has a GL context.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub type_name: &'static str,
    pub antialias: bool,
    #[cfg(not(target_arch = "wasm32"))]
    pub export: Option<&'static str>,
    #[cfg(not(target_arch = "wasm32"))]
    pub draws_mask: bool,
    /// The step with its default parameters, not yet loaded.
    pub instance: fn() -> Box<dyn Instance>,
}

impl Step {
    pub fn of<L: Lesson>() -> Self {
        Self {
            type_name: std::any::type_name::<L>(),
            antialias: L::ANTIALIAS,
            #[cfg(not(target_arch = "wasm32"))]
            export: L::EXPORT,
            #[cfg(not(target_arch = "wasm32"))]
            draws_mask: L::MASK,
            instance: || Box::new(Slot::<L> { params: Default::default(), lesson: None }),
        }
    }

    /// The package's name, such as `planar-4-blend`.
    pub fn name(&self) -> String {
        self.type_name.split("::").next().unwrap_or_default().replace('_', "-")
    }
}

/// A [`Lesson`] of any type, with its parameters. Until it is loaded, it does nothing.
pub(crate) trait Instance {
    fn params(&mut self) -> Vec<Param<'_>>;
    fn load(&mut self, gl: &Gl) -> Result<()>;
    fn draw(&mut self, gl: &Gl, frame: &Frame);
    fn camera(&self) -> Option<Camera>;
    fn input(&mut self, event: Event, frame: &Frame);
    fn replay(&self) -> u32;
    fn turns(&self) -> Option<[&'static str; 2]>;
}

struct Slot<L: Lesson> {
    params: L::Params,
    lesson: Option<L>,
}

impl<L: Lesson> Instance for Slot<L> {
    fn params(&mut self) -> Vec<Param<'_>> {
        self.params.list()
    }

    fn load(&mut self, gl: &Gl) -> Result<()> {
        self.lesson = Some(Progress::clocked("Loading", || L::new(gl, &self.params))?);
        Ok(())
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame) {
        if let Some(lesson) = &mut self.lesson {
            Progress::clocked("Rendering", || lesson.draw(gl, frame, &self.params));
        }
    }

    fn camera(&self) -> Option<Camera> {
        self.lesson.as_ref()?.camera(&self.params)
    }

    fn input(&mut self, event: Event, frame: &Frame) {
        if let Some(lesson) = &mut self.lesson {
            lesson.input(event, frame, &mut self.params);
        }
    }

    fn replay(&self) -> u32 {
        self.lesson.as_ref().map_or(0, |lesson| lesson.replay(&self.params))
    }

    fn turns(&self) -> Option<[&'static str; 2]> {
        L::TURNS
    }
}
