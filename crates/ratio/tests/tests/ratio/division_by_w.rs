//! The worksheet's last claim: its proportion is the division by w in `planar-2-light`.

use fastrand::Rng;
use glkit::prelude::*;
use probe::Probe;
use scene::Triangle;
use xtask::testing;

use crate::rays::{hit, random_point, seen_through};
use crate::shadow;

/// Planar's ground is at y = −1, and ours is at 0.
const LIFT: Vec3 = Vec3::new(0.0, 1.0, 0.0);

#[test]
fn the_matrix_gives_the_same_point_and_its_w_is_drop_over_height() {
    let mut random = Rng::with_seed(5);
    for _ in 0..1000 {
        let light = random_point(&mut random, 4.0, 1.0, 6.0);
        let point = random_point(&mut random, 4.0, -1.0, light.y - 0.2);
        let height = light.y + 1.0;
        let mut flatten = Mat4::identity();
        flatten.set_row(3, &vec4(0.0, -1.0 / height, 0.0, 0.0).transpose());
        let cast = glm::translation(&light) * flatten * glm::translation(&-light) * point.push(1.0);

        assert!((cast.w - (light.y - point.y) / height).abs() < 1e-6);
        let ours = shadow::of_point(light + LIFT, point + LIFT) - LIFT;
        assert!((cast.xyz() / cast.w - ours).norm() < 1e-4 * ours.norm(), "{cast} {ours}");
    }
}

/// The real step, on the GPU: its red pixels are its two quads, and the shadows that we give them.
#[test]
fn planar_draws_its_shadows_where_the_proportion_puts_them() {
    let flat = [[0.25, -0.5, -1.25], [0.75, -0.5, -1.25], [0.75, -0.5, -1.75], [0.25, -0.5, -1.75]];
    let upright = [[-1.0, -1.0, -2.5], [-1.0, -1.0, -3.0], [-1.0, 0.0, -3.0], [-1.0, 0.0, -2.5]];
    let halves = |[a, b, c, d]: [Vec3; 4]| [[a, b, c], [a, c, d]];
    let quads = [flat, upright].map(|quad| halves(quad.map(Vec3::from))).concat();
    let (camera, size) = (Camera { fov: 90.0, ..Camera::DEFAULT }, Size::new(256, 256));

    let probes = [0.0, 1.4, 4.4].map(|time| Probe { time, size, ..Probe::default() });
    for (Probe { time, .. }, answer) in
        probes.iter().zip(testing::render("planar-2-light", &probes))
    {
        let light = vec3(2.0 * time.sin(), 2.0, -2.0 + 2.0 * time.cos());
        let cast = |corner: Vec3| shadow::of_point(light + LIFT, corner + LIFT) - LIFT;
        let shadows: Vec<Triangle> = quads.iter().map(|it| it.map(cast)).collect();

        let (mut shaded, mut wrong) = (0, 0);
        for (x, y, pixel) in answer.frame.enumerate_pixels().filter(|&(_, y, _)| y >= 128) {
            let towards = seen_through(&camera, size, x, y);
            let sees =
                |all: &[Triangle]| all.iter().any(|&it| hit(camera.eye, towards, it).is_some());
            if !sees(&quads) {
                shaded += u32::from(sees(&shadows));
                wrong += u32::from(sees(&shadows) != (pixel.0 == [255, 0, 0, 255]));
            }
        }
        assert!(shaded > 200 && wrong <= 3, "at time {time}, {wrong} pixels of {shaded} differ");
    }
}
