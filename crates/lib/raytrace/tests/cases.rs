//! The cases that ray tracers are known to get wrong.

use std::collections::HashSet;

use meshes::{Bounds, Mesh};
use nalgebra_glm::{self as glm, Mat4, Vec3, vec2, vec3};
use raytrace::{Camera, Hit, Shape, Tile, World};

const SIZE: [u32; 2] = [160, 120];

fn floor(reach: f32) -> Mesh {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
    meshes::quad(corners.map(|(x, z)| vec3(x * reach, 0.0, z * reach)))
}

/// Every hit in a picture, and whether the light is blocked there.
fn picture(world: &World, eye: Vec3, target: Vec3, light: Vec3) -> Vec<Option<(Hit, bool)>> {
    let camera = Camera::new(eye, target, 40.0, SIZE);
    let tiles = Tile::cover(SIZE).into_iter();
    let directions: Vec<_> =
        tiles.flat_map(|tile| camera.directions(tile, vec2(0.5, 0.5))).collect();
    let hits = world.first_hits(eye, &directions);
    let starts: Vec<_> =
        hits.iter().flatten().map(|hit| hit.point + hit.normal * hit.error).collect();
    let mut blocked = world.blocked(&starts, light).into_iter();
    hits.into_iter().map(|hit| Some((hit?, blocked.next()?))).collect()
}

#[test]
fn only_what_lies_between_casts_a_shadow() {
    let ball = Shape::Sphere { center: vec3(0.0, 5.0, 0.0), radius: 1.0 };
    let ceiling = Shape::Mesh(floor(3.0).transformed(&glm::translation(&vec3(0.0, 4.0, 0.0))));
    for shape in [ball, ceiling] {
        let world = World::new(vec![shape]);
        let blocked = |from, to| world.is_blocked(Vec3::y() * from, Vec3::y() * to);
        assert!(blocked(0.0, 9.0) && blocked(9.0, 0.0) && blocked(0.0, 4.01));
        assert!(!blocked(0.0, 3.99), "beyond the light");
        assert!(!blocked(0.0, 4.0), "the light is on the surface");
        assert!(!blocked(7.0, 9.0), "behind the point");
        assert_eq!(world.first_hit(vec3(0.0, 7.0, 0.0), Vec3::y()), None);
    }
}

#[test]
fn the_mask_is_the_same_at_any_scale_and_far_from_the_origin() {
    let mask = |scale: f32, shift: f32| -> Vec<_> {
        let matrix: Mat4 =
            glm::translation(&Vec3::repeat(shift)) * glm::scaling(&Vec3::repeat(scale));
        let at = |x, y, z| vec3(x, y, z) * scale + Vec3::repeat(shift);
        let place = Bounds { min: vec3(0.0, 0.0, -1.0), max: vec3(2.0, 2.0, 1.0) };
        let world = World::new(vec![
            Shape::Mesh(floor(20.0).transformed(&matrix)),
            Shape::Mesh(meshes::knot(60, 8).fitted(place).transformed(&matrix)),
            Shape::Sphere { center: at(-1.0, 1.0, 0.0), radius: scale },
        ]);
        let light = at(4.0, 6.0, 1.0);
        let pixels = picture(&world, at(0.0, 3.0, 6.0), at(0.0, 0.5, 0.0), light);
        let facing = |hit: Hit| hit.normal.dot(&(light - hit.point).normalize());
        pixels.into_iter().map(|pixel| pixel.map(|(hit, blocked)| (blocked, facing(hit)))).collect()
    };
    let expected = mask(1.0, 0.0);
    assert!(expected.iter().flatten().filter(|pixel| pixel.0).count() > 1500);
    // At 10,000 from the origin a float's step is a thirtieth of a pixel, so outlines move a
    // little. Where the light only grazes a surface, any rounding at all can tip the answer.
    let scaled = [0.001, 1e4, 1e-9, 1e12].map(|scale| (scale, 0.0, 0.005, 0));
    let shifted = [(1.0, 1e3, 0.05, 10), (1.0, 1e4, 0.1, 100)];
    for (scale, shift, grazing, allowed) in scaled.into_iter().chain(shifted) {
        let changed = mask(scale, shift).into_iter().zip(&expected).filter(|pair| match pair {
            (Some(new), Some(old)) => new.0 != old.0 && old.1.abs() > grazing,
            (new, old) => new.is_some() != old.is_some(),
        });
        let changed = changed.count();
        assert!(changed <= allowed, "{changed} pixels at scale {scale}, {shift} from the origin");
    }
}

#[test]
fn a_convex_shape_has_no_acne_and_lets_no_light_through() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut unit = || Vec3::from_fn(|_, _| random.f32() - 0.5).normalize();
    for round in 0..48 {
        let scale = [1e-3, 1.0, 1e4][round % 3];
        let center = unit() * scale * [0.0, 3000.0][round / 3 % 2];
        let turn = glm::translation(&center) * glm::rotation(1.0, &unit());
        let block = |half: Vec3| {
            let bounds = Bounds { min: -half * scale, max: half * scale };
            Shape::Mesh(meshes::cuboid(bounds).transformed(&turn))
        };
        let shape = match round / 6 % 4 {
            0 => Shape::Sphere { center, radius: scale },
            1 => block(vec3(1.0, 1.0, 1.0)),
            2 => block(vec3(500.0, 0.5, 0.5)),
            _ => Shape::Mesh(floor(1000.0 * scale).transformed(&turn)),
        };
        let light = center + unit() * scale * [5.0, 1e6][round / 24];
        let pixels =
            picture(&World::new(vec![shape]), center + unit() * scale * 4.0, center, light);
        assert!(pixels.iter().flatten().count() > 500);
        let wrong = pixels.iter().flatten().filter(|(hit, blocked)| {
            let facing = hit.normal.dot(&(light - hit.point).normalize());
            facing.abs() > 0.1 && *blocked != (facing < 0.0)
        });
        // The few are within the bias of an edge, and see the light round it.
        let wrong: Vec<_> = wrong.collect();
        assert!(wrong.iter().all(|(_, blocked)| !blocked), "acne in round {round}");
        assert!(wrong.len() < 60, "{} leaks in round {round}", wrong.len());
    }
}

#[test]
fn a_shadow_touches_the_foot_of_a_thin_wall_on_a_huge_floor() {
    let wall = meshes::cuboid(Bounds { min: vec3(-0.001, 0.0, -1.0), max: vec3(0.0, 1.0, 1.0) });
    let world = World::new(vec![Shape::Mesh(floor(1e5)), Shape::Mesh(wall)]);
    let eye = vec3(2.0, 2.0, 0.3);
    let hit = world.first_hit(eye, vec3(1e-4, 0.0, 0.0) - eye).unwrap();
    assert!(hit.shape == 0 && hit.error < 1e-5);
    assert!(world.is_blocked(hit.point + hit.normal * hit.error, vec3(-5.0, 5.0, 0.0)));
}

#[test]
fn rays_without_a_direction_meet_nothing_and_disturb_no_others() {
    let world = World::new(vec![Shape::Sphere { center: Vec3::zeros(), radius: 1.0 }]);
    let odd = [Vec3::zeros(), vec3(f32::NAN, 1.0, 0.0), vec3(0.0, f32::INFINITY, 0.0)];
    let rays: Vec<_> = odd.into_iter().flat_map(|ray| [ray, vec3(0.0, 2.0, 0.0)]).collect();
    let expected = [false, true, false, true, false, true];
    assert!(world.first_hits(Vec3::zeros(), &rays).iter().map(Option::is_some).eq(expected));
    assert_eq!(world.blocked(&rays, Vec3::zeros()), expected);
    assert_eq!(World::new(Vec::new()).blocked(&rays, Vec3::zeros()), [false; 6]);
}

#[test]
fn a_heap_of_equal_or_flat_triangles_still_makes_a_tree() {
    let mut mesh = floor(1.0);
    mesh.triangles = [[0, 1, 2], [0, 0, 2], [1, 1, 1]].repeat(2000);
    let hit =
        World::new(vec![Shape::Mesh(mesh)]).first_hit(vec3(0.5, 2.0, 0.5), -Vec3::y()).unwrap();
    assert_eq!((hit.distance, hit.triangle % 3), (2.0, 0));
}

#[test]
fn smooth_normals_follow_the_curve_that_a_mesh_stands_for() {
    let world = World::new(vec![Shape::Mesh(meshes::sphere(12))]);
    for (eye, side) in [(vec3(0.0, 1.0, 4.0), 1.0), (vec3(0.0, 0.1, 0.4), -1.0)] {
        for (hit, _) in picture(&world, eye, Vec3::zeros(), eye).into_iter().flatten() {
            assert!((world.smooth_normal(&hit) - hit.point.normalize() * side).norm() < 1e-4);
        }
    }
}

#[test]
fn tiles_cover_each_pixel_once_and_the_camera_spans_its_field_of_view() {
    let pixels: Vec<_> = Tile::cover([37, 18]).into_iter().flat_map(Tile::pixels).collect();
    assert_eq!((pixels.len(), pixels.iter().collect::<HashSet<_>>().len()), (37 * 18, 37 * 18));
    assert!(pixels.iter().all(|&[x, y]| x < 37 && y < 18));

    let top_right =
        |target| Camera::new(Vec3::zeros(), target, 90.0, [200, 100]).direction(200.0, 0.0);
    assert!((top_right(-Vec3::z()) - vec3(2.0, 1.0, -1.0)).norm() < 1e-6);
    assert!((top_right(-Vec3::y()) - vec3(2.0, -1.0, -1.0)).norm() < 1e-6);
}

#[test]
fn a_point_far_beyond_the_scene_is_shaded_by_what_lies_on_its_way() {
    let world = World::new(vec![Shape::Mesh(meshes::sphere(48))]);
    let light = vec3(0.0, 0.0, 2.0);
    // From the light, the ball covers 30° each way, and tan 30° is 0.577.
    for distance in [1e2, 1e9, 1e20, 1e38] {
        let ways = [(0.0, -1.0), (0.55, -1.0), (0.6, -1.0), (1.0, 0.0), (0.0, 1.0)];
        let points = ways.map(|(x, z)| light + vec3(x, 0.0, z) * distance);
        assert_eq!(world.blocked(&points, light), [true, true, false, false, false], "{distance}");
    }
}
