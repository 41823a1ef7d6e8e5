//! Lathes, copies and motion, against geometry worked out by hand.

use glkit::prelude::*;
use scenes::Scene;

fn load(tables: &str) -> Result<Scene> {
    let file = tempfile::NamedTempFile::with_suffix(".toml")?;
    std::fs::write(
        &file,
        format!("[camera]\neye = [0, 1, 5]\n[[light]]\nposition = [2, 3, 0]\n{tables}"),
    )?;
    Scene::load(&Source::file(file.path()), None)
}

#[track_caller]
fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.metric_distance(&Vec3::from(wanted)) < 1e-4, "{found:?} is not {wanted:?}");
}

#[test]
fn a_lathe_that_runs_upwards_faces_outwards_and_holds_its_volume() {
    let cone = "[[mesh]]\nlathe = { sides = 6, outline = [[0, 0], [2, 0], [0, 3]] }";
    let mesh = load(cone).unwrap().models.remove(0).mesh;
    let under = |&triangle| {
        let [a, b, c] = mesh.corners(triangle);
        a.dot(&b.cross(&c)) / 6.0
    };
    // A third of its height times a hexagon of side 2.
    assert!((mesh.triangles.iter().map(under).sum::<f32>() - 6.0 * 3f32.sqrt()).abs() < 1e-4);
}

#[test]
fn copies_are_turned_about_the_origin_and_then_shifted() {
    let copies = "copies = { count = 3, turn = 90, shift = [0, 10, 0] }";
    let scene = load(&format!("[[mesh]]\nshape = 'box'\nposition = [5, 0, 0]\n{copies}")).unwrap();
    let bounds = scene.models[0].mesh.bounds();
    assert_near(bounds.min, [-6.0, -1.0, -6.0]);
    assert_near(bounds.max, [6.0, 21.0, 1.0]);
}

#[test]
fn each_motion_goes_where_it_says_and_never_past_its_range() {
    for (motion, time, wanted) in [
        ("spin = 45", 2.0, [0.0, 3.0, -2.0]),
        ("swing = 90, about = [2, 5, 0], period = 8", 2.0, [4.0, 5.0, 0.0]),
        ("travel = [0, 0, 6]", 2.0, [2.0, 3.0, 6.0]),
    ] {
        let lamp = load(&format!("motion = {{ {motion} }}")).unwrap().lamps.remove(0);
        let (start, motion) = (lamp.light.position, lamp.motion);
        assert_near(motion.carry(start, 0.0), start.into());
        assert_near(motion.carry(start, time), wanted);
        let strays = |tenths| motion.carry(start, tenths as f32 / 10.0).metric_distance(&start);
        assert!((0..100).all(|it| strays(it) <= motion.range(start) + 1e-4));
        for place in (0..100).map(|it| motion.carry(start, it as f32 / 10.0)) {
            let [low, high] = [-1e-4, 1e-4].map(|it| place.add_scalar(it));
            assert!(motion.path(start).any(|it| it.min <= high && low <= it.max), "{place}");
        }
    }
}

#[test]
fn what_cannot_be_built_is_refused_with_its_cause() {
    for (mesh, cause) in [
        ("lathe = { sides = 8, outline = [[1, 0]] }", "at least two points"),
        ("lathe = { sides = 8, outline = [[1, 0, 0], [1, 1, 0]] }", "two numbers"),
        ("lathe = { sides = 8, outline = [[0, 0], [0, 1]] }", "no surface"),
        ("lathe = { sides = 2, outline = [[1, 0], [1, 1]] }", "from 3 to 1000"),
        ("shape = 'stag'\ncopies = { count = 100000 }", "more than 30000000 triangles"),
        ("shape = 'box'\nmotion = { swing = 5, period = 0 }", "0.01 seconds or more"),
    ] {
        let Err(error) = load(&format!("[[mesh]]\n{mesh}")) else { panic!("{mesh} was taken") };
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}
