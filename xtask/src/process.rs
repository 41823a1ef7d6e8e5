//! Running a program that may never end, never stop printing, or take all the memory there is.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use files::MEGABYTE;

/// How much of each end of what is printed is kept: a compiler's first error is at one, and a
/// panic is at the other.
const KEPT: usize = 6_000;
/// How often a program is looked at.
const GLANCE: Duration = Duration::from_millis(20);
/// For a program and all that it starts, together.
pub const MOST_MEMORY: u64 = 2048 * MEGABYTE;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Time in which we ourselves are suspended does not count.
    pub time: Duration,
    /// Processes and threads.
    pub tasks: u64,
    /// With a size, standard output is data, of which so much is kept. Without, it is printing.
    pub output: Option<u64>,
}

pub struct Outcome {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// Both ends of it, in the order in which a terminal would have shown it.
    pub printed: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    OutOfTasks,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

pub fn run(mut command: Command, limits: Limits) -> Result<Outcome> {
    let (printing, printer) = io::pipe()?;
    let stdout = if limits.output.is_some() { Stdio::piped() } else { printer.try_clone()?.into() };
    command.stdin(Stdio::null()).stdout(stdout).stderr(printer);
    let mut child = files::patiently(|| command.spawn())
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    // It holds the pipe open.
    drop(command);

    let stdout = child.stdout.take().zip(limits.output);
    let (sender, streams) = mpsc::channel();
    std::thread::spawn(move || {
        let output = std::thread::spawn(|| stdout.map_or(Ok(Vec::new()), first_bytes));
        sender.send((output.join().expect("reading never panics"), both_ends(printing))).ok();
    });

    let (mut read, mut waited) = (None, Duration::ZERO);
    let ending = loop {
        let start = Instant::now();
        // The pipes close as the program ends, so there is seldom more than a moment to wait after.
        match streams.recv_timeout(GLANCE) {
            Ok(both) => read = Some(both),
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(GLANCE / 40),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(status) = child.try_wait()? {
            break Ending::Exited(status);
        }
        let Usage { memory, tasks } = Usage::of(child.id(), limits.tasks);
        waited += start.elapsed().min(5 * GLANCE);
        match (memory > MOST_MEMORY, tasks > limits.tasks, waited > limits.time) {
            (true, ..) => break Ending::OutOfMemory,
            (_, true, _) => break Ending::OutOfTasks,
            (.., true) => break Ending::OutOfTime,
            _ => {}
        }
    };
    child.kill()?;
    child.wait()?;
    // A process that it left running may keep the pipes open for ever.
    let read = read.or_else(|| (0..100).find_map(|_| streams.recv_timeout(GLANCE).ok()));
    let (output, printed) = read.unwrap_or((Ok(Vec::new()), Ok(String::new())));
    Ok(Outcome { ending, output: output?, printed: printed? })
}

/// What a process and its descendants hold. Linux's own limits are for each process alone, or do
/// not hold for root. Other systems have no `/proc`, and there it is nothing.
#[derive(Default)]
struct Usage {
    memory: u64,
    tasks: u64,
}

impl Usage {
    fn of(process: u32, most_tasks: u64) -> Self {
        let read = |path| std::fs::read_to_string(path).unwrap_or_default();
        let (mut usage, mut unseen) = (Self::default(), vec![process.to_string()]);
        while let Some(process) = unseen.pop().filter(|_| usage.tasks <= most_tasks) {
            let folder = std::path::Path::new("/proc").join(process);
            for line in read(folder.join("status")).lines() {
                if let Some(("RssAnon" | "RssShmem" | "VmSwap", size)) = line.split_once(':') {
                    usage.memory += 1024 * size.trim_end_matches("kB").trim().parse().unwrap_or(0);
                }
            }
            for thread in folder.join("task").read_dir().into_iter().flatten().flatten() {
                usage.tasks += 1;
                let children = read(thread.path().join("children"));
                unseen.extend(children.split_whitespace().map(String::from));
            }
        }
        usage
    }
}

fn first_bytes((mut stream, most): (impl Read, u64)) -> io::Result<Vec<u8>> {
    let mut kept = Vec::new();
    stream.by_ref().take(most).read_to_end(&mut kept)?;
    io::copy(&mut stream, &mut io::sink()).map(|_| kept)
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
    output(command.stdin(Stdio::inherit()).stdout(Stdio::inherit()).stderr(Stdio::inherit()))
        .map(drop)
}

/// What a command of our own prints. If it fails, the error has its complaints.
pub fn output(command: &mut Command) -> Result<String> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let output = command.output().with_context(|| format!("cannot run `{line}`"))?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    anyhow::ensure!(output.status.success(), "`{line}` failed\n{}", complaints.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Outcome {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        run(command, Limits { time: Duration::from_secs(2), tasks: 100, output: None }).unwrap()
    }

    #[test]
    fn time_in_which_we_are_suspended_is_no_hang() {
        let outcome = shell("sleep 0.1; kill -STOP $PPID; sleep 3; kill -CONT $PPID; sleep 0.1");
        assert!(outcome.ending.is_success(), "{:?}", outcome.ending);
    }

    #[test]
    fn both_ends_of_both_streams_are_kept_of_a_program_that_never_stops() {
        let Outcome { ending, printed, .. } = shell("echo a; echo b >&2; echo c; exec yes");
        assert_eq!(ending, Ending::OutOfTime);
        assert!(printed.starts_with("a\nb\nc\ny\n") && printed.len() < 3 * KEPT);
    }
}
