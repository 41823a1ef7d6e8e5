//! A browser draws and captures what a desktop does, or says why it cannot.

use std::path::Path;

use base64::prelude::*;
use judge::{Judge, compare};
use probe::{Answer, Probe};
use serde_json::json;
use xtask::course::Step;
use xtask::testing;

use crate::browser::{Browser, ENTER, SELECT_ALL, eventually};
use crate::demo::{CANVAS, Demo};
use crate::{COURSE, steps_to_open};

/// A step's answers in its page, in a context such as the page's scripts make.
fn in_the_page(browser: &Browser, probes: &[&Probe]) -> Vec<Answer> {
    let script = files::read_text(&COURSE.root.join("docs/book/demo/webgl.js")).unwrap();
    let (script, probes) = (json!(script), json!(json!(probes).to_string()));
    let packed = browser.eval(&format!(
        "(async () => {{
            const {{ context }} = await import('data:text/javascript,' + encodeURIComponent({script}));
            const step = await import(new URL('demo.js', location));
            await step.default();
            const bytes = step.answer(context(new OffscreenCanvas(1, 1)), {probes});
            return btoa(Array.from(bytes, it => String.fromCharCode(it)).join(''));
        }})()"
    ));
    Answer::unpack(&BASE64_STANDARD.decode(packed.as_str().unwrap()).unwrap()).unwrap()
}

/// A probe that needs no file, with the desktop's answer to it and the judge that applies. No export
/// leaves a page, and tolerances for frames are fitted to the files that a probe names.
fn on_the_desktop(step: &Step, judge: Judge, probe: &Probe) -> (Probe, Answer, Judge) {
    let built_in = Probe { files: Default::default(), ..probe.clone() };
    let answer = if probe.files.is_empty() {
        Answer::load_pictures(&step.frames(), &probe.name).unwrap()
    } else {
        testing::render(&step.name, std::slice::from_ref(&built_in)).remove(0)
    };
    let judge = match judge {
        Judge::Means { .. } => judge,
        Judge::Frames { .. } if probe.files.is_empty() => judge,
        _ => Judge::FRAMES,
    };
    (built_in, answer, judge)
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_demo_draws_what_the_desktop_draws() {
    let (demo, mut faults) = (Demo(Browser::start(&[])), Vec::new());
    for step in steps_to_open() {
        let spec = step.spec().unwrap();
        demo.visit(&step.name);
        let cases =
            Vec::from_iter(spec.probes.iter().map(|it| on_the_desktop(step, spec.judge, it)));
        let answers = in_the_page(&demo, &Vec::from_iter(cases.iter().map(|(probe, ..)| probe)));
        assert_eq!(answers.len(), cases.len());
        for ((probe, expected, judge), answer) in cases.into_iter().zip(answers) {
            if let Some(fault) = compare(judge, &answer, &expected) {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR"));
                let path = path.join(format!("web-{step}-{}.png", probe.name));
                files::write_png(&path, &fault.picture()).unwrap();
                faults.push(format!("{} See {}", fault.description, path.display()));
            }
            faults.extend(answer.report.problems.into_iter().chain(demo.errors()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Words, with each number rounded as far as two drivers agree.
fn rounded(text: &str) -> Vec<String> {
    let words = text.split(|it: char| it.is_whitespace() || "(),:`".contains(it));
    let round = |word: &str| match word.trim_end_matches('.').parse::<f32>() {
        Ok(level) if level > 20.0 => "many".into(),
        Ok(number) => format!("{number:.1}"),
        Err(_) => word.to_owned(),
    };
    words.filter(|it| !["", "."].contains(it)).map(round).collect()
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn the_inspector_tells_what_the_desktops_tells() {
    let demo = Demo::of("planar-5");
    demo.run_and_pause();
    demo.set("time", 1.4);
    assert!(demo.fetched().iter().all(|it| !it.ends_with("inspector.js")));
    demo.keys("i");
    demo.state();
    let [width, height] = ["width", "height"].map(|it| demo.get(CANVAS, it).as_u64().unwrap());
    let [x, y] = [width * 35 / 100, height * 67 / 100];
    for (name, number) in [("x", x), ("y", y)] {
        demo.press(&format!("#demo [name={name}]"), &format!("{SELECT_ALL}{number}{ENTER}"));
    }

    let options = format!("--size={width}x{height} --time=1.4 --inspect={x},{y}");
    let here = testing::succeeds(testing::command("planar-5-stencil").args(options.split(' ')));
    assert!(here.contains("fails the stencil test") && here.contains("depth 0.9"), "{here}");
    let (calls, history) = (demo.text("#demo .calls"), demo.text("#demo .history"));
    let there = format!("The frame's clears and draws: {calls} The pixel {x},{y}: {history}");
    assert_eq!(rounded(&there), rounded(&here));

    // Going back a call takes its work out of the buffer.
    let buffer = || demo.get("canvas.inspector", "toDataURL()");
    demo.ask_for("#demo [name=Stencil]");
    let marked = buffer();
    demo.ask_for("#demo .calls label:nth-child(2)");
    assert!(buffer() != marked && demo.text("#demo").contains("It is 0 all over"));
    assert_eq!(demo.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn without_webgl_the_picture_stays() {
    let demo = Demo(Browser::start(&["--disable-3d-apis"]));
    demo.visit("planar-5");
    assert_eq!(demo.ask_for("#demo .run"), "stopped");
    assert!(demo.text("#demo .status").contains("no WebGL2"));
    assert_eq!(demo.get(CANVAS, "checkVisibility({ visibilityProperty: true })"), false);
    assert_eq!(demo.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_mishap_gets_a_sentence_and_a_way_to_start_again() {
    let demo = Demo::of("planar-5");
    let again = "#demo .status button";
    let says = |words: &str| {
        let said = || demo.text("#demo .status p");
        eventually(words, || said().contains(words).then_some(()));
        assert_eq!(demo.state(), "stopped");
    };

    demo.eval("window.real = { fetch, setTimeout }, fetch = () => Promise.reject(), 0");
    demo.ask_for("#demo .run");
    says("The download has failed.");

    // This one never answers, and no one waits long for it.
    demo.eval(
        "fetch = (_, { signal }) => new Promise((_, reject) => signal.onabort = reject),
         setTimeout = (then) => real.setTimeout.call(window, then), 0",
    );
    demo.ask_for(again);
    says("The download has stalled.");
    demo.eval("Object.assign(window, real), 0");

    for is_paused in [false, true] {
        assert_eq!(demo.ask_for(again), "running");
        demo.keys(if is_paused { " " } else { "x" });
        assert_eq!(demo.is_paused(), is_paused);
        demo.get(CANVAS, "getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
        says("taken the graphics card away");
    }
    assert_eq!(demo.ask_for(again), "running");
    demo.keys(" ");
    assert!(demo.picture().pixels().any(|it| it.0 == [255, 0, 0, 255]), "the quads are back");
}
