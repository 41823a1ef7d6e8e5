//! What keeps builds quick, and the layers apart.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use xtask::testing::{course, succeeds};

/// Each library that `cargo tree` lists for these arguments, with its features.
fn libraries(arguments: &[&str]) -> BTreeSet<(String, String)> {
    let mut tree = Command::new(env!("CARGO"));
    tree.current_dir(course().root)
        .args(["tree", "--prefix=none", "--format={p}|{f}"])
        .args(arguments);
    let line = |line: &str| {
        line.trim_end_matches(" (*)")
            .split_once('|')
            .map(|(name, features)| (name.into(), features.into()))
    };
    succeeds(&mut tree).lines().filter_map(line).collect()
}

#[test]
fn glkit_is_built_once_for_every_step_and_test() {
    for target in ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let alone = libraries(&["--target", target, "--package=glkit", "--edges=normal,build"]);
        let together = libraries(&["--target", target, "--workspace"]);
        let differing: Vec<_> = alone
            .difference(&together)
            .map(|(name, _)| together.iter().find(|(other, _)| other == name))
            .collect();
        assert!(
            differing.is_empty(),
            "for {target}, ask in crates/lib/features for {differing:#?}"
        );
    }
}

#[test]
fn xtask_and_the_algorithms_link_no_gl() {
    for package in ["xtask", "raytrace", "sunsweep", "visibility"] {
        let libraries = libraries(&["--package", package, "--edges=normal"]);
        assert!(
            !libraries
                .iter()
                .any(|(name, _)| name.starts_with("glow ") || name.starts_with("winit ")),
            "{package}"
        );
    }
}

#[test]
fn no_exercise_links_a_library_that_would_do_it() {
    let course = course();
    let exercises = course.worksheets.iter().flat_map(|worksheet| worksheet.exercises().unwrap());
    let packages: Vec<_> =
        exercises.flat_map(|step| ["--package", &step.name]).chain(["--edges=normal"]).collect();
    for (name, _) in libraries(&packages) {
        assert!(!name.starts_with("visibility ") && !name.starts_with("sunsweep "), "{name}");
    }
}

#[test]
fn a_students_crate_has_every_library_that_its_exercises_need() {
    let course = course();
    let manifest =
        |folder: &Path| files::read_toml::<toml::Table>(&folder.join("Cargo.toml")).unwrap();
    for worksheet in &course.worksheets {
        let own = manifest(&course.root.join("crates/mine").join(&worksheet.name));
        assert!(
            own["bin"][0].get("path").is_some(),
            "a handout of {} would not load",
            worksheet.name
        );
        for step in worksheet.exercises().unwrap() {
            for library in manifest(&step.folder)["dependencies"].as_table().unwrap().keys() {
                assert!(own["dependencies"].get(library).is_some(), "{step} needs {library}");
            }
        }
    }
}

#[test]
fn every_lesson_has_the_one_profile_that_the_commands_compile_with() {
    let course = course();
    let manifest: toml::Table = files::read_toml(&course.root.join("Cargo.toml")).unwrap();
    for name in manifest["profile"]["dev"]["package"].as_table().unwrap().keys() {
        assert!(course.step(name).is_err() && !name.starts_with("my-"), "{name} has its own");
    }

    // This is also the one step that the tests have Cargo build and run, as its users do.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&course.root).args(["run", "-p", "planar-4-blend", "--message-format=json"]);
    let said = succeeds(cargo.args(["--", "--bench", "1"]));
    assert!(said.contains("frame_ms"));
    let messages = said.lines().filter_map(|line| serde_json::from_str(line).ok());
    let step: serde_json::Value =
        { messages }.rfind(|it: &serde_json::Value| it["executable"].is_string()).unwrap();
    let cargos = [
        format!("--edition={}", step["target"]["edition"]),
        format!("-Copt-level={}", step["profile"]["opt_level"]),
        format!("-Cdebug-assertions={}", step["profile"]["debug_assertions"]),
        format!("-Coverflow-checks={}", step["profile"]["overflow_checks"]),
    ];
    assert_eq!(cargos.map(|it| it.replace('"', "")), xtask::program::PROFILE);
}
