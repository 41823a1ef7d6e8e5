//! A class: from a course site's export to its gradebook.

mod copies;
mod export;
mod grader;
mod outputs;
mod report;
mod roster;
mod row;
mod sheet;
mod sites;
mod table;

use anyhow::{Result, ensure};

pub use copies::flag_copies;
pub use export::{Choice, Export};
pub use grader::Grader;
pub use outputs::{Outputs, is_same_file};
pub use report::Report;
pub use roster::Roster;
pub use row::{Marked, Row};
pub use table::Table;

use crate::course::{Course, Step, Worksheet};
use crate::grading::rounded;

/// Which of a worksheet's exercises were set.
#[derive(clap::Args)]
pub struct Range {
    /// The first step that was set; those before it were handed out [default: the first]
    #[arg(long, value_name = "STEP")]
    from: Option<String>,
    /// The last step that was set [default: the worksheet's last]
    #[arg(long, value_name = "STEP")]
    through: Option<String>,
}

pub struct Assignment<'a> {
    pub worksheet: &'a Worksheet,
    pub tasks: Vec<Task<'a>>,
}

/// An exercise that was set.
pub struct Task<'a> {
    pub step: &'a Step,
    pub title: String,
    pub points: f64,
    /// What its source must be read for.
    pub review: Option<String>,
}

impl<'a> Assignment<'a> {
    pub fn new(course: &'a Course, worksheet: &str, range: &Range) -> Result<Self> {
        let worksheet = course.worksheet(worksheet)?;
        let number = |name: &Option<String>, option, otherwise| {
            let Some(name) = name else { return Ok(otherwise) };
            let step = course.step(name)?;
            ensure!(
                step.worksheet == worksheet.name,
                "{option} must name a step of {}",
                worksheet.name
            );
            Ok(step.number)
        };
        let set =
            number(&range.from, "--from", 0)?..=number(&range.through, "--through", u32::MAX)?;
        let mut tasks = Vec::new();
        for step in worksheet.exercises()?.into_iter().filter(|step| set.contains(&step.number)) {
            let spec = step.spec()?;
            tasks.push(Task {
                step,
                title: step.title()?,
                points: spec.points,
                review: spec.review,
            });
        }
        ensure!(!tasks.is_empty(), "there is no exercise to grade");
        Ok(Self { worksheet, tasks })
    }

    pub fn first(&self) -> &'a Step {
        self.tasks[0].step
    }

    pub fn total(&self) -> f64 {
        rounded(self.tasks.iter().map(|task| task.points).sum())
    }
}
