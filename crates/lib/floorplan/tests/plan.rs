//! Splitting walls, checked in exact arithmetic.

use fastrand::Rng;
use floorplan::{Error, Plan, Point, Room, Wall, wall};

fn room() -> Room {
    Room::new(Point::new(0.0, 0.0), Point::new(100.0, 100.0)).unwrap()
}

/// Whether two walls have any point in common but an end of both.
fn clash(first: Wall, second: Wall) -> bool {
    let whole = |point: Point| [point.x, point.y].map(|value| (value / room().step()) as i128);
    let ([a, b], [c, d]) = (first.map(whole), second.map(whole));
    let side = |a: [i128; 2], b: [i128; 2], p: [i128; 2]| {
        ((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])).signum()
    };
    let on = |a: [i128; 2], b, p| side(a, b, p) == 0 && a.min(b) < p && p < a.max(b);
    let cross = side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
    cross || first == second || on(a, b, c) || on(a, b, d) || on(c, d, a) || on(c, d, b)
}

#[test]
fn pieces_meet_only_at_their_ends_and_stay_where_the_walls_were() {
    let step = room().step();
    // Walls only a few grid steps long are where rounding does its worst.
    for (seed, unit) in (0..630).zip([step, 10.0, 0.1].into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let mut end = || Point::new(random.u8(..=10).into(), random.u8(..=10).into()) * unit;
        let mut walls: Vec<Wall> = (0..seed % 29).map(|_| [end(), end()]).collect();
        if seed >= 600 {
            // Hatching, which dividing the room does not part.
            let (along, apart) = (end() * 0.4, end() * 0.01 + Point::new(step, 0.0));
            let starts = (0..50).map(|i| apart * f64::from(i));
            walls.truncate(3);
            walls.extend(starts.map(|start| [start, start + along].map(|at| room().nearest(at))));
        }
        let pieces: Vec<Wall> = Plan::new(room(), &walls).unwrap().walls().collect();
        let walls = [&walls[..], &room().sides()].concat();

        let near = |point: Point, wall: Wall| point.distance_to(wall) < 1.5 * step;
        for (i, &piece) in pieces.iter().enumerate() {
            assert!(!pieces[..i].iter().any(|&other| clash(piece, other)), "seed {seed}");
            assert!(walls.iter().any(|&wall| piece.iter().all(|&end| near(end, wall))), "{seed}");
        }
        for &[from, to] in walls.iter().filter(|[from, to]| from != to) {
            let point = from + (to - from) * random.f64();
            assert!(pieces.iter().any(|&piece| near(point, piece)), "seed {seed} lost a wall");
        }
    }
}

#[test]
fn a_wall_through_the_edge_gets_a_corner_there() {
    let plan = Plan::new(room(), &[wall(60.0, -50.0, 80.0, 150.0)]).unwrap();
    assert_eq!(plan.corners().len(), 6);
    assert!(plan.corners().contains(&Point::new(65.0, 0.0)));
    assert!(plan.corners().contains(&Point::new(75.0, 100.0)));
    assert_eq!(plan.walls().len(), 7);
}

fn lattice(lines: u32) -> Vec<Wall> {
    let at = |i| f64::from(i + 1) * 100.0 / f64::from(lines + 1);
    (0..lines).map(at).flat_map(|at| [wall(at, 0.0, at, 100.0), wall(0.0, at, 100.0, at)]).collect()
}

#[test]
fn every_crossing_of_a_lattice_is_found() {
    assert_eq!(Plan::new(room(), &lattice(100)).unwrap().corners().len(), 102 * 102);
}

#[test]
fn too_many_crossings_are_refused() {
    assert_eq!(Plan::new(room(), &lattice(2_000)).unwrap_err(), Error::TooManyWalls);
    assert_eq!(Plan::new(room(), &lattice(20_000)).unwrap_err(), Error::TooCrowded);
}

#[test]
fn a_room_needs_an_inside_of_a_sensible_size() {
    for (min, max) in [(0.0, 0.0), (1.0, 0.0), (0.0, f64::NAN), (0.0, 1e300), (1e9, 1e9 + 1.0)] {
        assert!(Room::new(Point::new(min, min), Point::new(max, max)).is_err(), "{min} to {max}");
    }
}

#[test]
fn slanted_hatching_is_cut_where_a_wall_crosses_it_up_to_a_limit() {
    let hatching = |lines: u32| {
        let starts = (0..lines).map(|i| 1.0 + 40.0 * f64::from(i) / f64::from(lines));
        let walls = starts.map(|x| wall(x, 10.0, x + 50.0, 90.0));
        Plan::new(room(), &walls.chain([wall(5.0, 50.0, 95.0, 50.0)]).collect::<Vec<_>>())
    };
    assert_eq!(hatching(3000).unwrap().corners().len(), 3 * 3000 + 2 + 4);
    assert_eq!(hatching(100_000).unwrap_err(), Error::TooCrowded);
}

#[test]
fn a_sunburst_loads_up_to_a_limit() {
    let sunburst = |rays: u32| {
        let ends = (0..rays).map(|i| 1.0 + 98.0 * f64::from(i) / f64::from(rays));
        Plan::new(room(), &ends.map(|x| wall(50.0, 50.0, x, 1.0)).collect::<Vec<_>>())
    };
    assert_eq!(sunburst(3600).unwrap().corners().len(), 3600 + 1 + 4);
    assert_eq!(sunburst(100_000).unwrap_err(), Error::TooCrowded);
}
