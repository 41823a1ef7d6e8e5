//! An autograder for Gradescope: the zip file, and the command that its script runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use crate::class::{Assignment, Choice, Grader, Range, Row, Task};
use crate::course::Course;
use crate::grading::{Work, zip_of};
use crate::handout::Handout;
use crate::program::Sandbox;
use crate::{scratch, sources};

#[derive(clap::Args)]
pub struct Arguments {
    worksheet: String,
    #[arg(long, value_name = "FILE.zip", value_parser = |text: &str| files::named(text, "zip"))]
    out: PathBuf,
    #[command(flatten)]
    range: Range,
}

#[derive(clap::Args)]
pub struct Sitting {
    worksheet: String,
    submission: PathBuf,
    results: PathBuf,
    #[command(flatten)]
    range: Range,
}

pub fn run(course: &Course, Arguments { worksheet, out, range }: Arguments) -> Result<()> {
    let assignment = Assignment::new(course, &worksheet, &range)?;
    let handout = Handout::gather(course, &[assignment.worksheet], |_| true)?;
    let mut contents = Vec::from_iter(
        handout.into_files()?.map(|(name, bytes)| (format!("course/{name}"), bytes)),
    );

    let last = assignment.tasks[assignment.tasks.len() - 1].step;
    let line = format!("{worksheet} --from {} --through {last}", assignment.first());
    let manifest: toml::Table = files::read_toml(&course.root.join("Cargo.toml"))?;
    let rust = manifest["workspace"]["package"].get("rust-version").and_then(|it| it.as_str());
    for name in ["packages.sh", "setup.sh", "run_autograder"] {
        let script = sources::read_text(&course.root.join("grading").join(name))?;
        let script =
            script.replace("{assignment}", &line).replace("{rust}", rust.unwrap_or("stable"));
        contents.push((name.into(), script.into()));
    }
    files::write(&out, zip_of(contents)?)?;
    println!("Wrote {}. It holds the solutions, so give it only to Gradescope.", out.display());
    println!(
        "Set the assignment there to be out of {}, and its container to 2 GB or more.",
        assignment.total()
    );
    Ok(())
}

/// Grades one submission, and writes the results as Gradescope reads them.
pub fn sit(
    course: &Course,
    Sitting { worksheet, submission, results, range }: Sitting,
) -> Result<()> {
    let assignment = Assignment::new(course, &worksheet, &range)?;
    let mut secrets = vec![course.root.clone(), submission.clone(), results.with_file_name("")];
    for step in &assignment.worksheet.steps {
        secrets.extend(sources::origins(course, &step.folder)?.into_values());
    }
    let secrets: Vec<&Path> = secrets.iter().map(|it| &**it).collect();
    let sandbox = Sandbox::new(&secrets[..3]).or_else(|_| Sandbox::of_strangers(&secrets));
    let (sandbox, store) = (sandbox.context("there is no sandbox here")?, scratch::temporary()?);

    let work = Work::read(&submission, course, assignment.worksheet);
    let grader = Grader::new(course, &assignment, Some(&sandbox), store.path().into())?;
    let row = grader.row(Choice { label: Default::default(), work, note: None })?;
    files::write(&results, serde_json::to_vec_pretty(&report(&assignment, &row))?)
}

fn report(assignment: &Assignment, row: &Row) -> serde_json::Value {
    let stumble = row.stumble(assignment).map(|mark| &mark.step);
    let test = |task: &Task| {
        let mark = row.mark(task)?;
        let details = if stumble == Some(&mark.step) { &mark.details } else { "" };
        Some(json!({
            "name": format!("{}: {}", task.step, task.title),
            "score": row.points(task),
            "max_score": task.points,
            "output": format!("{}\n\n{details}", mark.summary()).trim_end(),
        }))
    };
    // Gradescope has no blank score, but the student sees the cause at once and can hand in again.
    let advice = format!(
        "\nHand in the file that `cargo xtask submit {}` writes.",
        assignment.worksheet.name
    );
    json!({
        "score": row.score(assignment).unwrap_or(0.0),
        "output": row.why_ungraded().map_or(row.flags.join("\n"), |why| why + &advice),
        "tests": Vec::from_iter(assignment.tasks.iter().filter_map(test)),
    })
}
