//! The basics steps against pictures that are worked out here, without GL.

mod plain;
mod rays;

use nalgebra_glm::{Vec2, Vec3, vec2, vec3};
use probe::{Probe, Size};
use rays::{SHADOW, Triangle, nearest, through, topmost, triangles};
use xtask::testing::render;

/// Wide and tall frames, at times and from seats that no step's own probes have.
fn probes() -> Vec<Probe> {
    let mut random = fastrand::Rng::with_seed(15);
    let probe = |index: u32| Probe {
        size: [Size::new(800, 560), Size::new(601, 700)][index as usize % 2],
        time: 25.0 * random.f32(),
        orbit: [25.0 * index as f32 - 30.0, 12.0 * random.f32()],
        frames_before: index % 2,
        ..Probe::default()
    };
    (0..4).map(probe).collect()
}

/// Holds random pixels of a step to a painter, who is given points of the picture from −1 to 1, and
/// may pass over some. Pixels on an edge are passed over too. `least` must be left.
fn holds<P: Fn(Vec2) -> Option<Vec3>>(step: &str, least: usize, painter: impl Fn(Probe) -> P) {
    let (mut random, mut checked) = (fastrand::Rng::with_seed(7), 0);
    for (probe, answer) in probes().into_iter().zip(render(step, &probes())) {
        let (Size { width, height }, paint) = (probe.size, painter(probe.clone()));
        for _ in 0..600 {
            let (x, y) = (random.u32(..width), random.u32(..height));
            let at = |right: f32, down: f32| {
                let (x, y) = (x as f32 + right, y as f32 + down);
                Some(
                    255.0
                        * paint(vec2(2.0 * x / width as f32 - 1.0, 1.0 - 2.0 * y / height as f32))?,
                )
            };
            let Some(wanted) = at(0.5, 0.5) else { continue };
            // Away from an edge, a pixel is the mean of those round it, even on a gradient.
            let round_it = [(-0.5, -0.5), (1.5, -0.5), (-0.5, 1.5), (1.5, 1.5)];
            let sum: Option<Vec3> = round_it.into_iter().map(|(right, down)| at(right, down)).sum();
            if sum.is_some_and(|sum| (sum / 4.0 - wanted).amax() < 2.0) {
                let [red, green, blue, _] = answer.frame[(x, y)].0.map(f32::from);
                let found = vec3(red, green, blue);
                assert!(
                    (found - wanted).amax() < 5.0,
                    "{step} at {probe}: ({x}, {y}) is {found:?}, not {wanted:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked >= least, "{step}: only {checked} pixels were checked");
}

#[test]
fn step_1_has_its_triangle() {
    let corners = [(-1.0, -1.0), (0.7, -1.0), (-0.15, 0.55)];
    let mountain = [corners.map(|(x, y)| (vec3(x, y, 0.0), vec3(0.16, 0.13, 0.29)))];
    holds("basics-1-shaders", 600, |_| |point| topmost(point, &mountain));
}

#[test]
fn step_2_interpolates_each_mountains_colours() {
    let corners = scene::MOUNTAINS.map(rays::corner);
    holds("basics-2-buffer", 800, |_| |point| topmost(point, corners.as_chunks().0));
}

#[test]
fn step_3_paints_the_pieces_in_order() {
    let fox = triangles(&scene::fox());
    holds("basics-3-indices", 300, |_| |point| topmost(point, &fox));
}

#[test]
fn step_4_keeps_the_foxs_shape_and_puts_its_shadow_behind() {
    holds("basics-4-uniforms", 300, |probe| {
        let rise = 0.1 * (2.0 * probe.time).sin();
        let shadow = rays::fox(|point, _| (point + vec3(0.04, rise - 0.05, 0.0), SHADOW));
        let both = [shadow, rays::fox(|point, colour| (point + Vec3::y() * rise, colour))].concat();
        move |point| topmost(vec2(point.x * probe.size.aspect(), point.y), &both)
    });
}

fn stage(time: f32) -> Vec<Triangle> {
    [triangles(&scene::theatre()), rays::leaping_fox(time)].concat()
}

#[test]
fn step_5_shows_the_nearest_front_face() {
    holds("basics-5-space", 1600, |probe| {
        let world = [stage(probe.time), rays::leaping_shadow(probe.time)].concat();
        move |point| {
            let (eye, direction) = through(&probe, point);
            Some(nearest(eye, direction, &world).map_or(vec3(0.06, 0.05, 0.1), |hit| hit.1))
        }
    });
}

/// Where nothing hides the backdrop: the point of it that is seen, and the panorama's colour there.
fn backdrop(probe: Probe, world: Vec<Triangle>) -> impl Fn(Vec2) -> Option<(Vec2, Vec3)> {
    let panorama = scene::panorama().unwrap();
    move |point| {
        let (eye, direction) = through(&probe, point);
        let distance = (-1.0 - eye.z) / direction.z;
        let place = (eye + direction * distance).xy();
        let (u, v) = (place.x / 4.0 + 0.5, place.y / 2.5);
        let is_on_it = [u, v].iter().all(|it| (0.01..0.99).contains(it));
        let is_seen = || nearest(eye, direction, &world).is_none_or(|hit| hit.0 > distance);
        (is_on_it && is_seen()).then(|| {
            let texel = ((0.8 * u + 0.04 * probe.time).fract() * 1025.0, (1.0 - v) * 512.0);
            (place, Vec3::from(panorama[(texel.0 as u32, texel.1 as u32)].0.map(f32::from)) / 255.0)
        })
    }
}

#[test]
fn step_6_winds_the_panorama_along_the_right_way_up() {
    holds("basics-6-texture", 150, |probe| {
        let world = [stage(probe.time), rays::leaping_shadow(probe.time)].concat();
        let seen = backdrop(probe, world);
        move |point| Some(seen(point)?.1)
    });
}

#[test]
fn step_7_dims_the_panorama_by_the_share_of_a_square_that_the_fox_covers() {
    holds("basics-7-framebuffer", 150, |probe| {
        let (shadow, world) = (rays::leaping_shadow(probe.time), stage(probe.time));
        let seen = backdrop(probe, world);
        move |point| {
            let (place, paint) = seen(point)?;
            // A texel is 1/80 each way. The square is 5 wide, and cuts those at its rim short.
            let (centre, mut covered) = (place * 80.0, 0.0);
            for index in 0..49 {
                let step = vec2((index % 7 - 3) as f32, (index / 7 - 3) as f32);
                let texel = centre.map(|it| it.floor() + 0.5) + step;
                let share = (texel - centre).map(|it| (3.0 - it.abs()).clamp(0.0, 1.0)).product();
                covered += topmost(texel / 80.0, &shadow).map_or(0.0, |_| share / 25.0);
            }
            let light = Vec3::repeat(1.0).lerp(&SHADOW, 0.8 * covered);
            Some(paint.component_mul(&light))
        }
    });
}

#[test]
fn no_piece_of_the_fox_faces_away() {
    for [a, b, c] in triangles(&scene::fox()).iter().map(|it| it.map(|corner| corner.0)) {
        assert!((b - a).cross(&(c - a)).z > -1e-8, "{a} {b} {c}");
    }
}
