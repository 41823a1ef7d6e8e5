//! The book, as a reader meets it. Only the demos that these tests open are built: each worksheet's
//! last exercise, and a few more. With `SHADOWLAB_EVERY_DEMO` set, every step is.

mod browser;
mod controls;
mod demo;
mod drawing;
mod editor;
mod text;

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use xtask::course::{Course, Step};
use xtask::testing;

/// The steps that a test opens by name.
const NAMED: [&str; 7] =
    ["basics-1", "map-2", "planar-0", "planar-5", "ratio-1", "sight-6", "terrain-5"];

static COURSE: LazyLock<Course> = LazyLock::new(testing::course);

/// The URL of the book, which is built once. That checks every link.
static SITE: LazyLock<String> = LazyLock::new(|| {
    let demos = steps_to_open().into_iter().map(|step| &*step.name).chain(NAMED);
    let said = testing::succeeds(xtask().args(["book", "--demos"]).args(demos));
    let folder = said.lines().find_map(|line| line.strip_prefix("The book is in "));
    browser::serve(COURSE.root.join(folder.unwrap()))
});

fn xtask() -> Command {
    Command::new(env!("CARGO_BIN_EXE_xtask"))
}

fn steps_to_open() -> Vec<&'static Step> {
    if std::env::var_os("SHADOWLAB_EVERY_DEMO").is_some() {
        return COURSE.steps().filter(|step| step.is_released()).collect();
    }
    let exercises = COURSE.worksheets.iter().map(|worksheet| worksheet.exercises().unwrap());
    exercises.filter_map(|steps| steps.into_iter().rfind(|step| step.is_released())).collect()
}

fn page(step: &Step) -> String {
    let folder = step.folder.file_name().unwrap().display();
    format!("{}{}/{folder}/index.html", *SITE, step.worksheet)
}

#[test]
fn missing_tools_are_named_with_their_commands() {
    // Nothing can be found but the toolchain that is running this test.
    let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
    let (nothing, mut book) = (tempfile::tempdir().unwrap(), xtask());
    book.arg("book").env("PATH", nothing.path()).env("RUSTC", rustc);
    testing::refuses(
        &mut book,
        &["cargo install mdbook", "cargo install wasm-bindgen-cli --version", "nodejs.org"],
    );
}
