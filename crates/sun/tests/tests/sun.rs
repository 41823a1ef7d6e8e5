//! The sun's maps: right as the ray tracer has it, and steady as the camera creeps.

use glkit::image::imageops::interpolate_bilinear;
use glkit::prelude::*;
use probe::Probe;
use xtask::testing::rays::Jumble;

const LIMIT: f32 = 0.005;

/// So far off that the ray tracer's rays are parallel too.
fn in_the_sun(seed: u64) -> Jumble {
    let scene = Jumble::new(seed);
    Jumble { light: scene.light.map(|it| it * 1e4), ..scene }
}

#[test]
fn cascades_agree_with_rays() {
    for seed in 0..6 {
        in_the_sun(seed).error_of("sun-3-cascades").assert_under(LIMIT, seed);
    }
}

#[test]
fn so_do_steady_ones_and_one_map_over_a_small_scene() {
    for (seed, step) in [(6, "sun-4-steady"), (7, "sun-4-steady"), (8, "sun-1-ortho")] {
        in_the_sun(seed).error_of(step).assert_under(LIMIT, seed);
    }
}

#[test]
fn a_sun_straight_overhead_casts_straight_down() {
    let scene = Jumble { light: [0.0, 1e5, 0.0], ..Jumble::new(9) };
    scene.error_of("sun-4-steady").assert_under(LIMIT, 9);
}

/// How much the brightness of fixed points on a floor changes from frame to frame, in levels, as the
/// camera walks and turns. Only the shadows of things above its view fall there.
fn flicker(step: &str, seed: u64) -> f32 {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(480, 360));
    let light = in_the_sun(seed).light;
    let above = Vec3::from(light) * 5.0 / light[1];
    let camera = |number: usize| {
        let (creep, turn) = (0.02 * number as f32, 0.003 * number as f32);
        let eye = vec3(0.4 * creep, 3.0, 2.0 - creep);
        Camera {
            eye,
            target: eye + vec3(2.0 * turn.sin(), -3.0, -2.0 * turn.cos()),
            fov: 45.0,
            ..Camera::DEFAULT
        }
    };
    let probe = |number: usize| {
        let [eye, target, above] =
            [camera(number).eye, camera(number).target, above].map(<[f32; 3]>::from);
        let path = folder.path().join(format!("{number}.toml"));
        let text = format!(
            "haze = 80\n[camera]\neye = {eye:?}\ntarget = {target:?}\n[[light]]\nposition = {light:?}\n\
             [[mesh]]\nshape = 'floor'\nscale = 90\n[[mesh]]\nshape = 'foliage'\nposition = {above:?}\n"
        );
        std::fs::write(&path, text).unwrap();
        let set = [("resolution".into(), 128.into())].into();
        Probe { size, files: [("scene".into(), path)].into(), set, ..Probe::default() }
    };
    let answers = xtask::testing::render(step, &(0..8).map(probe).collect::<Vec<_>>());

    let brightness = |number: usize, point: Vec3| {
        let clip =
            camera(number).projection(size.aspect()) * camera(number).view() * point.push(1.0);
        let x = (0.5 + 0.5 * clip.x / clip.w) * size.width as f32 - 0.5;
        let y = (0.5 - 0.5 * clip.y / clip.w) * size.height as f32 - 0.5;
        f32::from(interpolate_bilinear(&answers[number].frame, x, y).unwrap()[0])
    };
    let points = (0..2500)
        .map(|it| vec3((it % 50) as f32, 0.0, (it / 50) as f32) / 25.0 - vec3(1.0, 0.0, 1.1));
    let change = |point| {
        (1..8).map(|it| (brightness(it, point) - brightness(it - 1, point)).abs()).sum::<f32>()
    };
    points.map(change).sum::<f32>() / (2500.0 * 7.0)
}

#[test]
fn steady_cascades_have_a_tenth_of_the_flicker() {
    for seed in 0..3 {
        let [crawling, steady] = ["sun-3-cascades", "sun-4-steady"].map(|step| flicker(step, seed));
        println!("seed {seed}: {crawling} against {steady}");
        assert!(crawling > 1.0 && steady < crawling / 10.0, "seed {seed}: {crawling}, {steady}");
    }
}
