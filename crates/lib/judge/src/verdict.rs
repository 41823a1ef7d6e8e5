//! What a student is told.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::{Fault, Findings};

#[derive(Clone, Debug)]
pub enum Verdict {
    Pass,
    /// With the compiler's errors.
    DoesNotCompile(String),
    /// It gave up with a message, as for a broken shader.
    Stopped(String),
    Panicked(String),
    Crashed(String),
    Hung(Duration),
    /// It took more of the machine than it may, and this says what.
    OverLimit(String),
    /// It drew, and something is amiss.
    Wrong(Box<Findings>),
}

impl Verdict {
    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Pass)
    }

    pub fn worst_fault(&self) -> Option<&Fault> {
        match self {
            Self::Wrong(findings) => findings.faults.first().map(|(_, fault)| fault),
            _ => None,
        }
    }

    /// The verdict in one line.
    pub fn headline(&self) -> String {
        match self {
            Self::Pass => "It passes.".into(),
            Self::DoesNotCompile(_) => "It does not compile.".into(),
            Self::Stopped(_) => "It stopped with an error.".into(),
            Self::Panicked(_) => "It panicked.".into(),
            Self::Crashed(_) => "It crashed.".into(),
            Self::OverLimit(what) => format!("It was stopped: {what}."),
            Self::Hung(patience) => {
                format!("It hangs: it was still running after {} seconds.", patience.as_secs())
            }
            Self::Wrong(findings) => findings.headline(),
        }
    }

    /// The rest of it, in paragraphs.
    pub fn details(&self) -> String {
        match self {
            Self::Pass | Self::OverLimit(_) => String::new(),
            Self::Hung(_) => {
                "Look for a loop whose condition never changes, or a step that never advances."
                    .into()
            }
            Self::DoesNotCompile(text)
            | Self::Stopped(text)
            | Self::Panicked(text)
            | Self::Crashed(text) => {
                let advice_to_ignore =
                    |line: &&str| line.starts_with("note: run with `RUST_BACKTRACE");
                text.trim()
                    .lines()
                    .filter(|line| !advice_to_ignore(line))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Self::Wrong(findings) => findings.paragraphs().join("\n\n"),
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n\n{}", self.headline(), self.details())
    }
}
