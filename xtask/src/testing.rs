//! For tests: running the steps as their users do. Every failure here is a panic.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;

use probe::{Answer, Probe};
use tempfile::TempDir;

use crate::asking;
use crate::cargo::Build;
use crate::compiler::Compiler;
use crate::course::Course;
use crate::mistakes::{Edit, Variant};
use crate::sources::Sources;

/// The environment that holds Mesa to the version that we promise.
pub const OPENGL_3_3: [(&str, &str); 2] =
    [("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")];

/// The environment that picks one of Mesa's software rasterisers.
pub fn mesa_driver(name: &str) -> [(&str, &str); 2] {
    [("GALLIUM_DRIVER", name), ("LIBGL_ALWAYS_SOFTWARE", "1")]
}

pub fn course() -> Course {
    Course::open().expect("the course")
}

/// A step's program. `cargo test` builds no step, so the first call builds the step's worksheet.
pub fn program(step: &str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().expect("the steps to compile");
    if !built.contains_key(step) {
        let course = course();
        let steps = course.siblings(course.step(step).unwrap());
        let names: Vec<_> = steps.map(|step| step.name.as_str()).collect();
        let build = Build::of(&course, &names).unwrap_or_else(|error| panic!("{error:#}"));
        built.extend(names.iter().map(|&name| (name.into(), build.program(name).unwrap())));
    }
    built[step].clone()
}

/// Writes a step's solution into `folder` as a student's crate, with each `(file, find, replace)`
/// edit made to it.
pub fn write_edited(step: &str, edits: &[(&str, &str, &str)], folder: &Path) {
    edited_sources(step, edits).write(folder).unwrap();
}

/// The same, compiled: the crate's folder, and the program.
pub fn edited_program(step: &str, edits: &[(&str, &str, &str)]) -> (TempDir, PathBuf) {
    let (course, folder) = (course(), TempDir::new().unwrap());
    let compiler = Compiler::for_step(&course, course.step(step).unwrap()).unwrap();
    let program = compiler.compile(&edited_sources(step, edits), folder.path()).unwrap();
    (folder, program.unwrap_or_else(|errors| panic!("{errors}")))
}

fn edited_sources(step: &str, edits: &[(&str, &str, &str)]) -> Sources {
    let course = course();
    let solution = Sources::of_step(&course, course.step(step).unwrap()).unwrap();
    let edit = |&(file, find, replace): &(&str, &str, &str)| Edit {
        file: file.into(),
        find: find.into(),
        replace: replace.into(),
    };
    let variant = Variant {
        name: String::new(),
        message: String::new(),
        edits: edits.iter().map(edit).collect(),
    };
    variant.apply(&solution).unwrap()
}

/// A command that runs a step, with no display to open a window on.
pub fn command(step: &str) -> Command {
    let mut command = Command::new(program(step));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").envs(OPENGL_3_3);
    command
}

/// A step's answers to probes, which need no names. A GL error is a failure.
pub fn render(step: &str, probes: &[Probe]) -> Vec<Answer> {
    let named = probes
        .iter()
        .enumerate()
        .map(|(index, it)| Probe { name: index.to_string(), ..it.clone() });
    asking::ask_solution(&program(step), &named.collect::<Vec<_>>())
        .unwrap_or_else(|error| panic!("{error:#}"))
}

/// What a command prints, given that it succeeds.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] =
        [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout
}

/// Asserts that a command refuses cleanly, with a message that has all of `words` in it.
#[track_caller]
pub fn refuses(command: &mut Command, words: &[&str]) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let message = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{command:?} ended with {}:\n{message}",
        output.status
    );
    for word in words {
        assert!(message.contains(word), "{command:?} did not say `{word}`:\n{message}");
    }
}
