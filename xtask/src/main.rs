use std::process::ExitCode;

use clap::Parser;
use console::style;
use xtask::commands::Command;

/// shadowlab's commands for students, instructors and maintainers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Exit code 1 is kept for work that fails its check.
const ERROR: u8 = 2;

fn main() -> ExitCode {
    Arguments::parse().command.run().unwrap_or_else(|error| {
        eprintln!("{} {error:#}", style("error:").for_stderr().red().bold());
        ExitCode::from(ERROR)
    })
}
