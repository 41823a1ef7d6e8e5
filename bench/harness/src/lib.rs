//! What the benchmarks share: one way to time, to run a peer, and to print a table.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tabled::builder::Builder;
use tabled::settings::Style;

/// The quickest of `runs` calls. Other programs can only slow a run down, so the quickest is the
/// truest. The peers' drivers time themselves in the same way.
pub fn quickest<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..runs).map(time).min().expect("at least one run")
}

/// Runs a peer's driver, or its compiler, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Says that a peer is left out of this run, and how to get it.
pub fn report_missing(peer: &str, install: &str) {
    println!("{peer} is not installed, so it is left out. To get it: {install}\n");
}

/// How many times as fast as the peer we are.
pub fn ratio(peer: Duration, ours: Duration) -> String {
    format!("{:.1}×", peer.div_duration_f64(ours))
}

/// Prints a Markdown table under a title.
pub fn print_table(title: &str, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let mut table = Builder::from_iter(rows);
    table.insert_record(0, header.iter().copied());
    println!("{title}\n\n{}\n", table.build().with(Style::markdown()));
}
