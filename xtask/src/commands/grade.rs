use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use regex_lite::Regex;

use crate::class::{self, Assignment, Export, Grader, Outputs, Range, Report, Roster, Row, Table};
use crate::course::Course;
use crate::grading::zip_of;
use crate::program::Sandbox;

#[derive(clap::Args)]
pub struct Arguments {
    worksheet: String,
    /// A course site's export, unpacked or as its zip file; or a file or folder for each student
    #[arg(value_name = "DIR")]
    export: PathBuf,
    /// The table, in which you may type. The report and the feedback are written beside it
    #[arg(long, value_name = "FILE.csv", value_parser = |text: &str| files::named(text, "csv"))]
    out: PathBuf,
    #[command(flatten)]
    range: Range,
    /// The site's own gradebook file, to be filled in as FILE.upload.csv
    #[arg(long, value_name = "FILE.csv")]
    roster: Option<PathBuf>,
    /// The roster's column for these marks [default: its only one, or the worksheet's]
    #[arg(long, value_name = "NAME", requires = "roster")]
    column: Option<String>,
    /// The deadline, for Brightspace and Blackboard, which tell only when work came
    #[arg(long, value_name = "\"YYYY-MM-DD HH:MM\"", value_parser = deadline)]
    due: Option<String>,
    /// Run the students' code with all of your own rights
    #[arg(long)]
    no_sandbox: bool,
}

fn deadline(text: &str) -> Result<String> {
    let form = Regex::new(r"^\d{4}-(0\d|1[0-2])-[0-3]\d [0-2]\d:[0-5]\d$")?;
    ensure!(form.is_match(text), "write it as \"2027-01-31 23:59\"");
    Ok(format!("{text}:59"))
}

pub fn run(course: &Course, arguments: Arguments) -> Result<()> {
    let Arguments { out, export, roster: roster_file, .. } = &arguments;
    let assignment = Assignment::new(course, &arguments.worksheet, &arguments.range)?;
    let (worksheet, mut outputs) = (assignment.worksheet, Outputs::beside(out));
    for input in roster_file.iter().chain([export]) {
        ensure!(
            !outputs.includes(input),
            "{} would be written over; choose another --out",
            input.display()
        );
    }
    // Whatever is wrong with the instructor's own files is said before the long wait.
    Table::read(out, &assignment)?;
    let roster = roster_file
        .as_ref()
        .map(|it| Roster::read(it, arguments.column.as_deref(), &worksheet.name))
        .transpose()?;
    let is_ours = |path: &Path| {
        outputs.includes(path) || roster_file.iter().any(|it| class::is_same_file(it, path))
    };
    let Export { submissions, .. } = &Export::read(export, course, worksheet, is_ours)?;
    let sandbox = (!arguments.no_sandbox).then(|| sandbox(course, export)).transpose()?;
    let grader = Grader::new(course, &assignment, sandbox.as_ref(), outputs.store())?;

    let style = ProgressStyle::with_template("Grading {bar:32} {pos} of {len}, {eta} left")?;
    let bar = ProgressBar::new(submissions.len() as u64).with_style(style);
    bar.tick();
    let rows = submissions
        .par_iter()
        .with_max_len(1)
        .map(|it| grader.row(it.choose(course, worksheet)).inspect(|_| bar.inc(1)));
    let mut rows = rows.collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();

    for Row { label, .. } in &mut rows {
        label.late |=
            label.can_be_ordered() && arguments.due.as_ref().is_some_and(|due| label.time > *due);
    }
    roster.iter().try_for_each(|roster| roster.enrol(&mut rows))?;
    class::flag_copies(course, &assignment, &mut rows)?;
    // More may have been typed while we worked.
    let mut table = Table::read(out, &assignment)?;
    table.apply(&mut rows)?;
    if let Some(roster) = &roster {
        let upload = roster.filled(&assignment, &mut rows, &mut outputs.record.sent)?;
        outputs.write("upload.csv", &upload)?;
    }
    if !table.is_carried_over {
        outputs.spare("csv")?;
    }
    files::write(out, table.to_bytes(&assignment, &rows)?)?;

    let report = Report {
        assignment: &assignment,
        roster: roster.as_ref(),
        rows: &rows,
        store: &outputs.store(),
    };
    outputs.write("html", report.class_page().as_bytes())?;
    let feedback = report.feedback();
    for (name, page) in &feedback {
        outputs.write(&format!("feedback/{name}"), page.as_bytes())?;
    }
    outputs.write("feedback.zip", &zip_of(feedback)?)?;
    tell(&report, &table, &outputs);
    outputs.finish()
}

fn sandbox(course: &Course, export: &Path) -> Result<Sandbox> {
    Sandbox::new(&[&course.root, export]).map_err(|cause| {
        anyhow!(
            "submissions are other people's code, and there is no sandbox to run them in: {cause:#}\n\
             On Linux, install bubblewrap 0.8 or later (sudo apt install bubblewrap). Elsewhere, use \
             the container, the workflow or the autograder of docs/grading.md. Keep --no-sandbox \
             for a virtual machine that holds nothing of value."
        )
    })
}

fn tell(&Report { assignment, roster, rows, .. }: &Report, table: &Table, outputs: &Outputs) {
    let line = |text: String| println!("{}", text.replace(char::is_control, " "));
    for row in rows {
        match &row.marked {
            _ if row.is_absent => line(format!("Handed in nothing: {}", row.name())),
            Err(why) => line(format!("Not graded: {}: {why}", row.name())),
            Ok(_) if roster.is_some() && row.enrolment.is_none() => {
                line(format!("Not in the upload: {}", row.name()))
            }
            Ok(_) => {}
        }
    }
    for name in table.strays() {
        line(format!("No longer in the export, and kept in the table for what you typed: {name}"));
    }
    let count = |is_one: fn(&Row) -> bool| rows.iter().filter(|row| is_one(row)).count();
    let (graded, all) = (count(|row| row.marked.is_ok()), count(|row| !row.is_absent));
    let path = |ending| outputs.path(ending).display().to_string();
    println!("Graded {graded} of {all} submissions, out of {} points.", assignment.total());
    println!("The table, to type in:  {}", path("csv"));
    println!(
        "The report:             {} ({} to review)",
        path("html"),
        count(|row| !row.to_review().is_empty())
    );
    println!("The students' pages:    {}", path("feedback.zip"));
    if let Some(roster) = roster {
        let most = roster.most.unwrap_or(assignment.total());
        line(format!(
            "For the gradebook:      {} (in `{}`, out of {most})",
            path("upload.csv"),
            roster.heading()
        ));
    }
}
