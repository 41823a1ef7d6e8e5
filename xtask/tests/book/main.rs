//! The book, as a reader meets it. Each worksheet's last exercise is opened; with
//! `SHADOWLAB_EVERY_DEMO` set, every step is.

mod browser;
mod text;

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use image::RgbaImage;
use judge::{Fault, compare};
use probe::{Answer, Probe, Report};
use serde_json::json;
use xtask::course::{Course, Judge, Step};
use xtask::testing;

use browser::{Browser, eventually};

/// WebDriver's names for these keys.
const END: &str = "\u{e010}";
const HOME: &str = "\u{e011}";

static COURSE: LazyLock<Course> = LazyLock::new(testing::course);

/// The URL of the book, which is built once. That compiles every demo, and checks every link.
static SITE: LazyLock<String> = LazyLock::new(|| {
    let said = testing::succeeds(xtask().arg("book"));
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

/// Clicks the picture, and returns the state that the demo comes to.
fn run_demo(browser: &Browser) -> String {
    browser.click("#demo .run");
    eventually("the demo to load", || {
        let state = browser.eval("document.getElementById('demo').dataset.state");
        state.as_str().filter(|state| *state != "loading").map(str::to_owned)
    })
}

/// A probe that a page can answer, with the desktop's frame for it. A page cannot open a probe's
/// files, so such a probe goes without, and the step is asked afresh.
fn on_the_desktop(step: &Step, probe: &Probe) -> (Probe, RgbaImage) {
    let built_in = Probe { files: Default::default(), ..probe.clone() };
    let answer = if probe.files.is_empty() {
        Answer::load_pictures(&step.frames(), &probe.name).unwrap()
    } else {
        testing::render(&step.name, std::slice::from_ref(&built_in)).remove(0)
    };
    (built_in, answer.frame)
}

/// A canvas is opaque, whatever the lesson leaves in alpha.
fn differ(judge: Judge, ours: &RgbaImage, expected: &RgbaImage) -> Option<Fault> {
    let [ours, expected] = [ours, expected].map(|frame| {
        let mut frame = frame.clone();
        frame.pixels_mut().for_each(|pixel| pixel[3] = 255);
        Answer { frame, export: None, capture: None, report: Report::default() }
    });
    compare(judge, &ours, &expected)
}

/// A step's own judge, where that applies. A canvas has no export, and tolerances for frames are
/// fitted to the files that a probe names.
fn judge_of_canvas(judge: Judge, probe: &Probe) -> Judge {
    match judge {
        Judge::Means { .. } => judge,
        Judge::Frames { .. } if probe.files.is_empty() => judge,
        _ => Judge::FRAMES,
    }
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_demo_draws_what_the_desktop_draws() {
    let browser = Browser::start(&[]);
    let mut faults = Vec::new();
    for step in steps_to_open() {
        let spec = step.spec().unwrap();
        for probe in &spec.probes {
            let judge = judge_of_canvas(spec.judge, probe);
            let (probe, expected) = on_the_desktop(step, probe);
            browser.open(&page(step));
            let attribute = json!(serde_json::to_string(&probe).unwrap());
            browser.eval(&format!("document.getElementById('demo').dataset.probe = {attribute}"));
            assert_eq!(run_demo(&browser), "running", "{step}: {:?}", browser.errors());
            if let Some(fault) = differ(judge, &browser.canvas(), &expected) {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR"));
                let path = path.join(format!("web-{step}-{}.png", probe.name));
                files::write_png(&path, &fault.picture()).unwrap();
                faults.push(format!("{} See {}", fault.description, path.display()));
            }
            faults.extend(browser.errors());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_page_captures_what_the_desktop_captures() {
    // What is left out is the drivers' last digits, and the depth that WebGL does not let us read.
    let outline = |report: &str| -> Vec<String> {
        let start = |line: &str| line.split([':', ',', '.']).next().unwrap_or_default().to_owned();
        let lines =
            report.lines().filter(|line| !line.contains("It leaves") || line.contains("Its"));
        lines
            .map(|line| {
                line.split_once(".rs:")
                    .map_or(start(line), |(_, it)| it.split_once(' ').unwrap().1.into())
            })
            .collect()
    };
    let browser = Browser::start(&[]);
    for (name, time, pixel) in [
        ("planar-5-stencil", 1.4, [225, 345]),
        ("map-5-soft", 0.0, [256, 256]),
        ("basics-7-framebuffer", 0.0, [230, 300]),
    ] {
        let probe = Probe { size: (512, 512).into(), time, focus: Some(pixel), ..Probe::default() };
        browser.open(&page(COURSE.step(name).unwrap()));
        let attribute = json!(serde_json::to_string(&probe).unwrap());
        browser.eval(&format!("document.getElementById('demo').dataset.probe = {attribute}"));
        assert_eq!(run_demo(&browser), "running", "{name}: {:?}", browser.errors());
        let on_the_page = browser.eval("document.getElementById('demo').dataset.inspection");

        let inspect = format!("--inspect={},{}", pixel[0], pixel[1]);
        let here = testing::succeeds(testing::command(name).args(probe.arguments()).arg(inspect));
        assert!(here.contains("is written"), "{here}");
        assert_eq!(outline(on_the_page.as_str().unwrap()), outline(&here), "{on_the_page}\n{here}");
        assert_eq!(browser.errors(), [""; 0]);
    }
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_control_changes_the_picture() {
    let browser = Browser::start(&[]);
    // A paused picture may go on being refined for a while.
    let at_rest = || {
        let is_busy = || browser.after_two_frames("canvas.ariaBusy") == "true";
        eventually("the picture to come to rest", || (!is_busy()).then(|| browser.canvas()))
    };
    for step in steps_to_open() {
        browser.open(&page(step));
        assert_eq!(run_demo(&browser), "running", "{step}: {:?}", browser.errors());
        browser.press("#demo canvas", " ");
        let before = at_rest();
        assert_eq!(browser.eval("document.querySelector('[name=pause]').checked"), true, "{step}");

        let controls =
            "[...document.querySelectorAll('#demo :is(input, select):not([name=pause])')]";
        let controls = browser.eval(&format!("{controls}.map(it => [it.name, it.type])"));
        let controls: Vec<[String; 2]> = serde_json::from_value(controls).unwrap();
        let changes = controls.iter().any(|[name, kind]| {
            let keys: &[&str] = if kind == "checkbox" { &[" "] } else { &[END, HOME] };
            keys.iter().any(|key| {
                browser.press(&format!("#demo [name={name}]"), key);
                differ(Judge::FRAMES, &at_rest(), &before).is_some()
            })
        });
        // Starting code may have nothing to set, and nothing that moves.
        assert!(changes || controls.len() == 1 && step.number < 2, "{step}: {controls:?}");
        assert_eq!(browser.errors(), [""; 0], "{step}");
    }
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn without_webgl_the_picture_stays() {
    let browser = Browser::start(&["--disable-3d-apis"]);
    browser.open(&page(steps_to_open()[0]));
    assert_eq!(run_demo(&browser), "stopped");
    let status = browser.eval("document.querySelector('#demo .status').innerText");
    assert!(status.to_string().contains("no WebGL2"), "{status}");
    assert_eq!(
        browser.eval(
            "document.querySelector('#demo canvas').checkVisibility({ visibilityProperty: true })"
        ),
        false
    );
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn missing_tools_are_named_with_their_commands() {
    // Nothing is left on the path but the toolchain that is running this test.
    let toolchain = Path::new(env!("CARGO")).parent().unwrap();
    let mut book = xtask();
    book.arg("book").env("PATH", toolchain);
    testing::refuses(
        &mut book,
        &["cargo install mdbook", "cargo install wasm-bindgen-cli --version"],
    );
}
