//! Slips that no `mistakes.toml` knows, and what a student is told of them.

use std::fs;

use judge::{Findings, Verdict};
use probe::{Answer, Capture};
use tempfile::TempDir;
use xtask::course::Step;
use xtask::examiner::Examiner;
use xtask::testing::{course, edited};

use crate::{FRAGMENT, MAIN};

type Edits<'a> = &'a [(&'a str, &'a str, &'a str)];

fn findings(step: &str, edits: Edits) -> Findings {
    let examiner = Examiner::of(course().step(step).unwrap()).unwrap();
    match examiner.examine(&edited(step, edits)).unwrap() {
        Verdict::Wrong(findings) => *findings,
        other => panic!("{step}: {other}"),
    }
}

/// The verdict points at these places and no others, has all of `words`, and names no known mistake.
#[track_caller]
fn is_found(step: &str, edits: Edits, places: &[&str], words: &[&str]) {
    let findings = findings(step, edits);
    let found: Vec<_> = findings.diagnosis.iter().map(|finding| finding.place()).collect();
    let is_named = findings.is_known_for_sure;
    let told = Verdict::Wrong(findings.into()).to_string();
    assert_eq!((found, is_named), (places.iter().map(|&it| it.into()).collect(), false), "{told}");
    assert!(words.iter().all(|word| told.contains(word)), "{words:?} are not all in:\n{told}");
}

#[test]
fn a_wrong_matrix_is_traced_through_the_texture_that_it_spoils() {
    let slip = (
        "glm::perspective(1.0, FOV.to_radians(), NEAR, FAR) * view",
        "view * glm::perspective(1.0, FOV.to_radians(), NEAR, FAR)",
    );
    let words = ["`light_matrix`", "none of it reaches its framebuffer"];
    is_found("map-1-depth", &[("src/shadow_map.rs", slip.0, slip.1)], &["uniforms 2"], &words);
}

#[test]
fn wrong_indices_are_told_from_wrong_corners() {
    let slip = (MAIN, "4, 5, 6,  4, 6, 7,", "4, 5, 6,  5, 6, 7,");
    is_found(
        "planar-1-texture",
        &[slip],
        &["vertices 3"],
        &["join other corners", "vertices 5, 6, 7"],
    );
}

#[test]
fn a_shader_is_blamed_once_its_inputs_agree() {
    let slip = ("shaders/quad.vert", "projection * view * model", "projection * model * view");
    let words = ["only with the camera moved", "the fault is in shaders/quad.vert"];
    is_found("planar-2-light", &[slip], &["vertex-shader 3"], &words);

    let slip = ("shaders/lit.frag", "shadow_map, place.xy", "shadow_map, place.xz");
    let words = ["textures and uniforms agree", "the fault is in shaders/lit.frag"];
    is_found("map-2-shadow", &[slip], &["fragment-shader 6"], &words);
}

#[test]
fn a_uniform_that_the_students_shader_means_otherwise_is_tried_before_it_is_blamed() {
    let (step, shader) = ("basics-7-framebuffer", "shaders/backdrop.frag");
    let scaled_later = [(MAIN, "0.04 * time", "time"), (shader, "+ scroll", "+ 0.04 * scroll")];
    let no_blur = (shader, "vec2(x, y) * texel", "vec2(x, y) * float(1 / 320)");
    let slips = [scaled_later[0], scaled_later[1], no_blur];
    is_found(step, &slips, &["fragment-shader 6"], &["Look in shaders/backdrop.frag", "no better"]);

    let reworded = (shader, "sum / 25.0", "0.04 * sum");
    is_found(
        step,
        &[(MAIN, "0.04 * time", "0.3 * time"), reworded],
        &["uniforms 6"],
        &["`scroll`"],
    );
}

#[test]
fn two_slips_are_both_found_though_one_shows_only_in_the_next_frame() {
    let slips = [
        (MAIN, "glow::TRIANGLE_STRIP", "glow::TRIANGLES"),
        (MAIN, "unsafe { gl.disable(glow::BLEND) };", ""),
    ];
    let words = ["Its primitive, `TRIANGLES`", "Frame 2 begins as frame 1 ends: `BLEND` is on"];
    is_found("sight-5-overlay", &slips, &["vertices 3", "blending 2"], &words);
}

#[test]
fn a_sum_on_the_cpu_is_shown_on_one_cell() {
    let slip = ("src/cells.rs", "(a + b + c) / 3.0", "a + b + c / 3.0");
    is_found(
        "ratio-3-cells",
        &[slip],
        &["vertices 5"],
        &["whose centre is", "`lit` should be", "The light is at"],
    );
}

#[test]
fn what_differs_and_does_no_harm_is_not_blamed() {
    let in_two = "self.quads.draw_range(glow::TRIANGLES, 6..12); self.quads.draw_range(glow::TRIANGLES, 12..18);";
    let edits = [
        (MAIN, "self.quads.draw_range(glow::TRIANGLES, 6..18);", in_two),
        (MAIN, "4, 5, 6,  4, 6, 7,", "5, 6, 7,  5, 7, 4,"),
        (MAIN, "f32 = 0.001", "f32 = 0.002"),
        (MAIN, "glow::GREATER)", "glow::GEQUAL)"),
        (FRAGMENT, "mix(0.5, 1.0, visibility)", "mix(0.25, 1.0, visibility)"),
    ];
    is_found("planar-4-blend", &edits, &["fragment-shader 3"], &["(0, 0, 0, 0.25)"]);
}

#[test]
fn draws_that_go_unseen_are_not_called_missing() {
    let bare = "unsafe { let gl: &glow::Context = &self.gl; gl.bind_vertex_array(Some(self.quads.id())); \
                gl.draw_elements(glow::TRIANGLES, 6, glow::UNSIGNED_INT, 24) }";
    let edits = [
        (MAIN, "self.quads.draw_range(glow::TRIANGLES, 6..18);", bare),
        (MAIN, "struct Planar {", "struct Planar { gl: Gl,"),
        (MAIN, "Ok(Self {", "Ok(Self { gl: gl.clone(),"),
    ];
    is_found("planar-1-texture", &edits, &[], &["It is wrong in 2 of 2 frames."]);
}

#[test]
fn a_verdict_shows_what_the_program_printed_and_keeps_the_right_value_for_the_hints() {
    let slip = "println!(\"at {}\", dbg!(light.y)); self.program.set(\"visibility\", 0.25);";
    let findings =
        findings("planar-3-depth", &[(MAIN, "self.program.set(\"visibility\", 0.0);", slip)]);
    assert!(findings.hints()[0].ends_with("`visibility` should be 0."), "{:?}", findings.hints());
    let told = Verdict::Wrong(findings.into()).to_string();
    assert!(told.contains("| at 2") && told.contains("light.y = 2.0"), "{told}");
    assert!(told.contains("set to 0.25") && !told.contains("`visibility` should"), "{told}");
}

#[test]
fn a_step_with_no_captures_is_judged_and_says_how_to_get_them() {
    let (course, folder) = (course(), TempDir::new().unwrap());
    let step = course.step("planar-1-texture").unwrap();
    let old = Step { folder: folder.path().into(), ..step.clone() };
    fs::create_dir(old.frames()).unwrap();
    for file in ["step.toml", "mistakes.toml", "frames/start.png", "frames/from-above.png"] {
        fs::copy(step.folder.join(file), old.folder.join(file)).unwrap();
    }
    let examine = |edits| Examiner::of(&old).unwrap().examine(&edited(&step.name, edits)).unwrap();
    assert!(examine(&[]).is_pass());
    let told = examine(&[(MAIN, "6..18", "6..12")]).to_string();
    assert!(
        told.contains("wrong in 2 of 2") && told.contains("cargo xtask bless planar-1-texture"),
        "{told}"
    );
}

/// A submission writes its own capture, and the grader reads it.
#[test]
fn a_damaged_capture_is_refused_or_read_and_never_stops_the_judge() {
    let (step, slip) = ("planar-4-blend", (MAIN, "gl.enable(glow::BLEND);", ""));
    let (course, program) = (course(), edited(step, &[slip]));
    let examiner = Examiner::of(course.step(step).unwrap()).unwrap();
    let Verdict::Wrong(findings) = examiner.verdict(program.ask(&examiner.probes).unwrap()) else {
        panic!()
    };
    let probes = examiner.follow_up(&findings).unwrap();
    let mut answer = program.ask(&probes).unwrap().unwrap().answers.pop().unwrap();
    let right =
        Answer::load_capture(&course.step(step).unwrap().frames(), &probes[0].name).unwrap();

    let (whole, mut random, mut read) =
        (answer.capture.take().unwrap(), fastrand::Rng::with_seed(14), 0);
    for _ in 0..60 {
        let mut capture = whole.clone();
        let call = random.choice(&mut capture.calls).unwrap();
        call.target.number = random.usize(..2);
        if let probe::capture::Work::Draw(draw) = &mut call.work {
            let vertices = &mut draw.vertices;
            match random.u8(..7) {
                0 => vertices.primitives = random.usize(..usize::MAX),
                1 => vertices.corners = random.usize(..5),
                2 => vertices.attributes.truncate(random.usize(..2)),
                3 => vertices.attributes[0].values.fill([f32::NAN; 4]),
                4 => vertices.clip.truncate(random.usize(..2)),
                5 => draw.fragments.as_mut().unwrap().colours.truncate(5),
                _ => draw.samplers[0].texture = Some(random.usize(..4)),
            }
        }
        answer.capture = Capture::from_bytes(&capture.to_bytes(0).unwrap()).ok();
        read += usize::from(answer.capture.is_some());
        let ask = |_: &[_]| anyhow::Ok(Some(answer.clone()));
        judge::Exam::explain(&examiner, &mut findings.clone(), &right, ask).unwrap();
    }
    assert!((20..55).contains(&read), "{read}");
}

#[test]
fn corners_that_are_worked_out_on_the_cpu_are_known_by_where_they_land() {
    let (step, module, shader) = ("volume-4-caps", "src/volume.rs", "shaders/volume.vert");
    let on_the_cpu = [
        (
            module,
            "point.push(w)",
            "if w == 0.0 { (point - light).normalize() } else { *point }.push(w)",
        ),
        (module, "self.program.set(\"light\", light);", ""),
        (shader, "vec4(place, position.w)", "position"),
    ];
    let reversed = (module, "[far(a), far(c), far(b)]", "[far(a), far(b), far(c)]");
    is_found(step, &[&on_the_cpu[..], &[reversed]].concat(), &["vertices 4"], &["other order"]);
    let far_plane = (
        MAIN,
        "= endless_projection(&camera, frame.size)",
        "= camera.projection(frame.size.aspect())",
    );
    is_found(
        step,
        &[&on_the_cpu[..], &[far_plane]].concat(),
        &["uniforms 4"],
        &["`camera_matrix`"],
    );
}

#[test]
fn lights_may_come_in_any_order() {
    let reversed = (MAIN, "for &light in &lights", "for &light in lights.iter().rev()");
    let twice = (MAIN, "self.lit.set(\"ambient\", false);", "");
    is_found("volume-5-lights", &[reversed, twice], &["uniforms 5"], &["`ambient`"]);
    let edits = [reversed, (MAIN, "ONE_MINUS_SRC_COLOR", "ONE_MINUS_SRC_ALPHA")];
    is_found("volume-5-lights", &edits, &["blending 5"], &["`ONE_MINUS_SRC_ALPHA`"]);
}

#[test]
fn an_offset_that_is_left_on_is_told_before_another_depth_test() {
    let edits = [(MAIN, "gl.disable(glow::POLYGON_OFFSET_FILL);", "gl.depth_func(glow::EQUAL);")];
    is_found("volume-4-caps", &edits, &["depth 5"], &["`POLYGON_OFFSET_FILL` is on"]);
}

#[test]
fn layers_may_be_in_any_order_that_the_shader_expects() {
    let (step, shader) = ("sun-3-cascades", "shaders/lit.frag");
    let reversed = ("src/shadow_map.rs", "(0..).zip(matrices)", "(0..4).rev().zip(matrices)");
    let swapped = (shader, "cascade(), place.z)", "place.z, 3 - cascade())");
    is_found(step, &[reversed, swapped], &["fragment-shader 10"], &["another order"]);
}
