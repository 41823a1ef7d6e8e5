//! What the benchmarks share: one way to time, to run a peer or a step, and to print a table.

mod program;
mod step;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use tabled::builder::Builder;
use tabled::settings::Style;

pub use program::{output, report_missing};
pub use step::{Step, Times};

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

/// The processor's time for one call, for work that is too long to escape interruption.
pub fn processor_time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = ProcessTime::now();
    let result = work();
    (start.elapsed(), result)
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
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
