use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::course::{Course, Record, Step, Worksheet};
use crate::handout::{COMMON, Handout};

#[derive(clap::Args)]
pub struct Arguments {
    /// A new or empty folder, or an earlier handout to update
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Release a worksheet's solutions up to this step; repeat it for each worksheet
    #[arg(long, value_name = "STEP")]
    through: Vec<String>,
    /// Hand out only these worksheets, such as planar,map
    #[arg(long, value_name = "WORKSHEETS", value_delimiter = ',')]
    only: Vec<String>,
}

pub fn run(course: &Course, Arguments { folder, through, only }: Arguments) -> Result<()> {
    let limits = through.iter().map(|name| course.step(name)).collect::<Result<Vec<_>>>()?;
    let is_released = |step: &Step| {
        step.number == 0
            || limits.iter().any(|it| it.worksheet == step.worksheet && it.number >= step.number)
    };
    let earlier = earlier_record(course, &folder)?;
    only.iter().try_for_each(|name| course.worksheet(name).map(drop))?;
    // A worksheet that a student has begun in that folder is never taken from them.
    let is_wanted = |Worksheet { name, .. }: &&Worksheet| {
        only.is_empty()
            || only.contains(name)
            || folder.join("crates/mine").join(name).join("src").exists()
    };
    let worksheets: Vec<_> = course.worksheets.iter().filter(is_wanted).collect();
    for step in &limits {
        ensure!(
            worksheets.iter().any(|it| it.name == step.worksheet),
            "--through names {step}, which --only leaves out"
        );
    }

    let handout = Handout::gather(course, &worksheets, is_released)?;
    handout.write(&folder, earlier)?;
    cargo::update_lock(course, &folder)?;

    for stray in &handout.strays {
        println!("Left out, as nothing in the course names it: {stray}");
    }
    let released = course.steps().filter(|step| step.number > 0 && is_released(step));
    let released = Vec::from_iter(released.map(|step| &*step.name)).join(", ");
    let names = Vec::from_iter(worksheets.iter().map(|it| &*it.name)).join(", ");
    println!("Wrote the handout of {names} in {}", folder.display());
    println!("Solutions in it: {}", if released.is_empty() { "none" } else { &released });
    Ok(())
}

fn earlier_record(course: &Course, folder: &Path) -> Result<Record> {
    let existing = std::path::absolute(folder)?.ancestors().find_map(|it| it.canonicalize().ok());
    let (existing, root) =
        (existing.context("that folder cannot be reached")?, course.root.canonicalize()?);
    let in_the_way = COMMON
        .iter()
        .chain(&["crates", "shaders"])
        .any(|part| existing.starts_with(root.join(part)));
    let is_course = folder.exists() && existing == root;
    ensure!(
        !in_the_way && !is_course,
        "{} is part of the course itself; name a folder outside it",
        folder.display()
    );

    let record = Record::of(folder)?;
    let is_free =
        !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        record.is_some() || is_free,
        "{} is neither empty nor a handout, and is left as it is",
        folder.display()
    );
    Ok(record.unwrap_or_default())
}
