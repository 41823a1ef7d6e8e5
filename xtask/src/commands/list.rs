use std::fmt::Write;

use anyhow::Result;
use console::style;

use crate::course::{Course, Judge};
use crate::student::Workbench;

pub fn run(course: &Course) -> Result<()> {
    let mut text = String::new();
    for worksheet in &course.worksheets {
        writeln!(text, "{}: {}", style(&worksheet.name).bold(), worksheet.title)?;
        let progress = Workbench::new(course, &worksheet.name).progress();
        if let Err(error) = &progress {
            writeln!(text, "{} {error:#}", style("warning:").yellow().bold())?;
        }
        let progress = progress.unwrap_or_default();
        for step in &worksheet.steps {
            let state = if progress.passed.contains(&step.name) {
                style("passed").green()
            } else if progress.current.as_ref() == Some(&step.name) {
                style("you are here").yellow()
            } else if progress.skipped.contains(&step.name) {
                style("skipped").dim()
            } else {
                match (step.number, step.spec()?.judge) {
                    (0, _) => style("starting code").dim(),
                    (_, Judge::None) => style("viewer").dim(),
                    _ => style(""),
                }
            };
            writeln!(text, "  {step:<22} {state:<14} {}", step.title()?)?;
        }
        writeln!(text)?;
    }
    text += "To see a step: cargo run -p STEP. To write it yourself: cargo xtask start STEP.\n";
    super::print_long(&text)
}
