//! Builds and runs the driver in `cgal.cpp`.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, bail};
use visibility::{Plan, Point};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/cgal.cpp");

pub struct Cgal {
    driver: PathBuf,
}

pub struct Outcome {
    pub set_up: Duration,
    pub query: Duration,
    pub areas: Vec<f64>,
}

impl Cgal {
    /// The driver, if CGAL is installed. It is slow to compile, so it is kept beside this program.
    pub fn find() -> Result<Option<Self>> {
        let driver = env::current_exe()?.with_file_name("cgal-visibility");
        let modified = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
        if modified(driver.clone()) < modified(SOURCE.into()) {
            if harness::output(Command::new("c++").args(["-std=c++17", "-M", SOURCE])).is_err() {
                harness::report_missing("CGAL", "sudo apt install g++ libcgal-dev");
                return Ok(None);
            }
            eprintln!("Compiling the CGAL driver, this once...");
            let flags = ["-std=c++17", "-O3", "-DNDEBUG", SOURCE, "-lgmp", "-lmpfr", "-o"];
            harness::output(Command::new("c++").args(flags).arg(&driver))?;
        }
        Ok(Some(Self { driver }))
    }

    pub fn run(&self, plan: &Plan, viewers: &[Point], runs: usize) -> Result<Outcome> {
        let mut text = format!("{}\n", plan.links().len());
        for [from, to] in plan.walls() {
            writeln!(text, "{} {} {} {}", from.x, from.y, to.x, to.y)?;
        }
        writeln!(text, "{}", viewers.len())?;
        for Point { x, y } in viewers {
            writeln!(text, "{x} {y}")?;
        }
        let input = self.driver.with_extension("txt");
        fs::write(&input, text)?;

        let output = harness::output(Command::new(&self.driver).arg(input).arg(runs.to_string()))?;
        let numbers = output.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let [set_up, query, ref areas @ ..] = numbers[..] else { bail!("CGAL printed no times") };
        Ok(Outcome {
            set_up: Duration::from_secs_f64(set_up),
            query: Duration::from_secs_f64(query),
            areas: areas.to_vec(),
        })
    }
}
