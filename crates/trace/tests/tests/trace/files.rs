//! Users' own scenes and meshes, through the command line.

use std::fs;
use std::process::Command;

use image::GrayImage;
use tempfile::TempDir;
use xtask::testing::{self, refuses, succeeds};

const SCENE: &str = "[camera]
eye = [0, 0, 2]
target = [0, 0, 0]
fov = 90

[[light]]
position = [0, 0, 5]

[[mesh]]
file = 'models/tile.obj'
";

/// The top right quarter of the picture, up to half way.
const TILE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";

fn folder_with(scene: &str, mesh: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("models")).unwrap();
    fs::write(folder.path().join("models/tile.obj"), mesh).unwrap();
    fs::write(folder.path().join("scene.toml"), scene).unwrap();
    folder
}

fn export(folder: &TempDir) -> Command {
    let mut command = testing::command("trace-1-shadow");
    command.args(["--size", "40x40", "--scene"]).arg(folder.path().join("scene.toml"));
    command.arg("--export").arg(folder.path().join("mask.png"));
    command
}

fn assert_shows(folder: &TempDir, level: u8, covered: impl Fn(u32, u32) -> bool) {
    let expected =
        GrayImage::from_fn(40, 40, |x, y| [if covered(x, y) { level } else { 128 }].into());
    assert_eq!(image::open(folder.path().join("mask.png")).unwrap().into_luma8(), expected);
}

#[test]
fn a_mesh_is_found_beside_its_scene_and_keeps_its_own_coordinates() {
    let from_behind = SCENE.replace("0, 5]", "0, -5]");
    let from_windows = format!("\u{feff}{}", SCENE.replace('\n', "\r\n"));
    for (scene, level) in [(SCENE, 255), (&from_windows, 255), (&from_behind, 0)] {
        let folder = folder_with(scene, TILE);
        succeeds(&mut export(&folder));
        assert_shows(&folder, level, |x, y| (20..30).contains(&x) && (10..20).contains(&y));
    }
}

#[test]
fn a_mesh_is_scaled_then_turned_then_moved() {
    let moves = "position = [0, -1, 0]\nrotate = [0, 0, 90]\nscale = [2, 1, 1]";
    let folder = folder_with(&format!("{SCENE}{moves}"), TILE);
    succeeds(&mut export(&folder));
    assert_shows(&folder, 255, |x, y| (10..20).contains(&x) && (10..30).contains(&y));
}

#[test]
fn the_mesh_option_takes_the_first_meshs_place() {
    let folder = folder_with(SCENE, TILE);
    let wide = folder.path().join("WIDE.OBJ");
    fs::write(&wide, "v 70 0 9\nv 90 0 9\nv 90 10 9\nv 70 10 9\nf 1 2 3 4").unwrap();
    succeeds(export(&folder).arg("--mesh").arg(wide));
    assert_shows(&folder, 255, |x, y| (20..30).contains(&x) && (15..20).contains(&y));
}

#[test]
fn a_mesh_whose_z_is_up_can_be_stood_up() {
    let folder = folder_with(SCENE, TILE);
    let lying = folder.path().join("lying.obj");
    fs::write(&lying, "v 0 0 0\nv 20 0 0\nv 20 0 10\nv 0 0 10\nf 1 2 3 4").unwrap();
    succeeds(export(&folder).args(["--set", "up=z", "--mesh"]).arg(lying));
    assert_shows(&folder, 255, |x, y| (20..30).contains(&x) && (15..20).contains(&y));
}

#[test]
fn a_mesh_is_shrunk_until_all_of_it_is_in_view() {
    let folder = folder_with(&format!("{SCENE}scale = 3\nposition = [-1.5, 0, 0]"), TILE);
    succeeds(export(&folder).arg("--mesh").arg(folder.path().join("models/tile.obj")));
    // The picture is 4 high, and the square ends just short of its top: 1.8 above its foot.
    assert_shows(&folder, 255, |x, y| (11..29).contains(&x) && (2..20).contains(&y));
}

#[test]
fn a_fault_in_a_scene_is_named_with_its_place() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("position", "postion", &["line 7", "postion", "`position`"]),
        ("[[light]]", "[[lights]]", &["line 6", "lights"]),
        ("[0, 0, 5]", "[0, nan, 5]", &["line 7", "NaN is not a finite number"]),
        ("[0, 0, 5]", "[0, 1e300, 5]", &["line 7", "not a finite number within"]),
        ("[0, 0, 5]", "[0, 0, 5, 1]", &["line 7", "three numbers"]),
        ("[0, 0, 5]", "[0, 0, 5]\ncolor = [255, 0, 0]", &["line 8", "from 0 to 1"]),
        ("[0, 0, 5]", "[0, 0, 5]\nbeam = { target = [1, 1, 5], width = 1 }", &["line 6", "beam"]),
        ("fov = 90", "fov = 180", &["line 4", "field of view"]),
        ("[0, 0, 2]", "[0, 0, 0]", &["[camera]", "same point"]),
        ("[[light]]\nposition = [0, 0, 5]", "", &["[[light]]"]),
        ("tile.obj", "gone.obj", &["line 9", "gone.obj"]),
        ("file =", "shape = 'ring'\nfile =", &["line 9", "only one"]),
        ("file =", "scale = 0\nfile =", &["line 9", "`scale` of 0"]),
        ("file =", "scale = 1e15\nposition = [1e15, 0, 0]\nfile =", &["line 9", "beyond"]),
        (
            "[[mesh]]",
            "[[sphere]]\ncenter = [0, 0, 0]\nradius = -1\n[[mesh]]",
            &["line 11", "length"],
        ),
    ];
    for (from, to, words) in cases {
        let folder = folder_with(&SCENE.replace(from, to), TILE);
        refuses(&mut export(&folder), &[&["scene.toml"], *words].concat());
    }
    let folder = folder_with(SCENE, &TILE.replace("3 4", "3 5"));
    refuses(&mut export(&folder), &["tile.obj", "line 5", "index 5 is out of range"]);
}
