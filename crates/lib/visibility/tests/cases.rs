//! Scenes whose answers can be worked out on paper.

use visibility::{Error, Point, Region, Room, Scene, Wall, wall};

const WALL: Wall = wall(60.0, 40.0, 60.0, 60.0);

fn room() -> Room {
    Room::new(Point::new(0.0, 0.0), Point::new(100.0, 100.0)).unwrap()
}

/// Checks the area in view with the walls at rest and with them moving.
#[track_caller]
fn check(walls: &[Wall], (x, y): (f64, f64), area: f64) -> Region {
    let viewer = Point::new(x, y);
    let resting = Scene::new(room(), walls).unwrap().visible_from(viewer);
    let moving = Scene::new(room(), &[]).unwrap().visible_among(viewer, walls).unwrap();
    for region in [&resting, &moving] {
        assert!((region.area() - area).abs() < 1e-4, "{} is not {area}: {region:?}", region.area());
    }
    resting
}

#[test]
fn an_empty_room_is_all_in_view_even_from_its_edge() {
    for viewer in [(50.0, 50.0), (0.0, 0.0), (100.0, 100.0), (100.0, 0.0), (0.0, 30.0)] {
        assert_eq!(check(&[], viewer, 10_000.0).corners.len(), 4);
    }
}

#[test]
fn a_wall_casts_a_shadow_with_exact_corners() {
    let mut corners = check(&[WALL], (50.0, 50.0), 7600.0).corners;
    let first = corners.iter().position(|&corner| corner == Point::default()).unwrap();
    corners.rotate_left(first);
    let expected = [(0, 0), (100, 0), (60, 40), (60, 60), (100, 100), (0, 100)];
    assert_eq!(corners, expected.map(|(x, y)| Point::new(x.into(), y.into())));
}

#[test]
fn a_wall_may_be_doubled_split_overlapped_or_beside_a_dot() {
    let part = |from, to| wall(60.0, from, 60.0, to);
    check(&[WALL, WALL, part(60.0, 40.0)], (50.0, 50.0), 7600.0);
    check(&[part(40.0, 50.0), part(50.0, 60.0)], (50.0, 50.0), 7600.0);
    check(&[part(40.0, 55.0), part(45.0, 60.0)], (50.0, 50.0), 7600.0);
    check(&[WALL, wall(55.0, 50.0, 55.0, 50.0)], (50.0, 50.0), 7600.0);
}

#[test]
fn a_wall_seen_edge_on_hides_nothing_and_does_not_flicker() {
    for offset in [0.0, 1e-15, 1e-12, 1e-10, 1e-8, 1e-3, 0.5] {
        // The shadow is 4 offsets wide, 50 from the viewer, where it is widest.
        let shadow = offset * (50.0 * (5.0 - 5.0 / 3.0) - 20.0) / 2.0;
        for y in [50.0 - offset, 50.0 + offset] {
            check(&[wall(60.0, 50.0, 80.0, 50.0)], (50.0, y), 10_000.0 - shadow);
        }
    }
}

#[test]
fn a_wall_may_run_out_of_the_room() {
    for far in [150.0, 1e15, f64::MAX] {
        check(&[wall(60.0, 100.0 - far, 60.0, far)], (50.0, 50.0), 6000.0);
    }
    check(&[wall(-10.0, -10.0, -10.0, 200.0), wall(0.0, -5.0, 0.0, 50.0)], (50.0, 50.0), 10_000.0);
}

#[test]
fn walls_may_cross() {
    check(&[wall(0.0, 0.0, 100.0, 100.0), wall(0.0, 100.0, 100.0, 0.0)], (50.0, 20.0), 2500.0);
}

#[test]
fn walls_may_meet_in_a_t() {
    check(&[wall(0.0, 50.0, 100.0, 50.0), wall(50.0, 50.0, 50.0, 100.0)], (25.0, 75.0), 2500.0);
}

#[test]
fn a_viewer_on_a_wall_or_corner_sees_the_side_of_greater_x_then_greater_y() {
    let (upright, level) = (wall(60.0, 0.0, 60.0, 100.0), wall(0.0, 30.0, 100.0, 30.0));
    check(&[upright], (60.0, 50.0), 4000.0);
    check(&[level], (60.0, 30.0), 7000.0);
    check(&[upright, level], (60.0, 30.0), 2800.0);
    check(&[upright, level], (100.0, 30.0), 2800.0);
    check(&[wall(0.0, 0.0, 50.0, 100.0), wall(0.0, 99.0, 0.7, 99.0)], (25.0, 50.0), 7500.0);
}

#[test]
fn a_viewer_outside_sees_from_the_nearest_point_inside() {
    let divider = [wall(60.0, 0.0, 60.0, 100.0)];
    check(&divider, (-20.0, 50.0), 6000.0);
    check(&divider, (1e300, -1e300), 4000.0);
    check(&divider, (f64::INFINITY, 50.0), 4000.0);
    check(&divider, (f64::NAN, 50.0), 0.0);
}

#[test]
fn the_scale_and_place_of_the_room_do_not_matter() {
    for (scale, offset) in [(1e-15, 0.0), (1e-3, 0.0), (1e4, -3e5), (1e15, 0.0), (1.0, 5e6)] {
        let place = |point: Point| point * scale + Point::new(offset, offset);
        let room = Room::new(place(room().min()), place(room().max())).unwrap();
        let region = Scene::new(room, &[WALL.map(place)]).unwrap().visible_from(room.centre());
        assert!((region.area() / scale / scale - 7600.0).abs() < 1e-4, "at scale {scale}");
    }
}

#[test]
fn a_view_may_hold_any_number_of_walls() {
    let corner = |i: u32| {
        let (sin, cos) = (f64::from(i % 5000) / 5000.0 * std::f64::consts::TAU).sin_cos();
        Point::new(50.0 + 40.0 * cos, 50.0 + 40.0 * sin)
    };
    let walls: Vec<_> = (0..5000).map(|i| [corner(i), corner(i + 1)]).collect();
    let area = 5000.0 * 800.0 * (std::f64::consts::TAU / 5000.0).sin();
    assert_eq!(check(&walls, (45.0, 52.0), area).corners.len(), 5000);
}

#[test]
fn a_wall_that_is_not_finite_is_refused() {
    let bad = [wall(0.0, 0.0, f64::INFINITY, 1.0)];
    assert_eq!(Scene::new(room(), &bad).unwrap_err(), Error::NotFinite(bad[0]));
    let empty = Scene::new(room(), &[]).unwrap();
    assert_eq!(empty.visible_among(room().centre(), &bad), Err(Error::NotFinite(bad[0])));
}
