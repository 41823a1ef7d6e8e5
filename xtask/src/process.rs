//! Running a program that may never end, or never stop printing.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// How much of each end of standard error is kept: a compiler's first error is at one, and a panic
/// is at the other.
const KEPT: usize = 6_000;

pub enum Ending {
    Exited { status: ExitStatus, output: Vec<u8>, complaints: String },
    OutOfTime,
}

/// Runs a command for at most `patience`, and keeps the first `most_output` bytes that it prints.
pub fn run(command: &mut Command, patience: Duration, most_output: u64) -> Result<Ending> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let deadline = Instant::now() + patience;
    let left = || deadline.saturating_duration_since(Instant::now());

    let mut stdout = child.stdout.take().context("no pipe")?;
    let output = in_background(move || {
        let mut kept = Vec::new();
        stdout.by_ref().take(most_output).read_to_end(&mut kept)?;
        io::copy(&mut stdout, &mut io::sink()).map(|_| kept)
    });
    let stderr = child.stderr.take().context("no pipe")?;
    let complaints = in_background(move || both_ends(stderr));

    // The pipes close as the program ends, so there is seldom more than a moment to wait after.
    if let (Ok(output), Ok(complaints)) =
        (output.recv_timeout(left()), complaints.recv_timeout(left()))
    {
        while !left().is_zero() {
            if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited { status, output: output?, complaints: complaints? });
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    child.kill()?;
    child.wait()?;
    Ok(Ending::OutOfTime)
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> mpsc::Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()).ok());
    receiver
}

fn both_ends(mut stream: impl Read) -> io::Result<String> {
    let (mut head, mut tail, mut cut) = (Vec::new(), VecDeque::new(), false);
    stream.by_ref().take(KEPT as u64).read_to_end(&mut head)?;
    while io::copy(&mut stream.by_ref().take(KEPT as u64), &mut tail)? > 0 {
        cut |= tail.len() > KEPT;
        tail.drain(..tail.len().saturating_sub(KEPT));
    }
    head.extend(if cut { "\n[…]\n" } else { "" }.bytes().chain(tail));
    Ok(String::from_utf8_lossy(&head).trim_end().to_owned())
}

/// Runs a command in plain view, and fails if it does.
pub fn require(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let status = command.status().with_context(|| format!("cannot run `{line}`"))?;
    anyhow::ensure!(status.success(), "`{line}` failed");
    Ok(())
}
