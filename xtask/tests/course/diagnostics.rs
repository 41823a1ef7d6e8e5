//! No silent black window: each kind of slip is told once, in words, with its line.

use std::fs;
use std::process::Command;

use judge::Verdict;
use xtask::examiner::Examiner;
use xtask::program::Compiler;
use xtask::testing::{course, edited_program, refuses, solution};

use crate::{FRAGMENT, MAIN};

const STEP: &str = "planar-3-depth";

#[test]
fn each_slip_is_told_once_with_its_line() {
    let slips = [
        ("unsafe { gl.depth_func(glow::TRIANGLES) };", "GL_INVALID_ENUM"),
        (
            "self.program.set(\"visibilty\", 1.0);",
            "no uniform `visibilty`; did you mean `visibility`?",
        ),
        ("self.program.set(\"view\", Mat4::identity() * f32::NAN);", "`view` holds a NaN"),
        (
            "self.program.set(\"visibility\", 1);",
            "as a float (such as 1.0), and it is given an integer",
        ),
        (
            "self.quads.draw_range(glow::TRIANGLES, 6..24);",
            "6..24 runs past the element buffer's end: its 72 bytes hold 18 indices",
        ),
        (
            "self.program.set(\"image\", 5); self.quads.draw(glow::TRIANGLES);",
            "texture unit 5, which is empty",
        ),
        (
            "unsafe { gl.use_program(None) }; self.quads.draw(glow::TRIANGLES);",
            "no program is in use",
        ),
        (
            "unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok()); gl.clear(glow::COLOR_BUFFER_BIT) };",
            "framebuffer is incomplete",
        ),
    ];
    let last = "self.draw_objects(Mat4::identity());";
    let harmless = "self.program.set(\"unused\", 1.0);";
    let all = slips.iter().fold(format!("{last}\n{harmless}"), |all, (line, _)| all + "\n" + line);
    let (folder, program) = edited_program(
        STEP,
        &[(MAIN, last, &all), (FRAGMENT, "in vec2 uv;", "uniform float unused; in vec2 uv;")],
    );

    let output = Command::new(program).args(["--bench", "3"]).output().unwrap();
    let (told, source) = (
        String::from_utf8(output.stderr).unwrap(),
        fs::read_to_string(folder.path().join(MAIN)).unwrap(),
    );
    assert_eq!((output.status.code(), told.lines().count()), (Some(1), slips.len()), "{told}");
    for ((line, words), message) in slips.iter().zip(told.lines()) {
        let number = 1 + source.lines().position(|it| it == *line).unwrap();
        assert!(
            message.contains(&format!("main.rs:{number}: ")) && message.contains(words),
            "{line}\n{message}"
        );
    }
}

#[test]
fn a_framebuffer_that_cannot_be_drawn_into_says_why() {
    let wrong_way_round =
        "Framebuffer::new(gl, Some(&Texture::new(gl, Format::Depth24, (4, 4))?), None)?; Ok(Self {";
    let (_folder, program) = edited_program(STEP, &[(MAIN, "Ok(Self {", wrong_way_round)]);
    refuses(
        Command::new(program).args(["--bench", "1"]),
        &["main.rs:", "incomplete", "colour comes first"],
    );
}

#[test]
fn a_shader_is_read_as_saved_and_its_error_has_a_file_and_a_line() {
    let (course, solution) = (course(), solution(STEP));
    let compiler = Compiler::for_step(&course, course.step(STEP).unwrap()).unwrap();
    let clean = solution.sources.text(FRAGMENT);
    let examiner = Examiner::of(course.step(STEP).unwrap()).unwrap();
    let saved_as = |bytes: Vec<u8>| {
        let mut sources = solution.sources.clone();
        sources.0.insert(FRAGMENT.into(), bytes);
        examiner.examine(&compiler.recompile(&solution, &sources).unwrap().unwrap()).unwrap()
    };

    let windows = format!("\u{feff}#version 330 core\n// Größe\n{clean}").replace('\n', "\r\n");
    for bytes in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()]
    {
        assert!(saved_as(bytes).is_pass());
    }

    let number = 1 + clean.lines().position(|line| line.contains("* visibility")).unwrap();
    let Verdict::Stopped(why) = saved_as(clean.replace("* visibility", "* visible").into()) else {
        panic!("it should stop")
    };
    assert!(
        why.contains(&format!("shaders/quad.frag:{number}: ")) && why.contains("* visible"),
        "{why}"
    );
}
