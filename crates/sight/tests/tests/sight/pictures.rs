//! What the steps draw, against one line of sight for each pixel.

use probe::{Answer, Export, Probe, Size};
use tempfile::NamedTempFile;
use xtask::testing::render;

use crate::{CASES, Wall, drawing};

/// Pixels to one unit of the room.
const SCALE: u32 = 2;
const SIDE: u32 = 100 * SCALE;

fn probe(scene: &NamedTempFile, viewer: [f32; 2], off: &[&str]) -> Probe {
    Probe {
        size: Size::new(SIDE, SIDE),
        pointer: Some(viewer.map(|at| at * SCALE as f32)),
        set: off.iter().map(|&name| (name.into(), false.into())).collect(),
        files: [("scene".into(), scene.path().into())].into(),
        ..Probe::default()
    }
}

fn is_visible(viewer: [f32; 2], to: [f64; 2], walls: &[Wall]) -> bool {
    let from = viewer.map(f64::from);
    let side = |a: [f64; 2], b: [f64; 2], p: [f64; 2]| {
        (b[0] - a[0]) * (p[1] - a[1]) > (b[1] - a[1]) * (p[0] - a[0])
    };
    !walls
        .iter()
        .map(|&[a, b, c, d]| ([a, b], [c, d]))
        .any(|(a, b)| side(a, b, from) != side(a, b, to) && side(from, to, a) != side(from, to, b))
}

#[test]
fn the_fan_has_the_areas_worked_out_on_paper() {
    let scenes: Vec<_> = CASES.iter().map(|(walls, ..)| drawing(walls)).collect();
    let probes = scenes.iter().zip(CASES).map(|(scene, case)| probe(scene, case.1, &["debug"]));
    for (answer, case) in render("sight-3-fan", &probes.collect::<Vec<_>>()).iter().zip(CASES) {
        let white = answer.frame.pixels().filter(|pixel| pixel.0 == [255; 4]).count();
        let area = white as f64 / f64::from(SCALE * SCALE);
        assert!((area - case.2).abs() <= 60.0, "{area} for {case:?}");
    }
}

#[test]
fn a_pixel_is_lit_if_no_wall_is_between_it_and_the_light() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut cases = Vec::new();
    for _ in 0..6 {
        let mut wall = || {
            let [x, y, dx, dy] = [(); 4].map(|()| f64::from(random.f32()));
            [100.0 * x, 100.0 * y, 100.0 * x + 70.0 * (dx - 0.5), 100.0 * y + 70.0 * (dy - 0.5)]
        };
        let walls: Vec<Wall> = (0..12).map(|_| wall()).collect();
        cases.push((drawing(&walls), walls, [(); 2].map(|()| 5.0 + 90.0 * random.f32())));
    }

    // Each step's shadow is darker than this much red, and its light is brighter.
    for (step, off, threshold) in [
        ("sight-3-fan", &["debug"][..], 0),
        ("sight-4-floor", &["debug"], 0),
        ("sight-5-overlay", &["debug"], 70),
        ("sight-6-exact", &["debug", "walls"], 20),
    ] {
        let probes: Vec<_> = cases.iter().map(|(scene, _, at)| probe(scene, *at, off)).collect();
        for (Answer { frame, .. }, (_, walls, viewer)) in render(step, &probes).iter().zip(&cases) {
            let wrong = frame.enumerate_pixels().filter(|&(x, y, pixel)| {
                let centre = [x, y].map(|at| (f64::from(at) + 0.5) / f64::from(SCALE));
                is_visible(*viewer, centre, walls) != (pixel[0] > threshold)
            });
            // A ray that is turned by `spread` moves each shadow's edge by a fraction of a pixel.
            let wrong = wrong.count();
            assert!(wrong < 80, "{step}: {wrong} pixels are wrong from {viewer:?}");
        }
    }
}

#[test]
fn the_overlay_leaves_a_quarter_of_the_floor_even_beside_a_wall() {
    let (empty, divided) = (drawing(&[]), drawing(&[[50.0, 0.0, 50.0, 100.0]]));
    let probes = [&empty, &divided].map(|scene| probe(scene, [49.9, 40.0], &["debug"]));
    let answers = render("sight-5-overlay", &probes);
    for ((x, _, floor), shaded) in
        answers[0].frame.enumerate_pixels().zip(answers[1].frame.pixels())
    {
        let share = if x < SIDE / 2 { 1 } else { 4 };
        assert!((0..3).all(|it| shaded[it].abs_diff(floor[it] / share) <= 2), "in column {x}");
        assert_eq!(shaded[3], 255);
    }
}

#[test]
fn rays_stick_on_corners_until_they_are_spread() {
    let scene = drawing(&[[60.0, 45.0, 60.0, 55.0]]);
    let hits = |step| match render(step, &[probe(&scene, [50.0, 50.0], &[])]).remove(0).export {
        Some(Export::Points(points)) => points,
        other => panic!("{step} exported {other:?}"),
    };
    let has = |hits: &[[f32; 2]], x: f32, y: f32| {
        hits.iter().any(|hit| (hit[0] / SCALE as f32 - x).hypot(hit[1] / SCALE as f32 - y) < 0.2)
    };
    let (single, triple) = (hits("sight-1-rays"), hits("sight-2-offset"));
    assert_eq!((single.len(), triple.len()), (6, 18));
    for (corner, shadow) in [(45.0, 25.0), (55.0, 75.0)] {
        assert!(has(&single, 60.0, corner) && !has(&single, 100.0, shadow));
        assert!(has(&triple, 60.0, corner) && has(&triple, 100.0, shadow));
    }
}

#[test]
fn a_click_leaves_a_lamp_and_the_next_has_another_colour() {
    let scene = drawing(&[[50.0, 0.0, 50.0, 100.0]]);
    let alone = probe(&scene, [75.0, 50.0], &[]);
    let clicked = Probe { clicks: vec![[50.0, 100.0]], ..alone.clone() };
    let answers = render("sight-6-exact", &[alone, clicked]);
    let [left, right] = [50, 150].map(|x| [0, 1].map(|it| answers[it].frame[(x, 70)]));
    assert!(left[0][0] < 20 && left[1][0] > 100, "{left:?}");
    assert!(right[0][0] > right[0][2] && right[1][0] < right[1][2], "{right:?}");
}

#[test]
fn a_wall_shows_in_the_dark_at_any_size_of_window() {
    let scene = drawing(&[[50.0, 0.0, 50.0, 100.0], [25.25, 20.0, 25.25, 40.0]]);
    let small = probe(&scene, [90.0, 50.0], &[]);
    let tall = Probe { size: Size::new(SIDE, SIDE + 100), ..small.clone() };
    for (answer, top) in render("sight-6-exact", &[small, tall]).iter().zip([0, 50]) {
        let is_bright = |y: &u32| answer.frame[(50, top + y)][2] > 100;
        assert_eq!((10..190).filter(is_bright).collect::<Vec<_>>(), Vec::from_iter(40..80));
    }
}
