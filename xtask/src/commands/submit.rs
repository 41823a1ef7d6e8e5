use std::path::PathBuf;

use anyhow::{Context, Result};
use console::style;

use crate::course::Course;
use crate::grading::{self, Exam, Work};
use crate::student::Workbench;
use crate::terminal::sign;

#[derive(clap::Args)]
pub struct Arguments {
    worksheet: String,
    /// [default: my-WORKSHEET.zip]
    #[arg(long, value_name = "FILE.zip", value_parser = |text: &str| files::named(text, "zip"))]
    out: Option<PathBuf>,
}

pub fn run(course: &Course, Arguments { worksheet, out }: Arguments) -> Result<()> {
    let worksheet = course.worksheet(&worksheet)?;
    let bench = Workbench::new(course, &worksheet.name);
    bench.require_work()?;
    let zip = out.unwrap_or(course.root.join(bench.package()).with_extension("zip"));
    Work::of_bench(&bench)?.write_zip(&zip, &bench.package())?;

    // What is judged is what the grader will receive.
    let exams = Exam::all(course, worksheet)?;
    let work = Work::read(&zip, course, worksheet).context("the grader would refuse this work")?;
    let marks = grading::mark(&work, &exams)?;
    for (exam, mark) in exams.iter().zip(&marks) {
        println!("{} {:<22} {}", sign(mark.passed), exam.step, mark.summary());
    }
    if let Some(mark) = grading::stumble(&marks) {
        println!("\n{}\n{}", style(&mark.step).bold(), mark.details);
    }
    let (mut score, mut total) = (0.0, 0.0);
    for (exam, mark) in exams.iter().zip(&marks) {
        let points = exam.step.spec()?.points;
        (score, total) = (score + if mark.passed { points } else { 0.0 }, total + points);
    }
    println!("\nScore: {} of {}", grading::rounded(score), grading::rounded(total));
    println!("Hand in: {}", course.show(&zip));
    Ok(())
}
