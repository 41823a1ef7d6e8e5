use anyhow::{Result, ensure};

use crate::course::Course;
use crate::{cargo, process};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of `bench` [default: all]
    name: Option<String>,
    /// Passed on to that benchmark
    #[arg(last = true, requires = "name")]
    rest: Vec<String>,
}

pub fn run(course: &Course, Arguments { name, rest }: Arguments) -> Result<()> {
    let folder = course.root.join("bench");
    ensure!(course.handout.is_none(), "a handout has no benchmarks");
    let programs = crate::course::subfolders(&folder)?
        .into_iter()
        .filter(|(_, it)| it.join("src/main.rs").exists());
    let names: Vec<_> = programs.map(|(name, _)| name).collect();
    if let Some(name) = &name {
        ensure!(
            names.contains(name),
            "there is no benchmark `{name}`; there are {}",
            names.join(", ")
        );
    }
    for name in name.map_or(names, |name| vec![name]) {
        let mut cargo = cargo::command(course);
        cargo.args([
            "run",
            "--release",
            "--manifest-path",
            "bench/Cargo.toml",
            "--package",
            &format!("bench-{name}"),
            "--",
        ]);
        process::require(cargo.args(&rest))?;
    }
    Ok(())
}
