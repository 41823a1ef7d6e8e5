//! Steps 1 to 5.

use glkit::prelude::*;
use xtask::testing;

use crate::truth::{self, LIGHT_TARGET, Pixel, frames, mean, pixels, view, views};

/// The share of the pixels that are nearer to the wrong answer than to the right one.
fn wrong<'a>(pixels: impl IntoIterator<Item = &'a Pixel>, frames: &[RgbaImage]) -> f32 {
    mean(pixels, |pixel| f32::from(pixel.error(frames) > 0.5))
}

#[test]
fn the_map_holds_the_depth_of_each_ray_from_the_light() {
    // At this size the inset is 136 pixels a side, and 10 from the corner.
    let view = probe::Probe { size: Size::new(400, 400), ..view(6.6, 0.0) };
    let frame = &frames("map-1-depth", std::slice::from_ref(&view), "")[0];
    let (world, light) = (truth::world(&view), scene::light_position(view.time));
    let camera = raytrace::Camera::new(light, LIGHT_TARGET, 50.0, [136, 136]);
    let axis = (LIGHT_TARGET - light).normalize();
    let agree = mean(0..136 * 136, |index| {
        let (x, y) = (index % 136, index / 136);
        let hit = world.first_hit(light, camera.direction(x as f32 + 0.5, y as f32 + 0.5));
        let distance = hit.map_or(f32::INFINITY, |hit| (hit.point - light).dot(&axis));
        let depth = ((1.0 / 6.0 - 1.0 / distance) / (1.0 / 6.0 - 1.0 / 19.0)).min(1.0);
        f32::from((f32::from(frame[(254 + x, 10 + y)][0]) - 255.0 * depth).abs() < 2.0)
    });
    assert!(agree > 0.99, "{agree}");
}

#[test]
fn the_bias_clears_the_acne_and_keeps_every_shadow_all_round_the_lap() {
    let views = views(8);
    let pixels = pixels(&views, 0.0);
    let [plain, biased] =
        ["map-2-shadow", "map-3-bias"].map(|step| frames(step, &views, "inset = false"));
    let with_truth = |truth: f32| pixels.iter().filter(move |pixel| pixel.truth == truth);

    let acne = [&plain, &biased].map(|frames| wrong(with_truth(1.0), frames));
    assert!(acne[0] > 0.3 && acne[1] < 0.002, "lit pixels in shadow: {acne:?}");
    let leaks = [true, false]
        .map(|on_floor| wrong(with_truth(0.0).filter(|it| it.on_floor == on_floor), &biased));
    assert!(leaks[0] < 0.015 && leaks[1] < 0.03, "shadow lit, on the floor and off it: {leaks:?}");
}

#[test]
fn a_finer_map_comes_closer_to_the_rays() {
    let views = views(2);
    let pixels = pixels(&views, 0.0);
    let errors = [128, 512, 2048].map(|side| {
        wrong(
            &pixels,
            &frames("map-3-bias", &views, &format!("inset = false, resolution = {side}")),
        )
    });
    // Only edges are wrong, by about a texel, so each map should have a quarter of the last's error.
    assert!(errors[1] < errors[0] / 3.0 && errors[2] < errors[1] / 3.0, "{errors:?}");
}

#[test]
fn a_wide_filter_softens_edges_and_leaves_open_floor_lit() {
    let views = views(2);
    let filtered = frames("map-4-filter", &views, "inset = false, blur = 6");
    let pixels = pixels(&views, 0.0);
    let floor = || pixels.iter().filter(|pixel| pixel.on_floor);
    let partial = mean(floor(), |pixel| f32::from((0.1..0.9).contains(&pixel.shown(&filtered))));
    assert!((0.02..0.1).contains(&partial), "{partial} of the floor is partly lit");
    // A filter moves light about. Acne would lose some.
    let lost = mean(floor(), |pixel| pixel.truth - pixel.shown(&filtered));
    assert!(lost.abs() < 0.005, "{lost}");
}

#[test]
fn penumbras_match_a_light_with_a_size_better_than_any_fixed_filter() {
    let views = [view(0.9, 0.0), view(16.1, 40.0)];
    for radius in [0.3, 0.7] {
        let pixels = pixels(&views, radius);
        let error = |step: &str, setting: String| {
            let frames = frames(step, &views, &format!("inset = false, taps = 48, {setting}"));
            mean(pixels.iter().filter(|it| it.truth < 1.0), |pixel| pixel.error(&frames))
        };
        let soft = error("map-5-soft", format!("light_radius = {radius}"));
        let fixed = [10.0, 20.0, 30.0]
            .map(|texels| error("map-4-filter", format!("blur = {}", texels * radius)));
        assert!(soft < 0.06 && fixed.iter().all(|&it| soft < it), "{radius}: {soft}, {fixed:?}");
    }
}

#[test]
fn a_mesh_from_a_file_casts_its_own_shadow() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sail.obj");
    // One open triangle, far from the origin, which the light sees from each side in turn.
    std::fs::write(&file, "v 500 0 0\nv 600 0 0\nv 550 100 30\nf 1 2 3\n").unwrap();
    let mut views = views(3);
    let knot = frames("map-3-bias", &views, "inset = false");
    views.iter_mut().for_each(|view| view.files = [("mesh".into(), file.clone())].into());
    let pixels = pixels(&views, 0.0);
    let errors =
        [&frames("map-3-bias", &views, "inset = false"), &knot].map(|it| wrong(&pixels, it));
    assert!(errors[0] < 0.003 && errors[1] > 0.01, "{errors:?}");

    std::fs::write(&file, "v 0 0 0\nf 1 2 3\n").unwrap();
    for step in ["map-0-scene", "map-6-compare"] {
        testing::refuses(testing::command(step).arg("--mesh").arg(&file), &["sail.obj", "line 2"]);
    }
}

/// Step 3 lights whatever is outside the light's view, which is right only if this holds.
#[test]
fn the_lights_view_holds_every_object_and_its_shadow() {
    let mut shapes = scene::Shapes::new(None).unwrap();
    // No mesh from a file reaches further than the corners of its place.
    shapes.jumper.mesh.positions = (0..8u8)
        .map(|bits| {
            Vec3::from_fn(|axis, _| f32::from(bits >> axis & 1)) * 2.4 - vec3(1.2, 0.0, 1.2)
        })
        .collect();
    let mut random = fastrand::Rng::with_seed(4);
    for time in (0..100).map(|_| 200.0 * random.f32()) {
        let light = scene::light_position(time);
        let matrix = glm::perspective(1.0, 50f32.to_radians(), 6.0, 19.0)
            * glm::look_at(&light, &LIGHT_TARGET, &Vec3::y());
        let [_, props, jumper] = shapes.meshes_at(time);
        for &point in props.positions.iter().chain(&jumper.positions) {
            for point in [point, light + (point - light) * light.y / (light.y - point.y)] {
                let clip = matrix * point.push(1.0);
                assert!(clip.xyz().amax() < clip.w, "{point:?} at time {time}");
            }
        }
    }
}
