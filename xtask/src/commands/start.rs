use anyhow::{Context, Result, ensure};

use crate::course::{Course, Step};
use crate::sources::Sources;
use crate::student::{Workbench, with_backup_named};

#[derive(clap::Args)]
pub struct Arguments {
    /// The step to write; a worksheet's name means its step 1
    step: String,
    /// Move the work that is there to a backup first
    #[arg(long)]
    fresh: bool,
}

pub fn run(course: &Course, Arguments { step, fresh }: Arguments) -> Result<()> {
    let step = match course.worksheet(&step) {
        Ok(worksheet) => worksheet.steps.get(1).context("that worksheet has no exercise yet")?,
        Err(_) => course.step(&step)?,
    };
    let bench = Workbench::new(course, &step.worksheet);
    ensure!(
        fresh || !bench.has_work()?,
        "{} already holds your work, and is left as it is.\n\
         To go on with it: cargo xtask watch {}\n\
         To move it to a backup and begin again: cargo xtask start {step} --fresh",
        course.show(&bench.folder),
        step.worksheet,
    );
    println!("{}\n", begin(course, &bench, step)?);
    println!("The lesson:     {}", course.show(&step.readme()));
    println!("To run it:      cargo run -p {}", bench.package());
    println!("To be checked:  cargo xtask watch");
    Ok(())
}

/// Puts the code that `step` begins from in the student's crate, and says what was done.
pub fn begin(course: &Course, bench: &Workbench, step: &Step) -> Result<String> {
    let starting_code = || {
        format!(
            "{step} is the starting code, and no exercise. To begin: cargo xtask start {}",
            step.worksheet
        )
    };
    let before = course.before(step).with_context(starting_code)?;
    let sources = Sources::at_start_of(course, step, before)
        .with_context(|| format!("{step} begins from {before}"))?;
    // A progress file that cannot be read stops us before anything has moved.
    bench.progress()?;
    let backup = bench.replace(&sources)?;
    let exercises = course.worksheet(&step.worksheet)?.exercises()?;
    let noted = bench.update(|progress| {
        (progress.current, progress.given) = (Some(step.name.clone()), Some(before.name.clone()));
        let given = exercises.iter().filter(|it| it.number < step.number).map(|it| &it.name);
        let unearned: Vec<_> = given.filter(|it| !progress.passed.contains(*it)).cloned().collect();
        progress.skipped.extend(unearned.clone());
        unearned.join(", ")
    });
    let unearned = match noted.map_err(|error| with_backup_named(error, &backup))? {
        none if none.is_empty() => none,
        steps => format!("\nSkipped, and so earning no mark: {steps}."),
    };
    let moved = backup.map(|backup| format!("Your earlier work is in {}.\n", course.show(&backup)));
    Ok(format!(
        "{}{} now holds {before}, ready for {step}.{unearned}",
        moved.unwrap_or_default(),
        course.show(&bench.folder)
    ))
}
