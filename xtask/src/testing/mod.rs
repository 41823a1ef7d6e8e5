//! For tests: running the steps as their users do. Every failure here is a panic.

pub mod rays;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, Mutex, OnceLock};

use probe::{Answer, Probe};
use tempfile::TempDir;

use crate::course::Course;
use crate::mistakes::{Edit, Variant};
use crate::program::{Compiler, Program};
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

/// The second toolchain's Cargo, with a folder of its own for the Windows build.
pub fn windows_cargo() -> Command {
    let mut cargo = crate::cargo::cross_tool("cargo");
    cargo.current_dir(course().root).env("RUSTC", crate::cargo::cross_tool("rustc").get_program());
    cargo.env("CARGO_TARGET_DIR", crate::scratch::folder("windows").unwrap());
    cargo
}

/// A step's solution, compiled as the commands would.
pub fn solution(step: &str) -> Arc<Program> {
    type Slot = Arc<OnceLock<Arc<Program>>>;
    static BUILT: Mutex<BTreeMap<String, Slot>> = Mutex::new(BTreeMap::new());
    let slot = BUILT.lock().unwrap().entry(step.into()).or_default().clone();
    slot.get_or_init(|| edited(step, &[]).into()).clone()
}

/// Its file.
pub fn program(step: &str) -> PathBuf {
    solution(step).path().into()
}

/// Writes a step's solution into `folder` as a student's crate, with each `(file, find, replace)`
/// edit made to it.
pub fn write_edited(step: &str, edits: &[(&str, &str, &str)], folder: &Path) {
    edited_sources(step, edits).write(folder).unwrap();
}

/// The same, compiled.
pub fn edited(step: &str, edits: &[(&str, &str, &str)]) -> Program {
    let course = course();
    let compiler = Compiler::for_step(&course, course.step(step).unwrap());
    let compiled = compiler.and_then(|it| it.compile(&edited_sources(step, edits)));
    compiled.unwrap_or_else(|error| panic!("{error:#}")).unwrap_or_else(|why| panic!("{why}"))
}

/// The same, as a crate's folder and a program that reads its shaders from there, if run there.
pub fn edited_program(step: &str, edits: &[(&str, &str, &str)]) -> (TempDir, PathBuf) {
    let (program, folder) = (edited(step, edits), crate::scratch::temporary().unwrap());
    program.sources.write(folder.path()).unwrap();
    let path = folder.path().join(program.path().file_name().unwrap());
    crate::scratch::link(program.path(), &path).unwrap();
    (folder, path)
}

/// The same, as a snapshot.
pub fn edited_sources(step: &str, edits: &[(&str, &str, &str)]) -> Sources {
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
        points_at: Vec::new(),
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
    // A program answers one caller at a time, so each test has a copy of its own.
    let (course, solution) = (course(), solution(step));
    let compiler = Compiler::for_step(&course, course.step(step).unwrap()).unwrap();
    let copy = compiler.recompile(&solution, &solution.sources).unwrap().unwrap();
    copy.right_answers(&named.collect::<Vec<_>>())
        .unwrap_or_else(|error| panic!("{step}: {error:#}"))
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

/// A course that is only files, for the tests that run nothing. It does not change with the real one.
#[cfg(test)]
pub struct SmallCourse {
    pub course: Course,
    pub folder: TempDir,
}

#[cfg(test)]
impl SmallCourse {
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let write = |name: &str, text: &str| {
            crate::sources::write_file(&folder.path().join(name), text).unwrap()
        };
        let uses =
            |step| format!(r#"shader!("fog/0-clear", "a.vert"); shader!("fog/{step}", "a.frag");"#);
        let borrowed = "#[path = \"../../1-thin/src/haze.rs\"]\nmod haze;\nmod dew;";
        for (step, keys, code) in [
            ("fog/0-clear", "judge.by = 'none'", uses("0-clear")),
            ("fog/1-thin", "judge.by = 'frames'", format!("mod haze;\n{}", uses("1-thin"))),
            (
                "fog/2-thick",
                "judge.by = 'frames'\npoints = 2",
                format!("{borrowed}\n{}", uses("1-thin")),
            ),
            ("rain/0-dry", "judge.by = 'none'", String::new()),
        ] {
            let (worksheet, own) = step.split_once('/').unwrap();
            write(
                &format!("crates/{worksheet}/worksheet.toml"),
                "order = 1\ntitle = ''\nsummary = ''",
            );
            write(
                &format!("crates/{step}/step.toml"),
                &format!("{keys}\npicture = {{}}\n[[probe]]\nname = 'a'"),
            );
            write(
                &format!("crates/{step}/Cargo.toml"),
                &format!("[package]\nname = \"{worksheet}-{own}\""),
            );
            write(&format!("crates/{step}/README.md"), &format!("# {own}"));
            write(
                &format!("crates/{step}/src/main.rs"),
                &format!("//! Weather, step {}: this.\n{code}", &own[..1]),
            );
        }
        write("crates/fog/1-thin/src/haze.rs", r#"shader!("fog/0-clear", "b.vert");"#);
        write("crates/fog/2-thick/src/dew.rs", "");
        for shader in ["0-clear/a.vert", "0-clear/b.vert", "0-clear/a.frag", "1-thin/a.frag"] {
            write(&format!("shaders/fog/{shader}"), shader);
        }
        Self { course: Course::at(folder.path()).unwrap(), folder }
    }
}
