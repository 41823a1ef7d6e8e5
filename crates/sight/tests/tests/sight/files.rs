//! `--scene` and `--export`.

use std::path::Path;
use std::process::Command;

use tempfile::NamedTempFile;
use xtask::testing::{command, refuses, succeeds};

use crate::{CASES, Wall, drawing, file};

fn run(step: &str, scene: &Path, option: &str, out: &NamedTempFile) -> Command {
    let mut command = command(step);
    command.arg("--scene").arg(scene).arg(option).arg(out.path());
    command
}

/// The corners that step 6 exports, given some more options.
fn export(scene: &NamedTempFile, options: &[&str]) -> Vec<[f64; 2]> {
    let out = file("");
    succeeds(run("sight-6-exact", scene.path(), "--export", &out).args(options));
    let text = std::fs::read_to_string(out.path()).unwrap();
    let points = text.split("<polygon points=\"").nth(1).unwrap().split('"').next().unwrap();
    let numbers: Vec<_> = points.split([' ', ',']).map(|it| it.parse().unwrap()).collect();
    numbers.as_chunks().0.to_vec()
}

fn area(corners: &[[f64; 2]]) -> f64 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

#[test]
fn the_export_has_the_areas_worked_out_on_paper() {
    for case @ (walls, [x, y], expected) in CASES {
        let pointer = format!("--pointer={x},{y}");
        let area = area(&export(&drawing(walls), &["--size=100x100", &pointer]));
        assert!((area - expected).abs() < 1e-4, "{area} for {case:?}");
    }
}

#[test]
fn the_room_is_centred_with_y_down_and_exported_in_its_own_coordinates() {
    let scene = file(
        r#"<svg width="8cm" height="4cm" viewBox="-20 100 40 20"><path d="M-30 105H30"/></svg>"#,
    );
    // The room takes up rows 100 to 200, and the wall lies along row 125.
    let mut above = export(&scene, &["--size=200x300", "--pointer=60,124.5"]);
    above.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(above, [[-20.0, 100.0], [-20.0, 105.0], [20.0, 100.0], [20.0, 105.0]]);
    assert_eq!(area(&export(&scene, &["--size=200x300", "--pointer=60,125.5"])), 600.0);
}

#[test]
fn a_turning_shape_turns_half_a_radian_a_second() {
    let scene = file(r#"<svg viewBox="0 0 100 100"><path id="turning" d="M40 70H60"/></svg>"#);
    let (sin, cos) = 1f64.sin_cos();
    let is_tip = |[x, y]: &[f64; 2]| (x - 50.0 - 10.0 * cos).hypot(y - 70.0 - 10.0 * sin) < 1e-6;
    assert!(export(&scene, &["--size=64x64", "--time=2"]).iter().any(is_tip));
}

#[test]
fn a_ray_step_sends_a_huge_scene_to_step_6() {
    let dash = |i: u32| [i % 70, i / 70, i % 70 + 1, i / 70 + 1].map(|at| f64::from(at) + 10.0);
    let scene = drawing(&(0..4900).map(dash).collect::<Vec<Wall>>());
    let out = NamedTempFile::with_suffix(".png").unwrap();
    for step in
        ["sight-1-rays", "sight-2-offset", "sight-3-fan", "sight-4-floor", "sight-5-overlay"]
    {
        refuses(
            &mut run(step, scene.path(), "--screenshot", &out),
            &["4904 walls", "sight-6-exact"],
        );
    }
    for step in ["sight-0-scene", "sight-6-exact"] {
        succeeds(&mut run(step, scene.path(), "--screenshot", &out));
    }
}

#[test]
fn a_bad_scene_is_refused_with_its_name_and_the_cause() {
    let out = NamedTempFile::with_suffix(".png").unwrap();
    for (text, cause) in [
        ("v 0 0 0", "not an SVG file"),
        (r#"<svg viewBox="0 0 9 9"><line x2="NaN"/></svg>"#, "not finite"),
    ] {
        let scene = file(text);
        let name = scene.path().to_str().unwrap();
        refuses(&mut run("sight-0-scene", scene.path(), "--screenshot", &out), &[name, cause]);
    }
}
