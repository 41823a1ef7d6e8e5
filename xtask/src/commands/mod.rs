//! One module a command.

mod autograder;
mod bench;
mod bless;
mod book;
mod check;
mod ci;
mod diff;
mod dist;
mod doctor;
mod grade;
mod handout;
mod hint;
mod list;
mod new;
mod remove;
mod start;
mod submit;
mod verify;
mod watch;

use std::process::ExitCode;

use anyhow::Result;

use crate::course::Course;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the worksheets and their steps, with your progress
    List,
    /// Show the Rust and GLSL that a step changes, or compare any two
    Diff(diff::Arguments),
    /// Try the toolchain and the GL driver, and say what to install
    Doctor,
    /// Fill your crate with the code that a step begins from
    Start(start::Arguments),
    /// Judge your crate against a step; exit code 0 is a pass, and 1 a fail
    Check(check::Arguments),
    /// Check on every save, with the task and your window beside you
    Watch(watch::Arguments),
    /// Give the next hint for the step that you are on
    Hint,
    /// Check a worksheet as the grader will, and write the zip file to hand in
    Submit(submit::Arguments),
    /// Add a step, at the end or between two, or begin a worksheet
    New(new::Arguments),
    /// Take a step or a worksheet out, and renumber what follows
    Remove(remove::Arguments),
    /// Write reference frames, pictures and the symptoms of known mistakes
    Bless(bless::Arguments),
    /// Prove that solutions pass, and that known mistakes fail and are named
    Verify(verify::Arguments),
    /// Build the course as a web site, with every step live
    Book(book::Arguments),
    /// Write the students' copy of the course, without the solutions
    Handout(handout::Arguments),
    /// Grade a course site's export, with feedback for each student
    Grade(grade::Arguments),
    /// Write an autograder to upload to Gradescope
    Autograder(autograder::Arguments),
    /// What that autograder runs
    #[command(hide = true)]
    Autograde(autograder::Sitting),
    /// Pack every step's program in one archive
    Dist,
    /// Time the libraries beside their peers
    Bench(bench::Arguments),
    /// Run all that CI checks
    Ci(ci::Arguments),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        let course = &Course::open()?;
        let done = |()| ExitCode::SUCCESS;
        let judged = |passed| if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        match self {
            Self::List => list::run(course).map(done),
            Self::Diff(arguments) => diff::run(course, arguments).map(done),
            Self::Doctor => doctor::run(course).map(judged),
            Self::Start(arguments) => start::run(course, arguments).map(done),
            Self::Check(arguments) => check::run(course, arguments).map(judged),
            Self::Watch(arguments) => watch::run(course, arguments).map(done),
            Self::Hint => hint::run(course).map(done),
            Self::Submit(arguments) => submit::run(course, arguments).map(done),
            Self::New(arguments) => new::run(course, arguments).map(done),
            Self::Bless(arguments) => bless::run(course, arguments).map(judged),
            Self::Verify(arguments) => verify::run(course, arguments).map(judged),
            Self::Book(arguments) => book::run(course, arguments).map(done),
            Self::Handout(arguments) => handout::run(course, arguments).map(done),
            Self::Grade(arguments) => grade::run(course, arguments).map(done),
            Self::Remove(arguments) => remove::run(course, arguments).map(done),
            Self::Autograder(arguments) => autograder::run(course, arguments).map(done),
            Self::Autograde(arguments) => autograder::sit(course, arguments).map(done),
            Self::Dist => dist::run(course).map(done),
            Self::Bench(arguments) => bench::run(course, arguments).map(done),
            Self::Ci(arguments) => ci::run(course, arguments).map(done),
        }
    }
}

/// Prints text that may be long. A reader such as `head` is free to stop early.
fn print_long(text: &str) -> Result<()> {
    use std::io::{ErrorKind, Write};
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
