//! The capture and `--inspect`, against geometry worked out by hand.

use std::process::Command;

use probe::Probe;
use probe::capture::Fate;
use xtask::testing::{command, course, edited, edited_program, refuses, render, succeeds};

use crate::{FRAGMENT, MAIN};

/// Where the ray through a pixel of planar's camera meets the plane y = `height`, as x and z.
fn on_plane((x, y): (u32, u32), side: u32, height: f32) -> Option<[f32; 2]> {
    let [across, down] = [x, y].map(|it| 2.0 * (it as f32 + 0.5) / side as f32 - 1.0);
    (down > 0.0).then(|| [-across * height / down, height / down])
}

/// How far inside a rectangle a point is; less than 0, if it is outside.
fn inside([x, z]: [f32; 2], [left, right]: [f32; 2], [far, near]: [f32; 2]) -> f32 {
    (x - left).min(right - x).min(z - far).min(near - z)
}

#[test]
fn each_fragment_has_the_fate_that_geometry_gives_it() {
    let mut random = fastrand::Rng::with_seed(6);
    let probe = |_| Probe { time: 0.5 + 2.0 * random.f32(), capture: true, ..Probe::default() };
    let probes: Vec<_> = (0..3).map(probe).collect();
    let mut seen = std::collections::BTreeSet::new();
    for (probe, answer) in probes.iter().zip(render("planar-3-depth", &probes)) {
        let capture = answer.capture.unwrap();
        let [ground, shadows] =
            [1, 2].map(|it| capture.calls[it].draw().unwrap().fragments.as_ref().unwrap());
        let light = [2.0 * probe.time.sin(), -2.0 + 2.0 * probe.time.cos()];
        for pixel in (0..20_000).map(|_| (random.u32(..320), random.u32(170..320))) {
            let [x, z] = on_plane(pixel, 320, -1.0).unwrap();
            let on_ground = inside([x, z], [-2.0, 2.0], [-5.0, -1.0]);
            // The ray from the light, which is 3 above the ground, against each small quad.
            let along =
                |share: f32| [light[0] + (x - light[0]) * share, light[1] + (z - light[1]) * share];
            let share = (-1.0 - light[0]) / (x - light[0]);
            let upright = inside([2.0 - 3.0 * share, along(share)[1]], [-1.0, 0.0], [-3.0, -2.5]);
            let shaded = inside(along(2.5 / 3.0), [0.25, 0.75], [-1.75, -1.25]).max(upright);
            if on_ground.abs().min(shaded.abs()) > 0.02 {
                let fate = match (shaded > 0.0, on_ground > 0.0) {
                    (false, _) => Fate::Uncovered,
                    (true, false) => Fate::FailedDepth,
                    (true, true) => Fate::Written,
                };
                assert_eq!(shadows.fate(pixel), fate, "{pixel:?} at {}", probe.time);
                assert_eq!(ground.fate(pixel) == Fate::Written, on_ground > 0.0, "{pixel:?}");
                seen.insert(fate);
            }
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_capture_changes_no_picture() {
    for worksheet in &course().worksheets {
        let step = *worksheet.exercises().unwrap().last().unwrap();
        let plain = step.spec().unwrap().probes.remove(0);
        let captured = Probe { capture: true, focus: Some([20, 20]), ..plain.clone() };
        let [plain, captured] =
            [plain, captured].map(|probe| render(&step.name, &[probe]).remove(0));
        assert!(plain.frame == captured.frame && captured.capture.unwrap().complete, "{step}");
        assert!(plain.capture.is_none());
    }
}

#[test]
fn inspect_prints_a_pixels_history() {
    // At time 0 the flat quad's centre falls on (0.6, −1, −1.8).
    let told = succeeds(command("planar-4-blend").args(["--inspect", "341,398"]));
    let (calls, history) = told.split_once("The pixel 341,398:").unwrap();
    assert_eq!(calls.matches("draws 4 triangles").count(), 2, "{told}");
    assert_eq!(history.matches("draws").count(), 2, "{told}");
    assert!(history.contains("is written, with the colour (0, 0, 0, 0.5)"), "{told}");

    let distance = -on_plane((341, 398), 512, -1.0).unwrap()[1];
    let (near, far) = (0.1, 100.0);
    let depth: f32 = history.split("depth ").nth(2).unwrap()[..7].parse().unwrap();
    assert!((depth - far * (distance - near) / (far - near) / distance).abs() < 5e-5, "{told}");

    refuses(
        command("planar-4-blend").args(["--inspect", "512,0"]),
        &["outside a picture of 512x512"],
    );
    assert!(
        succeeds(command("trace-1-shadow").args(["--size=64x64", "--inspect=32,50"]))
            .contains("1 shadow ray")
    );
}

#[test]
fn show_puts_a_value_on_the_screen_and_gives_its_numbers() {
    let shows =
        (FRAGMENT, "void main() {", "void main() { if (visibility > 0.5) show(uv * 4.0 - 1.0);");
    let (folder, program) = edited_program("planar-4-blend", &[shows]);
    let run =
        |options: &[&str]| succeeds(Command::new(&program).current_dir(&folder).args(options));
    let [x, z] = on_plane((100, 480), 512, -1.0).unwrap();
    let wanted = [x + 2.0 - 1.0, -1.0 - z - 1.0];

    let told = run(&["--inspect", "100,480"]);
    let numbers = told.split("shows (").nth(1).and_then(|it| it.split(')').next()).expect(&told);
    let numbers: Vec<f32> = numbers.split(", ").map(|it| it.parse().unwrap()).collect();
    assert!(
        numbers.len() == 2 && numbers.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 2e-3),
        "{told}"
    );
    assert_eq!(
        run(&["--inspect", "341,398"]).matches("shows").count(),
        1,
        "the shadow shows nothing"
    );

    run(&["--screenshot", "a.png"]);
    let pixel = files::read_image(&folder.path().join("a.png")).unwrap().into_rgb8()[(100, 480)];
    assert!(
        pixel[0].abs_diff((255.0 * wanted[0]) as u8) < 3 && pixel.0[1..] == [0, 0],
        "{pixel:?}"
    );
}

/// The lesson checks that it begins with a new context's state, changes it, and checks in every frame
/// that it is still as it was left.
#[test]
fn state_is_new_for_each_lesson_and_kept_between_its_frames() {
    let ask = "fn ask(gl: &Gl) -> [i32; 9] { use glow::*; unsafe {
        gl.active_texture(TEXTURE5);
        [TEXTURE_BINDING_CUBE_MAP, TEXTURE_BINDING_2D_ARRAY, SAMPLER_BINDING, DEPTH_CLAMP, FRAMEBUFFER_SRGB,
         STENCIL_BACK_REF, PACK_ROW_LENGTH, UNIFORM_BUFFER_BINDING, TEXTURE_CUBE_MAP_SEAMLESS]
            .map(|name| gl.get_parameter_i32(name).min(1)) } }
        fn main()";
    let set = "assert_eq!(ask(gl), [0; 9]); unsafe { use glow::*;
        gl.bind_texture(TEXTURE_CUBE_MAP, gl.create_texture().ok());
        gl.bind_texture(TEXTURE_2D_ARRAY, gl.create_texture().ok());
        gl.bind_sampler(5, gl.create_sampler().ok());
        gl.bind_buffer(UNIFORM_BUFFER, gl.create_buffer().ok());
        for it in [DEPTH_CLAMP, FRAMEBUFFER_SRGB, TEXTURE_CUBE_MAP_SEAMLESS] { gl.enable(it) }
        gl.stencil_func(ALWAYS, 7, 0xff);
        gl.pixel_store_i32(PACK_ROW_LENGTH, 3); }
        Ok(Self {";
    let clear = "gl.clear_color(1.0, 1.0, 1.0, 1.0);";
    // It ends each frame on a framebuffer with no stencil buffer, where GL says that the reference is 0.
    let last = "self.draw_objects(Mat4::identity());";
    let edits = [
        (MAIN, "fn main()", ask),
        (MAIN, "Ok(Self {", set),
        (MAIN, clear, &format!("assert_eq!(ask(gl), [1; 9]); {clear}")),
        (
            MAIN,
            last,
            &format!(
                "{last} unsafe {{ gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok()) }};"
            ),
        ),
    ];
    let probe = |name: &str, capture| Probe { name: name.into(), capture, ..Probe::default() };
    let reloaded = Probe { set: [("offset".into(), 0.001.into())].into(), ..probe("c", false) };
    let answers = edited("planar-3-depth", &edits).right_answers(&[
        probe("a", false),
        probe("b", true),
        reloaded,
    ]);
    let plain = render("planar-3-depth", &[Probe::default()]).remove(0).frame;
    assert!(answers.unwrap().iter().all(|answer| answer.frame == plain));
}
