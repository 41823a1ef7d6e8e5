//! Shadow volumes are exact, so they have to agree with the ray tracer nearly pixel for pixel.

use image::RgbaImage;
use probe::Probe;
use xtask::testing::rays::{Error, Jumble};

const LIMIT: f32 = 0.0005;

/// With a slab half-way from the light to the camera.
fn with_the_camera_in_shadow(seed: u64) -> Jumble {
    let mut scene = Jumble::new(seed);
    let between = [0, 1, 2].map(|axis| (scene.eye[axis] + scene.light[axis]) / 2.0);
    scene.things += &format!("[[mesh]]\nshape = 'box'\nscale = 0.4\nposition = {between:?}\n");
    scene
}

#[test]
fn depth_fail_agrees_with_rays() {
    for seed in 0..6 {
        Jumble::new(seed).error_of("volume-4-caps").assert_under(LIMIT, seed);
    }
}

#[test]
fn from_inside_a_shadow_depth_fail_agrees_with_rays_and_depth_pass_does_not() {
    for seed in 6..10 {
        let scene = with_the_camera_in_shadow(seed);
        scene.error_of("volume-4-caps").assert_under(LIMIT, seed);
        let depth_pass = scene.error_of("volume-3-count");
        assert!(depth_pass.away_from_edges > 0.1, "seed {seed}: {depth_pass:?}");
    }
}

#[test]
fn from_above_every_shadow_depth_pass_agrees_with_rays() {
    for seed in 10..13 {
        let scene = Jumble { eye: [5.0, 8.0, 6.0], ..Jumble::new(seed) };
        scene.error_of("volume-3-count").assert_under(LIMIT, seed);
    }
}

#[test]
fn a_light_inside_a_closed_room_is_shut_in_only_by_its_walls() {
    let mut scene = Jumble::new(13);
    scene.things += "[[mesh]]\nshape = 'box'\nscale = 12\n";
    scene.error_of("volume-4-caps").assert_under(LIMIT, 13);
}

/// The ray tracer moves nothing, so it is given the scene as that should be after two seconds.
fn error_once_moved(start: Jumble, end: Jumble) -> Error {
    Error::between(&start.mask("volume-4-caps", 2.0), &end.mask("trace-1-shadow", 0.0))
}

#[test]
fn a_light_that_moves_into_a_closed_mesh_is_shut_in() {
    let things = Jumble::new(15).things + "[[mesh]]\nshape = 'box'\nposition = [0, 6, 4]\n";
    let end = || Jumble { eye: [6.0, 5.0, 7.0], light: [0.0, 6.0, 4.0], things: things.clone() };
    for motion in ["travel = [4, 0, 4]", "spin = 45"] {
        let things = format!("motion = {{ {motion} }}\n{things}");
        let start = Jumble { light: [-4.0, 6.0, 0.0], things, ..end() };
        error_once_moved(start, end()).assert_under(LIMIT, 15);
    }
}

#[test]
fn a_shadow_follows_its_mesh() {
    let with_knot = |lines: &str| {
        let scene = Jumble::new(16);
        Jumble { things: format!("{}[[mesh]]\nshape = 'knot'\n{lines}", scene.things), ..scene }
    };
    let start = with_knot("position = [0, 1, 0]\nmotion = { spin = 35, travel = [1, 2, 0] }");
    error_once_moved(start, with_knot("position = [1, 3, 0]\nrotate = [0, 70, 0]"))
        .assert_under(LIMIT, 16);
}

/// The picture of a seeded scene under lights at these places, each of one colour.
fn lit_from(lights: &[([f32; 3], f32)]) -> RgbaImage {
    let Jumble { eye, things, .. } = Jumble::new(14);
    let light = |(place, strength): &([f32; 3], f32)| {
        format!("[[light]]\nposition = {place:?}\nintensity = {strength}\n")
    };
    let lights: String = lights.iter().map(light).collect();
    let scene = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    std::fs::write(&scene, format!("[camera]\neye = {eye:?}\n{lights}{things}")).unwrap();
    let probe = Probe { files: [("scene".into(), scene.path().into())].into(), ..Probe::default() };
    xtask::testing::render("volume-5-lights", &[probe]).remove(0).frame
}

#[test]
fn three_lights_in_one_place_are_one_light_of_their_sum() {
    let place = [2.0, 6.0, 1.0];
    let (three, one) =
        (lit_from(&[(place, 0.2), (place, 0.3), (place, 0.4)]), lit_from(&[(place, 0.9)]));
    let worst = three.iter().zip(one.iter()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst <= Some(3), "{worst:?}");
    assert!(one.pixels().any(|pixel| pixel[0] > 200));
}

/// A roof with an open base needs no faces on its inside, unless it is wound inside out or lit from below.
#[test]
fn a_dome_with_a_skirt_casts_however_it_is_wound_and_lit() {
    let outline = [[2.5, 1.1], [1.5, 1.0], [1.2, 2.0], [0.0, 3.0]];
    let reversed: Vec<_> = outline.into_iter().rev().collect();
    for (seed, outline, height) in [(0, &outline[..], 7.0), (1, &reversed, 7.0), (2, &outline, 0.4)]
    {
        let things = format!(
            "[[mesh]]\nlathe = {{ sides = 16, outline = {outline:?} }}\n\
             [[mesh]]\nshape = 'box'\nscale = [10, 4, 10]\nposition = [0, 4, 0]\n"
        );
        let scene = Jumble { eye: [6.0, 5.0, 7.0], light: [0.5, height, -0.6], things };
        scene.error_of("volume-4-caps").assert_under(LIMIT, seed);
    }
}

#[test]
fn a_hurried_frame_has_a_tenth_of_a_fine_mesh_and_the_same_shadows() {
    let Jumble { eye, light, .. } = Jumble::new(17);
    let vase = Vec::from_iter((0..30).map(|it| it as f32 / 10.0).map(|y| [1.0 + y.sin() / 2.0, y]));
    let things = format!(
        "[[mesh]]\nshape = 'floor'\nscale = 7\n[[mesh]]\nlathe = {{ sides = 500, outline = {vase:?} }}"
    );
    let scene = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    let text = format!("[camera]\neye = {eye:?}\n[[light]]\nposition = {light:?}\n{things}");
    std::fs::write(&scene, text).unwrap();
    let probes = [false, true].map(|hurried| Probe {
        files: [("scene".into(), scene.path().into())].into(),
        hurried,
        capture: true,
        ..Probe::default()
    });
    let answers = xtask::testing::render("volume-4-caps", &probes);

    let [exact, rough] = [0, 1].map(|it| {
        let draws = answers[it].capture.as_ref().unwrap().draws();
        draws.map(|(.., draw)| draw.vertices.primitives).sum::<usize>()
    });
    assert!(rough * 10 < exact, "{rough} of {exact}");
    let pixels = answers[0].frame.pixels().zip(answers[1].frame.pixels());
    let differing = pixels.filter(|(exact, rough)| exact[0].abs_diff(rough[0]) > 30).count();
    let dark = answers[1].frame.pixels().filter(|pixel| (30..70).contains(&pixel[0])).count();
    assert!(differing * 20 < dark, "{differing} pixels differ, and {dark} are in shadow");
}
