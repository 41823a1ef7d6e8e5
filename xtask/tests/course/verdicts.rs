//! One verdict for one piece of work, whichever command gives it, and no work lost on the way.

use std::fs::{self, File};
use std::process::Command;
use std::time::SystemTime;

use tempfile::TempDir;
use xtask::sources::write_file;
use xtask::testing::{course, refuses};

use crate::student::Student;
use crate::{FRAGMENT, MAIN, START, xtask};

const STEP: &str = "planar-1-texture";
const KEPT: &str = "passed/planar-1-texture/src/main.rs";

fn first_does(student: &Student, code: &str) {
    student.writes(STEP, &[(MAIN, START, &format!("{START} {code}"))]);
}

#[test]
fn libraries_are_found_wherever_cargo_puts_them() {
    for unstable in
        [&[][..], &["BUILD_DIR_NEW_LAYOUT"], &["BUILD_DIR_NEW_LAYOUT", "NO_EMBED_METADATA"]]
    {
        let root = TempDir::new().unwrap();
        let write = |name: &str, text: &str| write_file(&root.path().join(name), text).unwrap();
        let package = |folder: &str, name: &str, needs: &[&str], file: &str, code: &str| {
            let needs = needs.iter().map(|it| format!("{it}.path = '../../lib/{it}'\n"));
            let head = format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n");
            write(&format!("crates/{folder}/Cargo.toml"), &(head + &needs.collect::<String>()));
            write(&format!("crates/{folder}/src/{file}"), code);
        };
        write(
            "Cargo.toml",
            "[workspace]\nresolver = '3'\nmembers = ['crates/lib/*', 'crates/fog/0-a']",
        );
        write("crates/fog/worksheet.toml", "order = 1\ntitle = ''\nsummary = ''");
        write("crates/fog/0-a/step.toml", "judge.by = 'none'\npicture = {}\n[[probe]]\nname = 'a'");
        package("lib/deep", "deep", &[], "lib.rs", "pub fn six() -> u8 { 6 }");
        package("lib/glkit", "glkit", &["deep"], "lib.rs", "pub use deep::six;");
        package(
            "lib/scene",
            "scene",
            &["glkit"],
            "lib.rs",
            "pub fn next() -> u8 { glkit::six() + 1 }",
        );
        let main = r#"fn main() { panic!("it ran: {}", scene::next() * glkit::six()) }"#;
        package("fog/0-a", "fog-0-a", &["glkit", "scene"], "main.rs", main);
        // Cargo marks `target` as its own only if it is the one to make it.
        write("target/debug/xtask", "");
        write("xtask/empty", "");

        let mut diff = xtask(&["diff", "fog-0", "fog-0", "--image", "a.png"]);
        diff.env("CARGO_MANIFEST_DIR", root.path()).env_remove("CARGO_TARGET_DIR");
        diff.envs(unstable.iter().map(|name| (format!("CARGO_UNSTABLE_{name}"), "true")));
        refuses(diff.env("RUSTC_BOOTSTRAP", "1"), &["it ran: 42", "crates/mine/fog/src/main.rs:1"]);
        assert!(unstable.is_empty() || !root.path().join("target/debug/deps").exists());

        // The libraries that the last command left are no longer the right ones.
        package("lib/deep", "deep", &[], "lib.rs", "pub fn six() -> u8 { 2 }");
        refuses(&mut diff, &["it ran: 6"]);
    }
}

#[test]
fn contents_are_judged_and_kept_whatever_their_date() {
    let student = Student::of("planar");
    let restore = |edits: &[(&str, &str, &str)]| {
        student.writes(STEP, edits);
        File::open(student.own(MAIN)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    };
    student.writes(STEP, &[]);
    student.says("check planar-1", &["It passes"]);
    let right = student.read(MAIN);
    restore(&[(MAIN, "[255, 0, 0, 255]", "[0, 255, 0, 255]")]);
    refuses(&mut student.xtask("check planar-1"), &["✗"]);
    assert_eq!(student.read(KEPT), right);
    restore(&[]);
    student.says("check planar-1", &["It passes"]);

    // This one saves over its own sources while it is being checked.
    let spoil =
        |name| format!("std::fs::write({:?}, \"half a save\").unwrap();", student.own(name));
    first_does(&student, &(spoil(MAIN) + &spoil(FRAGMENT)));
    let judged = student.read(MAIN);
    student.says("check planar-1", &["It passes"]);
    assert_eq!((student.read(KEPT), student.read(MAIN)), (judged, "half a save".into()));
}

#[test]
fn check_explains_what_the_grader_would_not_have() {
    let student = Student::of("planar");
    let notes = student.own("notes.txt");
    fs::write(&notes, "").unwrap();
    for (code, words) in [
        ("fastrand::bool();", &["crates/mine/planar/src/main.rs:", "no libraries but"][..]),
        ("include_str!(\"../notes.txt\");", &["src/ and shaders/"]),
        (&format!("include_str!({notes:?});"), &["notes.txt", "src/ and shaders/"]),
        ("env!(\"HOME\");", &["variable HOME"]),
        ("std::env::var(\"HOME\").unwrap();", &["panicked at crates/mine/planar/src/main.rs:"]),
    ] {
        first_does(&student, code);
        refuses(&mut student.xtask("check planar-1"), words);
    }
    first_does(&student, "let idle = 1;");
    student.says(
        "check planar-1",
        &["warning: crates/mine/planar/src/main.rs:", "`idle`", "It passes"],
    );
}

#[test]
#[ignore = "needs bubblewrap"]
fn work_that_passes_its_check_passes_in_the_sandbox() {
    let student = Student::of("planar");
    first_does(
        &student,
        r#"assert_eq!(env!("CARGO_PKG_NAME"), "my-planar");
           assert_eq!(std::env::var("CARGO_MANIFEST_DIR").unwrap(), env!("CARGO_MANIFEST_DIR"));
           let shader = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/quad.frag"));
           assert_eq!(shader.unwrap(), include_bytes!("../shaders/quad.frag"));
           std::fs::File::create_new("log.txt").unwrap();
           std::fs::File::create_new(std::env::temp_dir().join("log.txt")).unwrap();"#,
    );
    fs::rename(student.own(FRAGMENT), student.own("shared.frag")).unwrap();
    std::os::unix::fs::symlink("../shared.frag", student.own(FRAGMENT)).unwrap();
    student.says("check planar-1", &["It passes"]);
    fs::remove_dir_all(student.own("passed")).unwrap();
    assert!(student.graded("").starts_with("pass,fail,"));
}

#[test]
fn a_full_disk_a_broken_record_and_a_lost_picture_cost_no_work() {
    let student = Student::of("ratio");
    student.writes("ratio-0-diagram", &[(MAIN, START, &format!("// mine\n{START}"))]);
    let mut full = student.here(Command::new("sh"));
    let script = r#"trap "" XFSZ; ulimit -f 0; exec "$0" start ratio --fresh"#;
    refuses(full.args(["-c", script, env!("CARGO_BIN_EXE_xtask")]), &["left as it was"]);
    assert!(student.read(MAIN).contains("// mine"));

    let picture = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("../xtask/my-ratio.png");
    fs::remove_file(&picture).ok();
    fs::create_dir_all(&picture).unwrap();
    let checked = student.xtask("check ratio-1").output();
    fs::remove_dir(&picture).unwrap();
    let said = String::from_utf8(checked.unwrap().stdout).unwrap();
    assert!(said.contains("✗ ratio-1-point") && said.contains("no picture"), "{said}");

    fs::write(student.own("progress.toml"), "<<<<<<< HEAD").unwrap();
    let last = course().steps().last().unwrap().name.clone();
    student.says("list", &["ratio/progress.toml", "delete it", &last]);
}
