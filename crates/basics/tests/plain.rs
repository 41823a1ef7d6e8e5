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
    let wrappers = r#"Mesh::new(gl);
        Program::new(gl, shader!("paper.vert"), shader!("paper.frag"))?;
        let texture = Texture::from_image(gl, &RgbaImage::new(1, 1))?;
        Framebuffer::new(gl, Some(&texture), None)?;
        Ok(Self {"#;
    let program = edited(STEP, &[("src/main.rs", "Ok(Self {", wrappers)]);
    let verdict = Examiner::of(course().step(STEP).unwrap()).unwrap().examine(&program).unwrap();
    assert!(!verdict.is_pass());
    for wrapper in ["Mesh", "Program", "Texture", "Framebuffer"] {
        let words = format!("`{wrapper}` is not to be used");
        let told = verdict.to_string();
        assert!(told.lines().any(|it| it.contains("main.rs:") && it.contains(&words)), "{told}");
    }
}

#[test]
fn a_shaders_own_version_reaches_the_driver() {
    let (_folder, program) = edited_program(STEP, &[("shaders/paper.frag", "330", "990")]);
    refuses(Command::new(program).args(["--bench", "1"]), &["paper.frag", "9.90"]);
}
