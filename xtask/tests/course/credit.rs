//! What a mark rests on. `submit` and `grade` agree on each.

use std::fs;

use crate::student::Student;
use crate::{MAIN, START};

const OPEN: &str = "--no-sandbox";

#[track_caller]
fn assert_row(row: &str, start: &str) {
    assert!(row.replace('"', "").starts_with(start), "{row}\nshould start with\n{start}");
}

#[test]
fn a_step_that_was_handed_out_earns_nothing_until_it_is_written() {
    let student = Student::of("planar");
    student.says("start planar-3", &["no mark: planar-1-texture, planar-2-light"]);
    student.says("check planar-2", &["It passes", "earns no mark"]);
    student.writes("planar-3-depth", &[]);
    student.says("check planar-3", &["It passes"]);
    assert_row(&student.graded(OPEN), "fail,fail,pass,fail,fail,1,Skipped: planar-1");

    student.says("start planar-2 --fresh", &["no mark: planar-1-texture."]);
    student.writes("planar-2-light", &[]);
    student.says("check planar-2", &["It passes"]);
    assert_row(&student.graded(OPEN), "fail,pass,pass,fail,fail,2,");
}

#[test]
fn a_pass_earns_no_step_whose_work_it_has_replaced() {
    for (worksheet, step, row) in [
        ("ratio", "ratio-3-cells", "fail,pass,pass,2,"),
        ("terrain", "terrain-2-sweep", "fail,pass,fail,fail,fail,1,"),
    ] {
        let student = Student::of(worksheet);
        student.writes(step, &[]);
        assert_row(&student.graded(OPEN), row);
    }
}

#[test]
fn late_work_with_one_slip_is_marked_for_review() {
    let student = Student::of("planar");
    student.writes("planar-5-stencil", &[(crate::FRAGMENT, "0.5", "0.4")]);
    assert_row(&student.graded(OPEN), "fail,fail,fail,fail,fail,0,Review planar-5-stencil:");
    student.writes("planar-0-ground", &[]);
    assert_row(&student.graded(OPEN), "fail,fail,fail,fail,fail,0,planar-1-texture:");
}

#[test]
fn a_near_miss_that_passes_its_check_keeps_its_mark() {
    let student = Student::of("map");
    let near_miss = ("shaders/lit.frag", "length(slope)", "abs(slope.x) + abs(slope.y)");
    student.writes("map-3-bias", &[near_miss]);
    student.says("check map-3", &["It passes"]);
    assert_row(&student.graded(OPEN), "pass,pass,pass,fail,fail,3,map-4-filter:");
}

#[test]
fn a_stored_row_does_not_outlive_a_mended_manifest() {
    let student = Student::of("planar");
    student.writes(
        "planar-1-texture",
        &[(MAIN, START, &format!("{START} fastrand::Rng::with_seed(1);"))],
    );
    assert_row(&student.graded(OPEN), "fail,");
    let manifest = student.root.path().join("crates/planar/1-texture/Cargo.toml");
    let mended = fs::read_to_string(&manifest).unwrap() + "fastrand.workspace = true\n";
    fs::write(manifest, mended).unwrap();
    assert_row(&student.graded(OPEN), "pass,");
}
