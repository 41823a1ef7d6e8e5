use std::path::PathBuf;

use anyhow::{Result, ensure};
use console::style;
use judge::Verdict;

use crate::course::{Course, Judge, Step};
use crate::examiner::Examiner;
use crate::program::Compiler;
use crate::sources::Sources;
use crate::student::{Pass, Workbench};
use crate::{scratch, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The step to be judged against [default: the one that you are on]
    step: Option<String>,
}

/// Returns whether the work passes.
pub fn run(course: &Course, arguments: Arguments) -> Result<bool> {
    let (bench, step) = choose(course, arguments.step.as_deref())?;
    let sources = bench.sources()?;
    let (warnings, verdict) = examine(course, step, &sources)?;
    super::print_long(&warned(&warnings))?;
    super::print_long(&(terminal::wrapped(&describe(course, &bench, step, &verdict)) + "\n"))?;
    if verdict.is_pass() {
        let Pass { next, caveat } = bench.record_pass(course, step, &sources)?;
        super::print_long(&caveat.map(|it| terminal::wrapped(&it) + "\n").unwrap_or_default())?;
        super::print_long(&match next {
            Some(next) => format!("Next is {next}: {}\n", course.show(&next.readme())),
            None => format!("That was the last exercise of {}. Well done.\n", step.worksheet),
        })?;
    }
    Ok(verdict.is_pass())
}

/// The compiler's warnings, and the verdict.
pub fn examine(course: &Course, step: &Step, sources: &Sources) -> Result<(Vec<String>, Verdict)> {
    let examiner = examiner(step)?;
    Compiler::promptly(course, step, |compiler| {
        Ok(match compiler.compile(sources)? {
            Ok(program) => (program.warnings.clone(), examiner.examine(&program)?),
            Err(verdict) => (Vec::new(), verdict),
        })
    })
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

/// The compiler's warnings, to stand before a verdict.
pub fn warned(warnings: &[String]) -> String {
    let lines = warnings.iter().map(|it| format!("{} {it}\n", style("warning:").yellow().bold()));
    lines.chain(warnings.first().map(|_| "\n".into())).collect()
}

/// The verdict for the terminal. Its picture, if it has one, is written too.
pub fn describe(course: &Course, bench: &Workbench, step: &Step, verdict: &Verdict) -> String {
    let headline = match verdict {
        Verdict::Pass => style(format!("✓ {step}: {}", verdict.headline())).green(),
        _ => style(format!("✗ {step}: {}", verdict.headline())).red(),
    };
    let mut paragraphs = vec![headline.bold().to_string(), verdict.details()];
    match write_picture(bench, verdict) {
        Ok(path) => paragraphs.extend(path.map(|path| {
            format!("Yours, the expected one and their difference: {}", course.show(&path))
        })),
        Err(error) => paragraphs.push(format!("There is no picture of it: {error:#}")),
    }
    paragraphs.join("\n\n").trim_end().to_owned()
}

fn write_picture(bench: &Workbench, verdict: &Verdict) -> Result<Option<PathBuf>> {
    // One name for every check, so that an image viewer can stay open on it.
    let path = scratch::folder("")?.join(bench.package()).with_extension("png");
    let Some(fault) = verdict.worst_fault() else {
        files::remove(&path).ok();
        return Ok(None);
    };
    files::write_png(&path, &fault.picture()).map(|()| Some(path))
}
