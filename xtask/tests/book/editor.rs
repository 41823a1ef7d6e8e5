//! The editor, and Check.

use regex_lite::Regex;
use serde_json::{Value, json};
use xtask::examiner::Examiner;
use xtask::sources::Sources;
use xtask::testing;

use crate::browser::{Browser, eventually};
use crate::demo::Demo;
use crate::{COURSE, SITE, steps_to_open};

const STEP: &str = "map-2-shadow";
const UNFAIR: &str = "fails our own solution";
const SHADER: &str = "shaders/lit.frag";

/// Presses Check, and gives the verdict's headline and details.
fn check(demo: &Demo) -> String {
    demo.ask_for("#demo [name=check]");
    let state = || demo.get(".verdict", "dataset.state");
    eventually("a verdict", || (state() != "checking").then_some(()));
    assert_ne!(state(), "unknown", "{} {:?}", demo.text(".verdict"), demo.errors());
    format!("{} {}", demo.text(".verdict h4"), demo.text(".verdict .details"))
}

/// A verdict's words, without what two drivers, or a step and its student's crate, may differ in:
/// numbers of pixels and colours, and the folders and lines of the Rust.
fn words(verdict: &str) -> Vec<String> {
    let particular = Regex::new(r"\S+\.rs:\d+|\d+ pixels|elsewhere|\d+,\d+|\([\d., ]+\)|and \d+|`");
    particular.unwrap().replace_all(verdict, "").split_whitespace().map(String::from).collect()
}

/// The editor's whole text, as its button copies it.
fn copied(demo: &Demo) -> Value {
    demo.eval("navigator.clipboard.writeText = async (text) => window.copied = text, 0");
    demo.ask_for("#demo [name=copy]");
    demo.eval("copied")
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn an_edit_is_checked_as_in_the_terminal_wrong_and_then_right() {
    let demo = Demo(Browser::start(&[]));
    demo.open(&format!("{}index.html", *SITE));
    demo.click("main a[href$='#edit']");
    assert_eq!(demo.state(), "running");
    demo.get("#demo [name=pause]", "click()");
    let step = COURSE.step(STEP).unwrap();
    let start = Sources::of_step(&COURSE, COURSE.before(step).unwrap()).unwrap().text(SHADER);
    assert_eq!(copied(&demo), start);
    assert!(demo.fetched().iter().all(|it| !it.contains("judge")));

    // An error is marked on its line, and the picture stays.
    let (before, broken) = (demo.picture(), start.replace("return 1.0", "return <b>"));
    demo.write(&broken);
    eventually("an error", || demo.text(".messages").contains("line").then_some(()));
    assert!(demo.text(".cm-lintRange-error").contains("return <b>"));
    assert!(demo.picture() == before);
    assert!(check(&demo).starts_with("It stopped with an error."));

    // The first is found by the diagnosis, and the second is a known mistake too.
    let slips = [(" * 0.5 + 0.5;", " * 0.25 + 0.5;"), ("nearest < place.z", "nearest > place.z")];
    let mut draft = String::new();
    for (right, wrong) in slips {
        let program = testing::edited(STEP, &[(SHADER, right, wrong)]);
        let in_the_terminal = Examiner::of(step).unwrap().examine(&program).unwrap().to_string();
        assert!(in_the_terminal.contains("the fault is in"), "{in_the_terminal}");
        draft = program.sources.text(SHADER);
        demo.write(&draft);
        assert_eq!(words(&check(&demo)), words(&in_the_terminal));
        assert!(demo.picture() != before && !demo.text(".verdict").contains(UNFAIR));
    }
    demo.ask_for("#demo [name=look]");
    assert!(demo.text("#demo .side").contains("the checker's frame"));
    assert!(demo.text("#demo .history").contains("is written"));

    demo.visit(STEP);
    demo.ask_for("#edit");
    demo.get("#demo [name=pause]", "click()");
    assert_eq!(copied(&demo), draft);
    demo.write(&draft.replace("nearest > place.z ? 0.0 : 1.0", "step(place.z, nearest)"));
    // The page answers while the verdict is out.
    let begun = "document.querySelector('[name=check]').click(), \
        new Promise(requestAnimationFrame).then(() => document.querySelector('.verdict').dataset.state)";
    assert_eq!(demo.eval(begun), json!("checking"));
    assert_eq!(check(&demo).trim(), "It passes.");
    assert_eq!(demo.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_loop_that_never_ends_is_told_and_one_that_ends_is_left_alone() {
    let demo = Demo::of(STEP);
    demo.ask_for("#edit");
    demo.get("#demo [name=pause]", "click()");
    let solution = Sources::of_step(&COURSE, COURSE.step(STEP).unwrap()).unwrap().text(SHADER);
    let with = |lines: &str| solution.replace("void main() {", &format!("void main() {{\n{lines}"));
    let is_told = || demo.text(".messages").contains("A loop has not ended");

    let finite = "// for (ever\nfor (int i = 0, j = 9; i < j; i++, j--) do {} while (false);";
    for endless in ["for (int i = 0; i < 4; ) {}", "int n = 1; while (n < 0 || n > 0) n = -n;"] {
        let before = demo.picture();
        demo.write(&with(endless));
        eventually("the loop to be told", || is_told().then_some(()));
        assert!(demo.picture() == before);
        demo.ask_for("#demo [name=check]");
        assert!(demo.text(".verdict").contains("A loop has not ended"));
        demo.write(&with(finite));
        eventually("the loop to be mended", || (!is_told()).then_some(()));
    }
    assert_eq!(check(&demo).trim(), "It passes.");
    assert_eq!(demo.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn an_error_is_marked_while_another_shader_is_empty_and_never_hides_the_code() {
    let demo = Demo::of("basics-1");
    demo.resize(800, 390);
    demo.ask_for("#edit");
    demo.write("out vec4 c; void main() {}");
    eventually("the version", || demo.text(".messages").contains("#version").then_some(()));
    demo.write("#version 330 core\nout vec4 c;\nvoid main() { c = 2 * 1.0; a; b; d; e }");
    eventually("an error", || demo.text(".messages").contains("frag, line 3").then_some(()));
    assert!(demo.get("#demo .code", "clientHeight").as_u64() > Some(120));
    demo.ask_for("#demo [name=check]");
    assert!(demo.text(".verdict").contains("paper.vert has yet to be written"));
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_broken_draft_does_not_open_beside_the_solutions_picture() {
    let demo = Demo::of(STEP);
    let opened = || {
        demo.ask_for("#edit");
        demo.set("time", 1.0);
        demo.picture()
    };
    let start = opened();
    demo.write("broken");
    demo.visit(STEP);
    assert!(opened() == start && demo.text(".messages").contains("line 1"));
    demo.ask_for("#demo [name=solution]");
    assert!(demo.picture() != start);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn wherever_there_is_check_the_start_fails_and_the_solution_passes() {
    let (demo, mut checked) = (Demo(Browser::start(&[])), 0);
    for step in steps_to_open() {
        demo.visit(&step.name);
        let exam = "document.getElementById('edit') && fetch('editor.json').then(it => it.json()).then(it => it.exam)";
        if demo.eval(exam).is_null() {
            continue;
        }
        assert_eq!(demo.ask_for("#edit"), "running", "{step}");
        demo.get("#demo [name=pause]", "click()");
        if demo.text(".messages").contains("has yet to be written") {
            demo.ask_for("#demo [name=check]");
            assert!(demo.text(".verdict").contains("has yet to be written"), "{step}");
        } else {
            assert_ne!(check(&demo).trim(), "It passes.", "{step}");
        }
        demo.ask_for("#demo [name=solution]");
        assert_eq!(check(&demo).trim(), "It passes.", "{step}");
        assert_eq!(demo.errors(), [""; 0], "{step}");
        checked += 1;
    }
    assert!(checked > 1);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_browser_that_draws_the_solution_otherwise_says_so() {
    let demo = Demo::of(STEP);
    // With a finer map than the frames were made with, it does.
    demo.eval(
        r#"window.real = fetch, fetch = async (url) => url != 'editor.json' ? real(url) :
            new Response((await (await real(url)).text()).replaceAll(/(resolution..:)\d+/g, '$12048')), 0"#,
    );
    demo.ask_for("#edit");
    demo.ask_for("#demo [name=solution]");
    assert!(check(&demo).starts_with("It is wrong") && demo.text(".verdict").contains(UNFAIR));
}
