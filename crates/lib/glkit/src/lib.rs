//! The plumbing under every shadowlab step.
//!
//! A step implements [`Lesson`] and calls [`run`]. That gives it a window with controls, the
//! windowless command line, shaders that reload when saved, and GL errors in plain words. The
//! OpenGL that a step teaches stays in the step, as plain [`glow`] calls on [`Gl`].
//!
//! ```no_run
//! use glkit::prelude::*;
//!
//! params! {
//!     /// How bright the window is
//!     grey: f32 = 0.5, 0.0..=1.0;
//! }
//!
//! struct Blank;
//!
//! impl Lesson for Blank {
//!     type Params = Params;
//!
//!     fn new(_: &Gl, _: &Params) -> Result<Self> {
//!         Ok(Self)
//!     }
//!
//!     fn draw(&mut self, gl: &Gl, _: &Frame, params: &Params) {
//!         unsafe {
//!             gl.clear_color(params.grey, params.grey, params.grey, 1.0);
//!             gl.clear(glow::COLOR_BUFFER_BIT);
//!         }
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     glkit::run::<Blank>()
//! }
//! ```

mod camera;
mod frame;
mod gl;
mod inspection;
mod lesson;
mod params;
mod player;
mod prober;
mod session;
mod smoothing;
mod source;

#[cfg(not(target_arch = "wasm32"))]
#[path = "native/mod.rs"]
mod platform;
#[cfg(target_arch = "wasm32")]
#[path = "web/mod.rs"]
mod platform;

pub use camera::Camera;
pub use files::MEGABYTE;
pub use frame::Frame;
pub use gl::{Attribute, Format, Framebuffer, Gl, Mesh, NotCreated, Program, Texture, Uniform};
pub use lesson::{Event, Lesson};
pub use params::{Control, Param, Parameters};
pub use platform::Progress;
pub use probe::capture::{Item, Items, Numbers};
pub use probe::{Export, Key, Size};
pub use source::Source;
pub use web_time::Instant;
pub use {anyhow, bytemuck, glow, image, nalgebra_glm as glm};

/// What nearly every step needs.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use anyhow::{Result, bail};
    pub use glow::HasContext;
    pub use image::{Rgba, RgbaImage};
    pub use nalgebra_glm::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};

    pub use crate::{
        Camera, Event, Export, Format, Frame, Framebuffer, Gl, Key, Lesson, Mesh, Program, Size,
        Source, Texture, bytemuck, glm, glow, image, params, shader,
    };
}

/// Runs a lesson as its command line asks: in a window, or without one.
pub fn run<L: Lesson>() -> std::process::ExitCode {
    // The lesson's type is forgotten here, so that a step compiles none of the code behind this.
    platform::run(lesson::Step::of::<L>())
}
