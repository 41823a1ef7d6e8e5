//! The command line that every step has.

use std::fs;

use image::{DynamicImage, GrayImage, Luma};
use tempfile::TempDir;
use xtask::testing::{command, course, refuses, succeeds};

const STEP: &str = "planar-4-blend";

/// The step's screenshot for these options, taken from a folder of its own.
fn screenshot(options: &[&str]) -> DynamicImage {
    let folder = TempDir::new().unwrap();
    succeeds(command(STEP).current_dir(&folder).args(options).args(["--screenshot", "a b é.PNG"]));
    files::read_image(&folder.path().join("a b é.PNG")).unwrap()
}

#[test]
fn a_screenshot_is_rgb_and_follows_its_options() {
    let plain = screenshot(&[]);
    assert_eq!((plain.width(), plain.height(), plain.color()), (512, 512, image::ColorType::Rgb8));
    assert_eq!(plain, screenshot(&["--time", "0", "--set", "offset=1e-3", "--pointer", "-3,4.5"]));
    assert_ne!(plain, screenshot(&["--time", "-1"]));
    assert_ne!(plain, screenshot(&["--set", "offset=0.05"]));
    assert_eq!(screenshot(&["--size", "33X7"]).height(), 7);
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let folder = TempDir::new().unwrap();
    let ground = fs::read(course().root.join("assets/ground.png")).unwrap();
    fs::write(folder.path().join("cut.png"), &ground[..ground.len() / 2]).unwrap();
    fs::write(folder.path().join("empty.png"), "").unwrap();
    fs::write(folder.path().join("out.png"), "precious").unwrap();
    for (options, words) in [
        ("--texture missing.png", &["cannot read missing.png"][..]),
        ("--texture cut.png", &["cut.png", "cut short"]),
        ("--texture empty.png", &["empty.png", "not a PNG or JPEG"]),
        ("--texture out.png", &["out.png", "overwritten"]),
        ("--size 0x0", &["--size", "at least 1x1"]),
        ("--size 100000x8", &["--size", "limit"]),
        ("--size big", &["--size", "800x600"]),
        ("--time soon", &["--time", "not a finite number"]),
        ("--time NaN", &["--time", "not a finite number"]),
        ("--pointer 3", &["--pointer", "two numbers"]),
        ("--set ofset=1", &["`ofset`", "did you mean `offset`"]),
        ("--set offset=inf", &["offset", "not a finite number"]),
        ("--set offset", &["NAME=VALUE"]),
        ("--export a.png", &["nothing to export"]),
    ] {
        refuses(
            command(STEP)
                .current_dir(&folder)
                .args(options.split(' '))
                .args(["--screenshot", "out.png"]),
            words,
        );
    }
    refuses(
        command(STEP).current_dir(&folder).args(["--screenshot", "main.rs"]),
        &["must end in .png"],
    );
    refuses(
        command(STEP).current_dir(&folder).args(["--screenshot", "no/a.png"]),
        &["no/a.png", "does not exist"],
    );
    assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"precious");
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn an_image_gives_one_picture_however_it_is_stored() {
    let folder = TempDir::new().unwrap();
    let grey = DynamicImage::from(GrayImage::from_fn(37, 21, |x, y| Luma([(5 * x + 3 * y) as u8])));
    let forms = [grey.to_rgb8().into(), grey.to_luma16().into(), grey.to_rgba16().into(), grey];
    let pictures = forms.map(|form: DynamicImage| {
        // The contents say what a file is, and its name does not.
        let file = folder.path().join("ground.JPG");
        form.save_with_format(&file, image::ImageFormat::Png).unwrap();
        screenshot(&["--size", "64x64", "--texture", file.to_str().unwrap()])
    });
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
    assert_ne!(pictures[0], screenshot(&["--size", "64x64"]));
}

#[test]
fn help_has_a_line_for_each_parameter() {
    let help = succeeds(command("planar-5-stencil").arg("--help"));
    for line in ["--texture <FILE>", "offset=0.001", "How far below the ground", "stencil=true"] {
        assert!(help.contains(line), "{help}");
    }
}

#[test]
fn a_recording_plays_the_frames_that_screenshots_show() {
    let folder = TempDir::new().unwrap();
    succeeds(
        command(STEP)
            .current_dir(&folder)
            .args("--record a.gif --frames 26 --size 96x64 --time 1".split(' ')),
    );
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let gif = options.read_info(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let frames: Vec<_> = gif.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 26);
    let mut shown = vec![[0; 4]; 96 * 64];
    for frame in &frames {
        let opaque =
            frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0);
        opaque.for_each(|(index, pixel)| shown[index] = *pixel);
    }
    let far_off = |time| {
        let still = screenshot(&["--size", "96x64", "--time", time]).into_rgba8();
        still.iter().zip(shown.as_flattened()).filter(|(a, b)| a.abs_diff(**b) > 40).count()
    };
    assert!(far_off("2") < 10 && far_off("1") > 100, "{} and {}", far_off("2"), far_off("1"));
}

#[test]
fn bench_prints_one_line_of_json() {
    let line: serde_json::Value =
        serde_json::from_str(&succeeds(command(STEP).args(["--bench", "3"]))).unwrap();
    assert!(
        line["setup_ms"].as_f64() > Some(0.0)
            && line["frame_ms"].as_f64() > Some(0.0)
            && line["shadow_ms"].is_null()
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_frame_is_saved() {
    let folder = TempDir::new().unwrap();
    let said = succeeds(command(STEP).env("TMPDIR", folder.path()));
    let saved = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(said.contains("no display") && said.contains(saved.to_str().unwrap()), "{said}");
    assert_eq!(files::read_image(&saved).unwrap(), screenshot(&[]));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_driver_the_package_is_named() {
    for (variable, value) in
        [("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"), ("MESA_GL_VERSION_OVERRIDE", "2.1")]
    {
        // Only Mesa heeds the second, so other makers' drivers are kept out of it.
        let mut step = command(STEP);
        step.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");
        refuses(step.env(variable, value).args(["--bench", "1"]), &["OpenGL 3.3", "libegl-mesa0"]);
    }
}
