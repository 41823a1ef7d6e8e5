use std::path::PathBuf;

use anyhow::{Result, ensure};
use console::style;
use judge::Verdict;

use crate::cargo::{self, Build};
use crate::course::{Course, Judge, Step};
use crate::examiner::Examiner;
use crate::student::Workbench;
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The step to be judged against [default: the one that you are on]
    step: Option<String>,
}

/// Returns whether the work passes.
pub fn run(course: &Course, arguments: Arguments) -> Result<bool> {
    let (bench, step) = choose(course, arguments.step.as_deref())?;
    let examiner = examiner(step)?;
    let sources = bench.sources()?;
    let verdict = match build(course, &bench)? {
        Ok(program) => examiner.examine(&program)?,
        Err(verdict) => verdict,
    };
    super::print_long(&(terminal::wrapped(&describe(course, &bench, step, &verdict)?) + "\n"))?;
    if verdict.is_pass() {
        super::print_long(&match bench.record_pass(course, step, &sources)? {
            Some(next) => format!("Next is {next}: {}\n", course.show(&next.readme())),
            None => format!("That was the last exercise of {}. Well done.\n", step.worksheet),
        })?;
    }
    Ok(verdict.is_pass())
}

/// The crate and the step that a student means by a step's name, a worksheet's, or none.
pub fn choose<'a>(course: &'a Course, name: Option<&str>) -> Result<(Workbench, &'a Step)> {
    let (bench, step) = match name.map(|name| (name, course.worksheet(name))) {
        None => Workbench::latest(course)?,
        Some((name, Ok(_))) => {
            let bench = Workbench::new(course, name);
            let step = bench.current(course)?;
            (bench, step)
        }
        Some((name, Err(_))) => {
            let step = course.step(name)?;
            (Workbench::new(course, &step.worksheet), step)
        }
    };
    bench.require_work()?;
    Ok((bench, step))
}

pub fn examiner(step: &Step) -> Result<Examiner> {
    let examiner = Examiner::of(step)?;
    ensure!(
        examiner.judge != Judge::None,
        "{step} is not an exercise, so there is nothing to check. To see it: cargo run -p {step}"
    );
    Ok(examiner)
}

/// The student's program, or the verdict that there is none.
pub fn build(course: &Course, bench: &Workbench) -> Result<Result<PathBuf, Verdict>> {
    let build = Build::attempt(course, &[&bench.package()])?;
    Ok(if build.errors.is_empty() {
        Ok(build.program(&bench.package())?)
    } else {
        Err(Verdict::DoesNotCompile(build.errors))
    })
}

/// The verdict for the terminal. Its picture, if it has one, is written too.
pub fn describe(
    course: &Course,
    bench: &Workbench,
    step: &Step,
    verdict: &Verdict,
) -> Result<String> {
    let headline = match verdict {
        Verdict::Pass => style(format!("✓ {step}: {}", verdict.headline())).green(),
        _ => style(format!("✗ {step}: {}", verdict.headline())).red(),
    };
    let mut paragraphs = vec![headline.bold().to_string(), verdict.details()];
    // One name for every check, so that an image viewer can stay open on it.
    let path = cargo::scratch("")?.join(bench.package()).with_extension("png");
    if let Some(fault) = verdict.worst_fault() {
        files::write_png(&path, &fault.picture())?;
        paragraphs
            .push(format!("Yours, the expected one and their difference: {}", course.show(&path)));
    } else {
        std::fs::remove_file(path).ok();
    }
    Ok(paragraphs.join("\n\n").trim_end().to_owned())
}
