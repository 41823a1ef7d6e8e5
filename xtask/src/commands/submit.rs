use std::path::PathBuf;

use anyhow::Result;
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
    Work::read(&bench.folder, &worksheet.name)?.write_zip(&zip, &bench.package())?;

    // What is judged is what the grader will receive.
    let exams = Exam::all(course, worksheet, None)?;
    let marks = grading::mark(&Work::read(&zip, &worksheet.name)?, &exams)?;
    for (exam, mark) in exams.iter().zip(&marks) {
        let sign = if mark.passed { style("✓").green() } else { style("✗").red() };
        let kept = if mark.evidence == Evidence::KeptCopy {
            " This is the copy kept from when it passed."
        } else {
            ""
        };
        println!("{sign} {:<22} {}{kept}", exam.step, mark.headline);
    }
    if let Some((exam, mark)) = exams.iter().zip(&marks).find(|(_, mark)| !mark.passed) {
        println!("\n{}\n{}", style(exam.step).bold(), mark.details);
    }
    println!("\nScore: {} of {}", marks.iter().filter(|mark| mark.passed).count(), marks.len());
    println!("The grader also tries other times and sizes. Hand in: {}", course.show(&zip));
    Ok(())
}
