//! What holds for every step. A new one is tested as soon as its folder exists.

use files::MEGABYTE;
use judge::Verdict;
use regex_lite::Regex;
use walkdir::WalkDir;
use xtask::course::Judge;
use xtask::examiner::Examiner;
use xtask::program::Compiler;
use xtask::sources::Sources;
use xtask::testing::{course, solution, succeeds};

use crate::xtask;

#[test]
fn draws_its_reference_frames() {
    for step in course().steps() {
        let verdict = Examiner::of(step).unwrap().examine(&solution(&step.name)).unwrap();
        assert!(verdict.is_pass(), "{step}: {verdict}");
    }
}

#[test]
fn the_last_exercise_of_each_worksheet_passes_when_linked_as_on_windows_and_macos() {
    let course = course();
    for worksheet in &course.worksheets {
        let step = worksheet.exercises().unwrap().pop().unwrap();
        let compiler = Compiler::for_step(&course, step).unwrap().statically();
        let program = compiler.solution(&course, step).unwrap();
        assert!(program.path().metadata().unwrap().len() > 2 * MEGABYTE, "{step} lacks glkit");
        let verdict = Examiner::of(step).unwrap().examine(&program).unwrap();
        assert!(verdict.is_pass(), "{step}: {verdict}");
    }
}

#[test]
fn has_its_lesson_and_if_it_is_an_exercise_a_task_and_hints() {
    for step in course().steps() {
        let (lesson, spec) = (files::read_text(&step.readme()).unwrap(), step.spec().unwrap());
        assert!(
            lesson.contains("(picture.png)") && step.folder.join("picture.png").exists(),
            "{step} shows no picture"
        );
        if spec.judge != Judge::None {
            assert!(lesson.lines().any(|line| line == "## Task"), "{step} has no task");
            assert!(spec.hints.len() >= 2, "{step} needs hints");
        }
    }
}

#[test]
fn suggests_nothing_that_takes_more_than_its_controls_without_saying_so() {
    let code = Regex::new("`([^`]+)`").unwrap();
    // GL's names stand in questions that the reader is only to think about.
    let is_constant = |word: &str| word.chars().all(|it| it.is_ascii_uppercase() || it == '_');
    for step in course().steps() {
        let read = |name| files::read_text(&step.folder.join(name)).unwrap().replace("\r\n", "\n");
        let (lesson, main) = (read("README.md"), read("src/main.rs"));
        let items = lesson.split("## Try next\n").nth(1).and_then(|it| it.split("\n\n").next());
        let items = items.unwrap_or_default().split("\n- ");
        for item in
            items.filter(|it| !it.starts_with("*Edit ") && !it.starts_with("*In a terminal"))
        {
            let is_control = |word: &str| main.contains(&format!("\n    {word}: "));
            let is_doable =
                code.captures_iter(item).all(|it| is_control(&it[1]) || is_constant(&it[1]));
            assert!(is_doable, "{step}: see Demos in docs/formats/book.md, for\n{item}");
        }
    }
}

#[test]
fn is_listed_and_differs_from_the_step_before() {
    let (course, list) = (course(), succeeds(&mut xtask(&["list"])));
    for step in course.steps() {
        assert!(list.contains(&step.name), "{step} is not listed");
        if course.before(step).is_some() {
            let diff = succeeds(&mut xtask(&["diff", &step.name]));
            // Its first line holds its number, so comments differ in any case.
            let mut changed = diff
                .lines()
                .filter(|line| !line.starts_with("+++ "))
                .filter_map(|line| line.strip_prefix('+'));
            let is_code = |line: &str| !line.trim().is_empty() && !line.trim().starts_with("//");
            assert!(changed.any(is_code), "{step} adds no code:\n{diff}");
            assert!(
                !diff.contains("#[path") && !diff.contains(&format!("\"{}/", step.worksheet)),
                "{step} shows a pointer:\n{diff}"
            );
        }
    }
}

#[test]
fn gives_only_code_that_runs_and_is_not_the_answer() {
    let course = course();
    for step in course.steps().filter(|step| step.folder.join("given").exists()) {
        let start = Sources::at_start_of(&course, step, course.before(step).unwrap()).unwrap();
        let program = Compiler::for_step(&course, step).unwrap().compile(&start).unwrap().unwrap();
        let verdict = Examiner::of(step).unwrap().examine(&program).unwrap();
        let Verdict::Wrong(findings) = &verdict else { panic!("{step}: {verdict}") };
        assert!(!findings.has_errors && findings.refused.is_empty(), "{step}: {verdict}");
    }
}

#[test]
fn keeps_the_reference_data_small() {
    let files = course().steps().flat_map(|step| WalkDir::new(step.frames())).collect::<Vec<_>>();
    let bytes: u64 = files.into_iter().map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 15 * MEGABYTE, "{bytes} bytes");
}
