//! Random scenes, held against a slow method that shares nothing with the library's.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use visibility::{Point, Region, Room, Scene, Wall};

const SIDE: f64 = 12.0;

/// How far along a ray, and how far along a wall, their lines meet.
fn meeting(origin: Point, direction: Point, [from, to]: Wall) -> (f64, f64) {
    let turn = direction.cross(to - from);
    ((from - origin).cross(to - from) / turn, (from - origin).cross(direction) / turn)
}

fn nearest(viewer: Point, direction: Point, walls: &[Wall]) -> Option<(f64, Wall)> {
    let hits = walls.iter().filter_map(|&wall| {
        let (distance, share) = meeting(viewer, direction, wall);
        (distance > 0.0 && (0.0..=1.0).contains(&share)).then_some((distance, wall))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The nearest wall can only change at the angle of a wall's end or of a crossing. So one ray
/// between each two such angles finds the whole region. Checks each ray, and the total area.
fn assert_matches_brute_force(region: &Region, walls: &[Wall], seed: u64) {
    let viewer = region.viewer;
    let mut events: Vec<Point> = walls.iter().flatten().copied().collect();
    for (i, &[from, to]) in walls.iter().enumerate() {
        for &other in &walls[..i] {
            let (along, share) = meeting(from, to - from, other);
            if [along, share].iter().all(|part| (-1e-9..=1.0 + 1e-9).contains(part)) {
                events.push(from + (to - from) * along);
            }
        }
    }
    let mut angles: Vec<_> =
        events.iter().map(|p| (p.y - viewer.y).atan2(p.x - viewer.x)).collect();
    angles.extend([-PI, PI]);
    angles.sort_by(f64::total_cmp);

    let next = region.corners.iter().cycle().skip(1);
    let outline: Vec<Wall> = region.corners.iter().zip(next).map(|(&a, &b)| [a, b]).collect();
    let ray = |angle: f64| Point::new(angle.cos(), angle.sin());
    let mut area = 0.0;
    for pair in angles.windows(2).filter(|pair| pair[1] - pair[0] > 1e-9) {
        let (middle, width) = (ray(pair[0].midpoint(pair[1])), pair[1] - pair[0]);
        let (distance, wall) = nearest(viewer, middle, walls).expect("the room is closed");
        let reach = |angle| meeting(viewer, ray(angle), wall).0.clamp(0.0, 2.0 * SIDE);
        if distance > 1e-6 {
            area += reach(pair[0]) * reach(pair[1]) * width.sin() / 2.0;
        }
        if width > 1e-3 && distance > 1e-6 {
            let ours = nearest(viewer, middle, &outline).map_or(0.0, |hit| hit.0);
            assert!((ours - distance).abs() < 1e-5, "seed {seed}: {ours} is not {distance}");
        }
    }
    assert!((region.area() - area).abs() < 1e-5, "seed {seed}: {} is not {area}", region.area());
    assert!(outline.iter().all(|[a, b]| a != b), "seed {seed}: a corner repeats");
}

/// Tries scenes of up to `most` walls, with all of them at rest and with some moving.
fn check(scenes: u64, most: usize, make_wall: fn(&mut Rng) -> Wall, viewer: fn(&mut Rng) -> Point) {
    let room = Room::new(Point::default(), Point::new(SIDE, SIDE)).unwrap();
    for seed in 0..scenes {
        let random = &mut Rng::with_seed(seed);
        let walls: Vec<_> = (0..random.usize(..=most)).map(|_| make_wall(random)).collect();
        let (resting, moving) = walls.split_at(random.usize(..=walls.len()));
        let (whole, part) = (Scene::new(room, &walls).unwrap(), Scene::new(room, resting).unwrap());
        let closed = [&walls[..], &room.sides()].concat();
        for _ in 0..4 {
            let viewer = viewer(random);
            for region in [whole.visible_from(viewer), part.visible_among(viewer, moving).unwrap()]
            {
                assert!((region.viewer - viewer).length() < 1e-7, "seed {seed}: the viewer moved");
                assert_matches_brute_force(&region, &closed, seed);
            }
        }
    }
}

fn anywhere(random: &mut Rng) -> Point {
    Point::new(random.f64(), random.f64()) * SIDE
}

fn on_grid(random: &mut Rng) -> Point {
    Point::new(random.u8(0..=12).into(), random.u8(0..=12).into())
}

#[test]
fn long_walls_that_cross_and_leave_the_room() {
    let wall = |random: &mut Rng| [(); 2].map(|()| anywhere(random) * 1.5 - Point::new(3.0, 3.0));
    check(300, 20, wall, anywhere);
}

#[test]
fn many_short_walls() {
    let wall = |random: &mut Rng| {
        let (from, (sin, cos)) = (anywhere(random), (random.f64() * TAU).sin_cos());
        [from, from + Point::new(cos, sin) * (1.5 * random.f64())]
    };
    check(40, 300, wall, anywhere);
}

#[test]
fn long_walls_on_a_grid() {
    check(1000, 16, |random| [on_grid(random), on_grid(random)], on_grid);
}

#[test]
fn short_walls_on_a_grid_that_touch_overlap_and_line_up() {
    let wall = |random: &mut Rng| {
        let from = on_grid(random);
        [from, from + Point::new(random.i8(-2..=2).into(), random.i8(-2..=2).into())]
    };
    check(300, 100, wall, on_grid);
    check(100, 100, wall, |random| (on_grid(random) + on_grid(random)) * 0.5);
}

#[test]
fn walls_that_all_but_coincide() {
    let wall = |random: &mut Rng| {
        [(); 2].map(|()| {
            let coarse = Point::new(random.u8(1..4).into(), random.u8(1..4).into()) * 3.0;
            coarse + anywhere(random) * 1e-11
        })
    };
    check(400, 25, wall, anywhere);
}
