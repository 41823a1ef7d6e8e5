//! Step 6.

use glkit::prelude::*;
use probe::Probe;

use crate::truth::{frames, mean, pixels, view, views};

/// The frames of one technique. The divider stands at the edge, and hides a few pixels there.
fn technique(name: &str, views: &[Probe], more: &str) -> Vec<RgbaImage> {
    frames(
        "map-6-compare",
        views,
        &format!("captions = false, divider = 0, right = '{name}', {more}"),
    )
}

#[test]
fn the_reference_is_right_under_a_point_and_under_a_disc() {
    let views = [view(0.9, 0.0), view(16.1, 40.0)];
    for (radius, allowed) in [(0.0, 0.002), (0.5, 0.015)] {
        let rays = technique("rays", &views, &format!("light_radius = {radius}"));
        let pixels = pixels(&views, radius);
        let error = mean(pixels.iter().filter(|it| it.truth < 1.0), |pixel| pixel.error(&rays));
        assert!(error < allowed, "{radius}: {error}");
    }
}

#[test]
fn projection_is_exact_on_the_floor_and_shadows_nothing_else() {
    let views = views(3);
    let projection = technique("projection", &views, "");
    let pixels = pixels(&views, 0.0);
    let shadowed =
        |on_floor| pixels.iter().filter(move |it| it.truth == 0.0 && it.on_floor == on_floor);
    let light = [true, false].map(|on_floor| mean(shadowed(on_floor), |it| it.shown(&projection)));
    assert!(light[0] < 0.005 && light[1] > 0.99, "{light:?}");
    let lit = mean(pixels.iter().filter(|it| it.truth == 1.0), |it| it.shown(&projection));
    assert!(lit > 0.99, "{lit}");
}

#[test]
fn the_map_is_that_of_step_5() {
    let (views, settings) = (views(2), "light_radius = 0.3, blur = 1.5, bias = 2, taps = 9");
    let step = frames("map-5-soft", &views, &format!("inset = false, {settings}"));
    for (ours, theirs) in technique("map", &views, settings).iter().zip(step) {
        let mut clear_of_divider = ours.enumerate_pixels().filter(|&(x, ..)| x > 6);
        assert!(clear_of_divider.all(|(x, y, &pixel)| pixel == theirs[(x, y)]));
    }
}

#[test]
fn each_side_of_the_divider_marks_the_pixels_that_its_technique_gets_wrong() {
    let views = [view(0.7, 0.0)];
    let coarse = "resolution = 128";
    let [projection, map, rays] =
        ["projection", "map", "rays"].map(|name| technique(name, &views, coarse).remove(0));
    let settings = format!("captions = false, errors = true, divider = 0.6, {coarse}");
    let marked = frames("map-6-compare", &views, &settings).remove(0);

    let mut marks = [0, 0];
    for (x, y, &Rgba([red, _, blue, _])) in
        marked.enumerate_pixels().filter(|&(x, ..)| x > 6 && x.abs_diff(144) > 6)
    {
        let side = usize::from(x > 144);
        let off = |channel| {
            i32::from([&projection, &map][side][(x, y)][channel]) - i32::from(rays[(x, y)][channel])
        };
        let expected = (0..3).map(off).find(|off| off.abs() > 12).map_or(0, i32::signum);
        assert_eq!((i32::from(red) - i32::from(blue)).signum(), expected, "at {x},{y}");
        marks[side] += expected.abs();
    }
    assert!(marks.iter().all(|&count| count > 50), "{marks:?}");
}
