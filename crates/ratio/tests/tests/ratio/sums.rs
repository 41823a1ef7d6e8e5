//! The solutions' modules, called directly.

use fastrand::Rng;
use glkit::prelude::*;
use scene::{Grid, Triangle};

use crate::rays::{blocked, hit, random_point};
use crate::{cells, shadow, side_view};

fn random_triangle(random: &mut Rng, high: f32) -> Triangle {
    [(); 3].map(|()| random_point(random, 2.0, 0.0, high))
}

fn area([a, b, c]: Triangle) -> Vec3 {
    (b - a).cross(&(c - a)) / 2.0
}

#[test]
fn the_lessons_worked_examples_are_right() {
    let (light, point) = (vec2(0.0, 5.0), vec2(1.0, 3.4));
    assert!((side_view::proportion(light, point) - 0.625).abs() < 1e-6);
    assert!((side_view::of_point(light, point) - vec2(3.125, 0.0)).norm() < 1e-6);

    let (light, point) = (vec3(0.0, 5.0, 2.0), vec3(1.0, 3.4, 0.0));
    assert!((shadow::proportion(light, point) - vec3(0.625, 0.0, -1.25)).norm() < 1e-6);
    assert!((shadow::of_point(light, point) - vec3(3.125, 0.0, -4.25)).norm() < 1e-6);
    assert_eq!(side_view::LEAST_DROP, shadow::LEAST_DROP);
}

#[test]
fn shadow_triangles_cover_just_the_ground_that_is_hidden_from_the_light() {
    let mut random = Rng::with_seed(1);
    // How many dark places were tried, by the number of corners above the light.
    let mut dark = [0; 4];
    for _ in 0..400 {
        let light = random_point(&mut random, 3.0, 1.0, 4.0);
        let triangle = random_triangle(&mut random, 5.0);
        let shadows: Vec<_> = shadow::of_triangle(light, triangle).collect();
        let above = triangle.iter().filter(|corner| corner.y >= light.y).count();
        assert_eq!(shadows.len(), [1, 2, 1, 0][above]);
        for _ in 0..50 {
            let place = random_point(&mut random, 12.0, 0.0, 0.0);
            let covered = shadows.iter().any(|&it| hit(place + Vec3::y(), place, it).is_some());
            assert_eq!(covered, blocked(light, place, &[triangle]), "{light} {triangle:?} {place}");
            dark[above] += u32::from(covered);
        }
    }
    assert!(dark[..3].iter().all(|&count| count > 30), "{dark:?}");
}

#[test]
fn corners_level_with_the_light_give_finite_shadows() {
    let light = vec3(0.0, 2.0, 0.0);
    let heights = [0.0, 2.0 - shadow::LEAST_DROP, 2.0_f32.next_down(), 2.0, 3.0];
    for n in 0..125 {
        let [a, b, c] = [n % 5, n / 5 % 5, n / 25].map(|pick| heights[pick]);
        let triangle = [vec3(0.0, a, 0.0), vec3(1.0, b, 0.0), vec3(0.0, c, 1.0)];
        let corners: Vec<_> = shadow::of_triangle(light, triangle).flatten().collect();
        assert_eq!(corners.is_empty(), a.min(b).min(c) > heights[1]);
        // All of the triangle is on the positive side of the light, and so must its shadow be.
        assert!(corners.iter().flatten().all(|it| (0.0..3000.0).contains(it)), "{corners:?}");
    }
}

#[test]
fn cells_tile_their_triangle_and_face_its_way() {
    let mut random = Rng::with_seed(2);
    for times in 0..=4 {
        let triangle @ [a, b, c] = random_triangle(&mut random, 2.0);
        let cells = cells::cut(&[triangle], times);
        assert_eq!(cells.len(), 1 << (2 * times));
        let share = area(triangle) / cells.len() as f32;
        assert!(cells.iter().all(|&cell| (area(cell) - share).norm() < 1e-3 * share.norm()));
        for _ in 0..50 {
            let inside = glm::lerp(&a, &glm::lerp(&b, &c, random.f32()), random.f32());
            let over = cells.iter().filter_map(|&it| hit(inside + area(triangle), inside, it));
            assert_eq!(over.count(), 1);
        }
    }
}

#[test]
fn a_cell_is_dark_when_a_ray_to_its_centre_is_blocked() {
    let mut random = Rng::with_seed(3);
    let (mut all, mut dark) = (0, 0);
    for _ in 0..60 {
        let light = random_point(&mut random, 3.0, 2.1, 5.0);
        let receivers = [(); 3].map(|()| random_triangle(&mut random, 2.0));
        let casters = [receivers, [(); 3].map(|()| random_triangle(&mut random, 5.0))].concat();
        let cells = cells::cut(&receivers, 3);
        for ([a, b, c], lit) in cells.iter().zip(cells::lit(light, &cells, &casters)) {
            all += 1;
            dark += u32::from(!lit);
            // The lesson overlooks a caster whose plane is within 0.001 of the centre.
            let centre = (a + b + c) / 3.0;
            let apart =
                |it: &&Triangle| area(**it).normalize().dot(&(centre - it[0])).abs() > 0.001;
            let others: Vec<_> = casters.iter().filter(apart).copied().collect();
            assert_eq!(lit, !blocked(light, centre, &others), "{light} {centre} {others:?}");
        }
    }
    assert!((all / 4..all * 3 / 4).contains(&dark), "{dark} dark, of {all}");
}

#[test]
fn the_grid_finds_what_a_search_of_every_point_finds() {
    let mut random = Rng::with_seed(4);
    for (count, spread) in [(0, 1.0), (1, 1.0), (9, 0.0), (500, 1.0), (500, 8.0)] {
        let points: Vec<_> =
            (0..count).map(|_| random_point(&mut random, spread, 0.0, 0.0)).collect();
        let grid = Grid::new(&points);
        for _ in 0..50 {
            let triangle = random_triangle(&mut random, 0.0);
            let within = |point: Vec3, axis: usize| {
                triangle.iter().any(|it| it[axis] <= point[axis])
                    && triangle.iter().any(|it| it[axis] >= point[axis])
            };
            let mut found = grid.near(triangle);
            found.sort_unstable();
            let all = (0..count).filter(|&n| within(points[n], 0) && within(points[n], 2));
            assert_eq!(found, all.collect::<Vec<_>>());
        }
    }
}
