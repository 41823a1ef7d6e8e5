//! What a demo's controls, keys and pointer do.

use image::RgbaImage;
use judge::{Judge, compare};
use probe::{Answer, Report};

use crate::browser::{Browser, END, ESCAPE, HOME, PAGE_DOWN, eventually};
use crate::demo::{CANVAS, Demo};
use crate::steps_to_open;

fn differ(one: &RgbaImage, other: &RgbaImage) -> bool {
    let [one, other] = [one, other].map(|frame| Answer {
        frame: frame.clone(),
        export: None,
        capture: None,
        report: Report::default(),
    });
    compare(Judge::FRAMES, &one, &other).is_some()
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_demo_begins_as_its_picture_and_a_control_changes_it() {
    let demo = Demo(Browser::start(&[]));
    for step in steps_to_open() {
        demo.visit(&step.name);
        demo.run_and_pause();
        for (name, value) in step.spec().unwrap().picture.settings() {
            let control = format!("#demo [name={name}]");
            let shown = match demo.get(&control, "type").as_str().unwrap() {
                "checkbox" => demo.get(&control, "checked").to_string(),
                "range" => demo.number(name).to_string(),
                _ => demo.get(&control, "value").as_str().unwrap().into(),
            };
            assert_eq!(shown, value.trim_end_matches(".0"), "{step}: {name}");
        }

        let before = demo.picture();
        let controls = "[...document.querySelectorAll('#demo .rows [name]')]";
        let controls = demo.eval(&format!("{controls}.map(it => [it.name, it.type])"));
        let controls: Vec<[String; 2]> = serde_json::from_value(controls).unwrap();
        let changes = controls.iter().any(|[name, kind]| {
            let keys: &[&str] = if kind == "checkbox" { &[" "] } else { &[HOME, END] };
            keys.iter().any(|key| {
                demo.press(&format!("#demo [name={name}]"), key);
                differ(&demo.picture(), &before)
            })
        });
        // Starting code may have nothing to set, and nothing that moves.
        assert!(changes || controls.len() == 1 && step.number < 2, "{step}: {controls:?}");
        assert_eq!(demo.errors(), [""; 0], "{step}");
    }
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn the_time_and_the_sun_are_shown_as_they_are() {
    let demo = Demo::of("terrain-5");
    demo.run_and_pause();
    demo.set("time", 21.5);
    assert_eq!(demo.number("time"), 21.5);
    assert_eq!(demo.number("azimuth"), 80.0 + 6.0 * 21.5);
    demo.set("speed", -30.0);
    assert_eq!(demo.number("azimuth"), 80.0 + 6.0 * 21.5);
    demo.set("azimuth", 90.0);
    demo.set("time", 22.5);
    assert_eq!(demo.number("azimuth"), 60.0);
    demo.press("#demo [name=time]", HOME);
    assert_eq!(demo.number("time"), 0.0);

    // A slider that has been used leaves the step its keys.
    let (frames, altitude) = (demo.number("frames"), demo.number("altitude"));
    demo.press("#demo [name=altitude]", PAGE_DOWN);
    assert_eq!([demo.number("frames"), demo.number("altitude")], [frames - 1.0, altitude]);
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn the_wheel_is_the_pages_until_the_demo_is_used_and_after_escape() {
    let demo = Demo::of("planar-5");
    demo.resize(1000, 800);
    demo.run_and_pause();
    let scrolls_the_page = || {
        demo.eval("scrollTo(0, 0)");
        demo.wheel(CANVAS);
        eventually("the page to scroll", || (demo.eval("scrollY") == 100).then_some(()));
    };
    scrolls_the_page();

    demo.drag("#demo [name=offset]", &[[0.5, 0.5]]);
    let before = demo.picture();
    demo.wheel(CANVAS);
    eventually("the camera to zoom", || differ(&demo.picture(), &before).then_some(()));
    demo.keys("r");
    assert!(!differ(&demo.picture(), &before));
    demo.click("#demo [name=stencil]");
    demo.keys(" ");
    assert!(!demo.is_paused() && demo.get("#demo [name=stencil]", "checked") == false);
    demo.keys(&format!(" {ESCAPE}"));
    scrolls_the_page();
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_square_demo_fits_a_low_screen_keeps_its_light_and_needs_no_keys() {
    let demo = Demo::of("sight-6");
    demo.run_and_pause();
    assert_eq!(demo.number("fireflies"), 3.0);
    assert!(demo.text("#demo .controls").contains("How far a lamp shines"));
    demo.set("fireflies", 0.0);

    // The middle of the white bulb, as shares of the picture.
    let light = || {
        let picture = demo.picture();
        let bulb = Vec::from_iter(picture.enumerate_pixels().filter(|it| it.2.0 == [255; 4]));
        let sum = bulb.iter().fold([0, 0], |[x, y], it| [x + it.0, y + it.1]);
        sum.map(|it| it as f32 / bulb.len() as f32 / picture.width() as f32)
    };
    let before = light();
    for (width, height) in [(1366, 650), (800, 360)] {
        demo.resize(width, height);
        demo.get(CANVAS, "scrollIntoView()");
        let after = light();
        assert!((0..2).all(|it| (after[it] - before[it]).abs() < 0.01), "{before:?} {after:?}");
        assert!(demo.get(CANVAS, "clientHeight").as_u64().unwrap() < u64::from(height) * 3 / 4);
    }

    demo.resize(390, 800);
    demo.get(CANVAS, "scrollIntoView({ block: 'center' })");
    demo.drag(CANVAS, &[[0.3, 0.3], [0.45, 0.5]]);
    let alone = demo.picture();
    demo.drag(CANVAS, &[[0.45, 0.5]]);
    assert!(differ(&demo.picture(), &alone));
    demo.get("#demo .own button", "click()");
    assert!(!differ(&demo.picture(), &alone));
}

#[test]
#[ignore = "needs Chromium, mdBook and wasm-bindgen"]
fn a_point_that_is_dragged_along_its_ray_keeps_its_shadow() {
    let demo = Demo::of("ratio-1");
    demo.resize(1000, 800);
    demo.run_and_pause();
    let before = demo.picture();
    let ground = |picture: &RgbaImage| {
        let (width, height) = picture.dimensions();
        image::imageops::crop_imm(picture, 0, height * 9 / 10, width, height).to_image()
    };
    // The reach is measured under the ground. Only the last of these is far from the ray.
    for (end, is_on_ray) in [([0.53, 0.56], true), ([0.47, 0.44], true), ([0.7, 0.5], false)] {
        demo.drag(CANVAS, &[[0.5, 0.5], end]);
        let after = demo.picture();
        assert!(differ(&after, &before));
        assert_eq!(ground(&after) == ground(&before), is_on_ray, "{end:?}");
    }
}
