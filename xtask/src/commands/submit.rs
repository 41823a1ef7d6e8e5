use std::path::PathBuf;

use anyhow::{Context, Result};
use console::style;

use crate::course::Course;
use crate::grading::{self, Evidence, Exam, Work};
use crate::student::Workbench;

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
    let work = Work::read(&zip, &worksheet.name).context("the grader would refuse this work")?;
    let marks = grading::mark(&work, &exams)?;
    for (exam, mark) in exams.iter().zip(&marks) {
        let sign = if mark.passed { style("✓").green() } else { style("✗").red() };
        println!("{sign} {:<22} {}", exam.step, mark.summary());
    }
    let failed =
        exams.iter().zip(&marks).filter(|(_, it)| !it.passed && it.evidence != Evidence::Skipped);
    if let Some((exam, mark)) = failed.min_by_key(|(_, mark)| mark.review.is_none()) {
        println!("\n{}\n{}", style(exam.step).bold(), mark.details);
    }
    println!("\nScore: {} of {}", marks.iter().filter(|mark| mark.passed).count(), marks.len());
    println!("Hand in: {}", course.show(&zip));
    Ok(())
}
