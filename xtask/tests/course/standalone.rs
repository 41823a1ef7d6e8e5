//! The program that a graduate takes away.

use std::fs;
use std::path::Path;
use std::process::Command;

use judge::{Judge, compare};
use probe::Answer;
use tempfile::TempDir;
use xtask::testing::{course, succeeds};

use crate::desktop::{Desktop, Running, eventually};

const NAME: &str = "basics-standalone";

fn cargo(folder: &Path, line: &str) -> String {
    succeeds(Command::new(env!("CARGO")).current_dir(folder).args(line.split(' ')))
}

/// Building a copy would build every dependency again, which takes minutes. So the copy's manifest
/// is resolved, and the program is built where it is, and shown to read nothing outside its folder.
#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn needs_only_its_folder_and_draws_the_last_steps_picture() {
    let course = course();
    let worksheet = course.worksheet("basics").unwrap();
    let folder = worksheet.standalone.as_ref().unwrap();

    let copy = TempDir::new().unwrap();
    let mut cp = Command::new("cp");
    succeeds(
        cp.arg("-r").arg(folder.join(".")).arg(course.root.join("Cargo.lock")).arg(copy.path()),
    );
    let tree = cargo(copy.path(), "tree --offline --depth=1 --prefix=none");
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        crates,
        [NAME, "glow", "glutin", "image", "nalgebra-glm", "raw-window-handle", "winit"]
    );

    // Beside glkit, the dependencies have the features with which they are built already.
    cargo(&course.root, &format!("build --package={NAME} --package=glkit"));
    let program = Path::new(env!("CARGO_BIN_EXE_xtask")).with_file_name(NAME);
    let read = fs::read_to_string(program.with_extension("d")).unwrap().replace("\\ ", "\0");
    for file in read.split_whitespace().skip(1) {
        let file = fs::canonicalize(file.replace('\0', " ")).unwrap();
        assert!(file.starts_with(folder.canonicalize().unwrap()), "{}", file.display());
    }

    let last = worksheet.steps.last().unwrap();
    let answer = |frame| Answer { frame, export: None, capture: None, report: Default::default() };
    let wanted = answer(files::read_image(&last.folder.join("picture.png")).unwrap().into_rgba8());
    let time = last.spec().unwrap().picture.time.to_string();
    let desktop = Desktop::start();
    let mut running = Running(desktop.command(program).arg(time).spawn().unwrap());
    let window = desktop.focus("A paper theatre");
    eventually("the window shows the picture", || {
        let shown = answer(image::DynamicImage::from(desktop.picture(&window)).into_rgba8());
        // A window is stored upside down to a framebuffer, so its samples lie otherwise on edges.
        compare(Judge::Means { cell: 10, levels: 8 }, &shown, &wanted).is_none().then_some(())
    });
    desktop.xdotool("key Escape");
    assert!(eventually("Escape quits", || running.0.try_wait().unwrap()).success());
}
