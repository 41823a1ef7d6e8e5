//! The module's one step, and what it does with nobody watching.

use std::process::ExitCode;
use std::sync::OnceLock;

use probe::{Answer, Probe};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use crate::lesson::Step;
use crate::prober::Prober;
use crate::{Gl, source};

static STEP: OnceLock<Step> = OnceLock::new();

/// `main` runs as the module loads. It leaves its step here, for when the page asks.
pub fn run(step: Step) -> ExitCode {
    std::panic::set_hook(Box::new(move |panic| complain(&format!("{} {panic}", step.name()))));
    STEP.get_or_init(|| step);
    ExitCode::SUCCESS
}

pub fn step() -> Step {
    *STEP.get().expect("`main` calls `glkit::run`")
}

pub fn watched(context: WebGl2RenderingContext) -> Gl {
    Gl::new(glow::Context::from_webgl2_context(context))
}

/// Puts a mistake in the console.
pub fn complain(message: &str) {
    web_sys::console::error_1(&message.into());
}

/// An error with its causes, to be thrown as a string.
pub fn told(error: impl Into<anyhow::Error>) -> String {
    format!("{:#}", error.into())
}

/// From now on, the file `original` holds these bytes, and goes by this name in messages.
#[wasm_bindgen]
pub fn supply(original: String, name: String, bytes: Vec<u8>) {
    source::supply(original, name, bytes);
}

/// The twin of `--probes`: takes a list of them, and gives the answers as the judge unpacks them.
#[wasm_bindgen]
pub fn answer(context: WebGl2RenderingContext, probes: &str) -> Result<Vec<u8>, String> {
    let probes: Vec<Probe> = serde_json::from_str(probes).map_err(told)?;
    let mut prober = Prober::new(&watched(context), step());
    let answers: anyhow::Result<_> = probes.iter().map(|probe| prober.answer(probe)).collect();
    answers.and_then(Answer::pack).map_err(told)
}
