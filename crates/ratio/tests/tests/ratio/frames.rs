//! The steps, run as their users run them.

use std::path::PathBuf;

use fastrand::Rng;
use glkit::prelude::*;
use probe::Probe;
use scene::Triangle;
use xtask::testing;

use crate::rays::{blocked, hit, seen_through};

/// At this size, a unit of the diagram is 50 pixels, and (1, 3.4) is in the middle.
const SHEET: Size = Size::new(700, 460);

fn pixel_of(place: Vec2) -> Vec2 {
    vec2(350.0 + 50.0 * (place.x - 1.0), 230.0 - 50.0 * (place.y - 3.4))
}

fn with_point_at(point: Vec2) -> Probe {
    Probe { size: SHEET, pointer: Some(pixel_of(point).into()), ..Probe::default() }
}

/// The x of the dark dot on the ground's line, if there is one.
fn shadow_dot(frame: &RgbaImage) -> Option<f32> {
    let dark: Vec<_> = (0..SHEET.width).filter(|&x| frame[(x, 400)][1] < 80).collect();
    let middle = (dark.first()? + dark.last()? + 1) as f32 / 2.0;
    Some(1.0 + (middle - 350.0) / 50.0)
}

#[test]
fn the_shadow_starts_at_3_125_and_stays_in_line_with_the_light_and_the_point() {
    let points = [vec2(-2.0, 2.5), vec2(0.0, 3.0), vec2(3.0, 1.0), vec2(4.0, 0.6)];
    let mut probes = vec![Probe { size: SHEET, ..Probe::default() }];
    probes.extend(points.map(with_point_at));
    let answers = testing::render("ratio-1-point", &probes);
    for (answer, expected) in answers.iter().zip([3.125, -4.0, 0.0, 3.75, 4.545]) {
        let x = shadow_dot(&answer.frame).expect("a shadow");
        assert!((x - expected).abs() < 0.03, "the shadow is at {x}, and not {expected}");
    }
}

#[test]
fn a_point_level_with_the_light_or_above_it_casts_nothing() {
    let probes = [vec2(2.0, 5.0), vec2(0.0, 5.0), vec2(0.5, 6.0)].map(with_point_at);
    for answer in testing::render("ratio-1-point", &probes) {
        assert_eq!(shadow_dot(&answer.frame), None);
    }
}

#[test]
fn the_labels_are_in_the_frame_and_follow_the_point() {
    let points = [vec2(3.0, 2.0), vec2(-3.0, 2.0)];
    let answers = testing::render("ratio-0-diagram", &points.map(with_point_at));
    let red_beside = |frame: &RgbaImage, point: Vec2| {
        let corner = pixel_of(point + vec2(point.x.signum() * 1.2 - 0.9, 0.5));
        let label = image::imageops::crop_imm(frame, corner.x as u32, corner.y as u32, 90, 18);
        label.to_image().pixels().filter(|pixel| pixel[0] > 200 && pixel[1] < 150).count()
    };
    for (answer, own) in answers.iter().zip(points) {
        for point in points {
            assert_eq!(red_beside(&answer.frame, point) > 60, point == own);
        }
    }
}

fn sails() -> PathBuf {
    testing::course().root.join("crates/ratio/2-mesh/sails.obj")
}

/// Of a sample of pixels, how many should be in shadow, and how many of all are wrong.
#[derive(Debug, Default)]
struct Tally {
    shaded: u32,
    wrong: u32,
}

/// Holds a frame to shadow rays, on the ground and on the props.
fn tally(step: &str, time: f32, light_y: f32) -> (Tally, Tally) {
    let mut probe = Probe { size: Size::new(600, 400), time, ..Probe::default() };
    probe.set.extend([("light_y".into(), light_y.into()), ("guide".into(), false.into())]);
    probe.files.insert("mesh".into(), sails());
    let frame = testing::render(step, &[probe.clone()]).remove(0).frame;

    let figure = scene::figure(&Some(Source::file(sails()))).unwrap();
    let mut casters: Vec<_> = figure.triangles.iter().map(|&it| figure.corners(it)).collect();
    casters.extend(scene::props());
    let ground: Triangle = [vec3(-12.0, 0.0, 2.0), vec3(12.0, 0.0, 2.0), vec3(0.0, 0.0, -8.0)];
    let (eye, light) = (scene::CAMERA.eye, scene::lamp(time, light_y));

    let (mut on_ground, mut on_props) = (Tally::default(), Tally::default());
    let mut random = Rng::with_seed(6);
    for _ in 0..1500 {
        let (x, y) = (random.u32(150..550), random.u32(120..330));
        let towards = seen_through(&scene::CAMERA, probe.size, x, y);
        let surfaces = casters.iter().chain([&ground]).enumerate();
        let hits = surfaces.filter_map(|(n, &it)| Some((hit(eye, towards, it)?, n, it)));
        let Some((t, n, [a, b, c])) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        let place = eye + (towards - eye) * t as f32;
        // The figure receives no shadows, and a surface that the light only grazes is dim anyway.
        let facing = (b - a).cross(&(c - a)).normalize().dot(&(light - place).normalize());
        if n < figure.triangles.len() || facing < 0.15 {
            continue;
        }
        // The lamp is warm, and the sky is blue.
        let looks_shaded = frame[(x, y)][0] < frame[(x, y)][2];
        let shaded = blocked(light, place, &casters);
        let tally = if n == casters.len() { &mut on_ground } else { &mut on_props };
        tally.shaded += u32::from(shaded);
        tally.wrong += u32::from(shaded != looks_shaded);
    }
    (on_ground, on_props)
}

#[test]
fn step_2_shades_the_ground_as_rays_do_and_misses_the_props() {
    for light_y in [4.5, 2.0] {
        let (ground, props) = tally("ratio-2-mesh", 0.6, light_y);
        assert!(ground.shaded > 30 && ground.wrong <= 1, "{ground:?}");
        assert!(props.shaded > 15 && props.wrong == props.shaded, "{props:?}");
    }
}

#[test]
fn step_3_shades_the_props_too_apart_from_the_cells_on_an_edge() {
    for light_y in [4.5, 2.0] {
        let (ground, props) = tally("ratio-3-cells", 0.6, light_y);
        assert!(ground.shaded > 30 && ground.wrong <= 1, "{ground:?}");
        assert!(props.shaded > 15 && props.wrong <= props.shaded / 8, "{props:?}");
    }
}

#[test]
fn a_bad_mesh_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("torn.obj");
    std::fs::write(&file, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n").unwrap();
    for step in ["ratio-2-mesh", "ratio-3-cells"] {
        let mut command = testing::command(step);
        command.arg("--mesh").arg(&file).arg("--screenshot").arg(folder.path().join("out.png"));
        testing::refuses(&mut command, &["torn.obj", "line 4", "out of range"]);
    }
}
