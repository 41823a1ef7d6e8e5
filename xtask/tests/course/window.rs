//! The real window, driven by keys and the mouse.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use image::RgbImage;
use tempfile::TempDir;
use xtask::testing::{edited_program, program, succeeds};

use crate::desktop::{Desktop, Running, eventually};
use crate::{FRAGMENT, MAIN};

fn screenshot(program: &Path, size: &str) -> RgbImage {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(program);
    command.current_dir(program.with_file_name("")).args(["--size", size, "--screenshot"]);
    succeeds(command.arg(folder.path().join("a.png")));
    files::read_image(&folder.path().join("a.png")).unwrap().into_rgb8()
}

fn escape(desktop: &Desktop, mut step: Running) {
    desktop.xdotool("key Escape");
    assert!(eventually("Escape quits", || step.0.try_wait().unwrap()).success());
}

/// How much CPU time a process has had, in the kernel's ticks.
fn cpu_ticks(step: &Running) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", step.0.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn shadows_circle_until_space_and_then_nothing_runs() {
    let desktop = Desktop::start();
    let step = Running(desktop.command(program("planar-4-blend")).spawn().unwrap());
    let window = desktop.focus("my-planar");
    desktop.xdotool("key Tab");
    let mut pictures = vec![];
    eventually("the shadows move", || {
        pictures.push(desktop.picture(&window));
        pictures.dedup();
        (pictures.len() > 4).then_some(())
    });

    desktop.xdotool("key space");
    eventually("a paused window uses no CPU", || {
        let before = cpu_ticks(&step);
        std::thread::sleep(Duration::from_secs(1));
        (cpu_ticks(&step) == before).then_some(())
    });
    let paused = desktop.picture(&window);
    desktop.xdotool("key Tab");
    eventually("Tab shows the controls", || (desktop.picture(&window) != paused).then_some(()));
    desktop.xdotool("key Tab");
    desktop.shows(&window, "time stands still", &paused);
    desktop.xdotool("key space");
    eventually("Space plays", || (desktop.picture(&window) != paused).then_some(()));
    escape(&desktop, step);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_is_the_screenshot_at_any_size_and_scale() {
    let (desktop, program) = (Desktop::start(), program("planar-1-texture"));
    let step =
        Running(desktop.command(&program).env("WINIT_X11_SCALE_FACTOR", "2").spawn().unwrap());
    let window = desktop.focus("my-planar");
    desktop.xdotool("key space key Tab");
    desktop.shows(&window, "twice the pixels at scale 2", &screenshot(&program, "1800x1440"));

    let small = screenshot(&program, "501x322");
    desktop.xdotool(&format!("windowsize --sync {window} 1 1 windowsize --sync {window} 501 322"));
    desktop.shows(&window, "the picture follows a resize", &small);
    desktop.xdotool(&format!(
        "windowunmap --sync {window} windowmap --sync {window} windowfocus --sync {window}"
    ));
    desktop.shows(&window, "the picture comes back", &small);

    desktop.xdotool(&format!(
        "mousemove --window {window} 250 100 mousedown 1 mousemove_relative 20 30 mouseup 1"
    ));
    eventually("a drag orbits", || (desktop.picture(&window) != small).then_some(()));
    desktop.xdotool("key r");
    desktop.shows(&window, "R returns the camera", &small);
    escape(&desktop, step);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_saved_shader_reloads_and_a_broken_one_leaves_the_last_running() {
    // This lesson sets its state once, so it would notice anything that the controls left behind.
    let once = "unsafe { gl.enable(glow::DEPTH_TEST) }; Ok(Self {";
    let edits = [
        (MAIN, "gl.enable(glow::DEPTH_TEST);", ""),
        (MAIN, "Ok(Self {", once),
        (MAIN, "(frame.time)", "(1.4)"),
    ];
    let (folder, program) = edited_program("planar-3-depth", &edits);
    let (shader, log) = (folder.path().join(FRAGMENT), folder.path().join("log"));
    let (text, first) = (fs::read_to_string(&shader).unwrap(), screenshot(&program, "640x480"));

    let desktop = Desktop::start();
    let step = Running(
        desktop
            .command(&program)
            .current_dir(&folder)
            .args(["--size", "640x480"])
            .stderr(File::create(&log).unwrap())
            .spawn()
            .unwrap(),
    );
    let window = desktop.focus("my-planar");
    desktop.xdotool("key space");
    eventually("the controls are drawn", || {
        (desktop.picture(&window)[(30, 30)].0 != [0; 3]).then_some(())
    });
    desktop.xdotool("key Tab key r");
    desktop.shows(&window, "the lesson does not notice the controls", &first);

    fs::write(&shader, text.replace("1.0);", "1.0)")).unwrap();
    eventually("the error is told", || {
        fs::read_to_string(&log).unwrap().contains("shaders/quad.frag:").then_some(())
    });
    let with_error = eventually("the error is shown", || {
        Some(desktop.picture(&window)).filter(|it| *it != first)
    });
    assert!(
        (0..640).all(|x| with_error[(x, 310)] == first[(x, 310)]),
        "the last good shader runs on"
    );

    // Many editors save by renaming a new file over the old.
    files::write(&shader, text.replace(".rgb", ".bgr")).unwrap();
    desktop.shows(&window, "the mended shader is used", &screenshot(&program, "640x480"));

    let (shaders, away) = (folder.path().join("shaders"), folder.path().join("away"));
    fs::rename(&shaders, &away).unwrap();
    desktop.shows(&window, "the shaders that were built in stand in", &first);
    fs::rename(&away, &shaders).unwrap();
    desktop.shows(&window, "the folder is back", &screenshot(&program, "640x480"));
    fs::write(&shader, text).unwrap();
    desktop.shows(&window, "saves are seen again", &first);
    escape(&desktop, step);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_shader_that_the_lesson_compiles_itself_can_be_mended_in_the_window() {
    let still = [(MAIN, "frame.time.sin()", "0.0")];
    let (folder, program) = edited_program("basics-1-shaders", &still);
    let (shader, log) = (folder.path().join("shaders/paper.frag"), folder.path().join("log"));
    let text = fs::read_to_string(&shader).unwrap();
    fs::write(&shader, text.replace("1.0);", "1.0)")).unwrap();

    let desktop = Desktop::start();
    let mut command = desktop.command(&program);
    command.current_dir(&folder).args(["--size", "320x240"]).stderr(File::create(&log).unwrap());
    let step = Running(command.spawn().unwrap());
    let window = desktop.focus("basics");
    assert!(fs::read_to_string(&log).unwrap().contains("paper.frag does not compile"));

    desktop.xdotool("key Tab");
    files::write(&shader, text.replace("0.16", "0.9")).unwrap();
    desktop.shows(&window, "the mended shader is used", &screenshot(&program, "320x240"));
    escape(&desktop, step);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_inspector_steps_through_a_frame_and_leaves_no_trace() {
    let (_folder, program) = edited_program("planar-3-depth", &[(MAIN, "(frame.time)", "(1.4)")]);
    let desktop = Desktop::start();
    let step = Running(desktop.command(&program).spawn().unwrap());
    let (window, frame) = (desktop.focus("my-planar"), screenshot(&program, "900x720"));
    desktop.xdotool("key Tab");
    desktop.shows(&window, "the frame is drawn", &frame);

    let count = |picture: &RgbImage, colour| {
        picture.enumerate_pixels().filter(|(x, _, it)| *x < 500 && it.0 == colour).count()
    };
    let has = |what, red: bool, black: bool| {
        eventually(what, || {
            let picture = desktop.picture(&window);
            let found = [[255, 0, 0], [0, 0, 0]].map(|colour| count(&picture, colour) > 500);
            (found == [red, black] && picture != frame).then_some(())
        })
    };
    desktop.xdotool("key i");
    has("the last call leaves the quads and their shadows", true, true);
    desktop.xdotool("key Up");
    has("the call before has no quads", false, true);
    desktop.xdotool("key Up");
    has("the one before that has no shadows", false, false);
    desktop.xdotool("key i");
    desktop.shows(&window, "the lesson does not notice the inspector", &frame);
    escape(&desktop, step);
}
