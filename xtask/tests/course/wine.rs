//! The Windows build, run under Wine by `cargo xtask ci windows`. `.ci/setup-wine` prepares it.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use probe::{Answer, Probes};
use tempfile::TempDir;
use xtask::course::subfolders;
use xtask::examiner::Examiner;
use xtask::testing::{self, course, refuses, succeeds};

use crate::desktop::{Desktop, Running, eventually};

const TARGET: &str = "x86_64-pc-windows-gnu";
const STEP: &str = "planar-4-blend";

/// Wine's server belongs to one screen, so the tests take turns.
struct Wine {
    desktop: Desktop,
    _turn: MutexGuard<'static, ()>,
}

impl Wine {
    fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        // Without a prefix of our own, we would stop the user's own programs.
        std::env::var("SHADOWLAB_WINE").expect("run this as `.ci/run windows`");
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self { desktop: Desktop::start(), _turn }
    }

    fn within(&self, mut command: Command) -> Command {
        let prefix = std::env::var_os("SHADOWLAB_WINE").map(|folder| ("WINEPREFIX", folder));
        command.envs(prefix).env("WINEDEBUG", "-all");
        command.env("DISPLAY", &self.desktop.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Cargo, for Windows. The second toolchain has no standard library for it, and builds one.
    fn cargo(&self, verb: &str) -> Command {
        let mut cargo = self.within(testing::windows_cargo());
        // With `test` in it for every verb, the steps and the tests share their dependencies.
        cargo.args([verb, "--locked", "-Zbuild-std=std,test", "--target", TARGET]);
        cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
        cargo
    }

    fn build(&self, step: &str) -> PathBuf {
        let said = succeeds(self.cargo("build").args(["-p", step, "--message-format=json"]));
        let messages = said.lines().flat_map(serde_json::from_str::<serde_json::Value>);
        messages.filter_map(|it| it["executable"].as_str().map(PathBuf::from)).next_back().unwrap()
    }

    fn step(&self, step: &str) -> Command {
        let mut command = self.within(self.desktop.command("wine"));
        command.arg(self.build(step));
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for order in ["--kill", "--wait"] {
            self.within(Command::new("wineserver")).arg(order).status().ok();
        }
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_last_exercise_of_each_worksheet_passes_its_probes() {
    let wine = Wine::start();
    for worksheet in &course().worksheets {
        let step = worksheet.exercises().unwrap().pop().unwrap();
        let (examiner, folder) = (Examiner::of(step).unwrap(), TempDir::new().unwrap());
        let mut command = wine.step(&step.name);
        succeeds(command.arg("--probes").arg(step.spec_file()).arg("--out").arg(folder.path()));
        let probes = Probes::read(&step.spec_file()).unwrap().list;
        let answers = probes.iter().map(|probe| Answer::load(folder.path(), &probe.name).unwrap());
        let verdict = judge::Exam::verdict(&examiner, &answers.collect::<Vec<_>>());
        assert!(verdict.is_pass(), "{step}: {verdict}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_window_opens_and_takes_keys() {
    let wine = Wine::start();
    let desktop = &wine.desktop;
    let mut step = Running(wine.step(STEP).stdin(Stdio::null()).spawn().unwrap());
    let window = desktop.focus(STEP);
    let first = desktop.picture(&window);
    eventually("the shadows move", || (desktop.picture(&window) != first).then_some(()));

    desktop.xdotool("key space");
    let settled = || {
        eventually("the picture stands still", || {
            let before = desktop.picture(&window);
            std::thread::sleep(std::time::Duration::from_secs(1));
            (desktop.picture(&window) == before).then_some(before)
        })
    };
    for (key, what) in [("Tab", "Tab hides the controls"), ("i", "I opens the inspector")] {
        let before = settled();
        desktop.xdotool(&format!("key {key}"));
        eventually(what, || (desktop.picture(&window) != before).then_some(()));
    }
    desktop.xdotool("key i");
    desktop.xdotool("key Escape");
    assert!(eventually("Escape quits", || step.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Wine"]
fn a_pixel_has_the_history_that_it_has_on_linux() {
    let wine = Wine::start();
    let [windows, linux] = [wine.step(STEP), testing::command(STEP)].map(|mut command| {
        let told = succeeds(command.args(["--inspect", "341,398"]));
        told.replace('\\', "/").replace("crates/mine/planar/", "crates/planar/4-blend/")
    });
    assert!(linux.contains("is written"), "{linux}");
    assert_eq!(windows, linux);
}

#[test]
#[ignore = "needs Wine"]
fn no_call_is_made_after_the_context_has_gone() {
    let wine = Wine::start();
    let mut step = wine.step(STEP);
    let output = step.env("WINEDEBUG", "+opengl").args(["--bench", "1"]).output().unwrap();
    let trace = String::from_utf8_lossy(&output.stderr);
    let (before, after) = trace.rsplit_once("opengl:wglDeleteContext").unwrap();
    assert!(before.contains("opengl:glDraw") && !after.contains("opengl:gl"), "{after}");
}

#[test]
#[ignore = "needs Wine"]
fn with_only_the_opengl_of_windows_itself_the_driver_is_named() {
    let (wine, folder) = (Wine::start(), TempDir::new().unwrap());
    let [source, library] = ["legacy.c", "legacy.dll"].map(|name| folder.path().join(name));
    files::write(&source, r#"const char *glGetString(unsigned name) { return "1.1.0"; }"#).unwrap();
    succeeds(
        Command::new("x86_64-w64-mingw32-gcc").arg(source).args(["-shared", "-o"]).arg(&library),
    );
    for options in [&["--bench", "1"][..], &[]] {
        let mut step = wine.step(STEP);
        step.env("GLUTIN_WGL_OPENGL_DLL", format!("Z:{}", library.display())).args(options);
        refuses(&mut step, &["install the driver", "only OpenGL 1.1"]);
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_tests_that_need_no_cargo_pass() {
    let wine = Wine::start();
    let libraries = subfolders(&course().root.join("crates/lib")).unwrap();
    let libraries = libraries.iter().flat_map(|(name, _)| ["-p", name]);
    succeeds(wine.cargo("test").args(["--no-fail-fast", "--tests"]).args(libraries));
    succeeds(wine.cargo("test").args(["--lib", "-p", "xtask"]));
}
