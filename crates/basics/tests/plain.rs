//! Every GL call is the student's own, and is taken as written.

use std::process::Command;

use xtask::examiner::Examiner;
use xtask::testing::{course, edited, edited_program, refuses};

const STEP: &str = "basics-1-shaders";

#[test]
fn every_probe_forbids_the_wrappers() {
    for step in &course().worksheet("basics").unwrap().steps {
        assert!(step.spec().unwrap().probes.iter().all(|probe| probe.plain), "{step}");
    }
}

#[test]
fn a_right_picture_fails_if_a_wrapper_was_made() {
    let first = r#"Mesh::new(gl);
        Program::new(gl, shader!("paper.vert"), shader!("paper.frag"))?;"#;
    let second = r#"let texture = Texture::from_image(gl, &RgbaImage::new(1, 1))?;
        Framebuffer::new(gl, Some(&texture), None)?;"#;
    let examiner = Examiner::of(course().step(STEP).unwrap()).unwrap();
    for (code, wrappers) in [(first, ["Mesh", "Program"]), (second, ["Texture", "Framebuffer"])] {
        let program = edited(STEP, &[("src/main.rs", "Ok(Self {", &format!("{code} Ok(Self {{"))]);
        let verdict = examiner.examine(&program).unwrap();
        let told = verdict.to_string();
        assert!(!verdict.is_pass());
        for words in wrappers.map(|wrapper| format!("`{wrapper}` is not to be used")) {
            let has_a_line = |line: &str| line.contains("main.rs:") && line.contains(&words);
            assert!(told.lines().any(has_a_line), "{told}");
        }
    }
}

#[test]
fn a_shaders_own_version_reaches_the_driver() {
    let (_folder, program) = edited_program(STEP, &[("shaders/paper.frag", "330", "990")]);
    refuses(Command::new(program).args(["--bench", "1"]), &["paper.frag", "9.90"]);
}
