//! What a student is told.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::time::Duration;

use probe::Probe;

use super::Fault;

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
    Wrong(Findings),
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// GL errors and the like.
    pub problems: BTreeSet<String>,
    /// Parameters that the probes set, and the program could not take.
    pub refused: BTreeSet<String>,
    /// The worst comes first.
    pub faults: Vec<(Probe, Fault)>,
    pub causes: Vec<Cause>,
    /// Whether the frames are still those of the step before.
    pub unchanged: bool,
    /// How many probes there were.
    pub probes: usize,
}

/// A known mistake that fits.
#[derive(Clone, Debug)]
pub struct Cause {
    pub message: String,
    /// Whether it gives this very picture, rather than a similar one.
    pub same_picture: bool,
}

impl Findings {
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty() && self.refused.is_empty() && self.faults.is_empty()
    }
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
            Self::Wrong(findings) if !findings.problems.is_empty() => "It makes a GL error.".into(),
            Self::Wrong(findings) if findings.faults.is_empty() => "It lacks a parameter.".into(),
            Self::Wrong(Findings { faults, probes, .. }) => {
                format!("It is wrong in {} of {probes} frames.", faults.len())
            }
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

impl Findings {
    fn paragraphs(&self) -> Vec<String> {
        let mut paragraphs: Vec<_> = self.problems.iter().cloned().collect();
        if let Some((probe, fault)) = self.faults.first() {
            paragraphs
                .push(format!("In the frame `{}` ({probe}):\n{}", probe.name, fault.description));
        }
        // A GL error is a known cause, and beside it a likeness is worth nothing.
        let guessing = self.problems.is_empty();
        if self.unchanged && guessing {
            paragraphs.push("These are still the frames of the step before.".into());
        }
        let lead = match self.causes.as_slice() {
            [] => None,
            [first, ..] if !guessing && (self.unchanged || !first.same_picture) => None,
            [first, ..] if self.unchanged => {
                first.same_picture.then_some("If you have begun, this would explain it:")
            }
            [only] if only.same_picture => Some("The likely cause:"),
            [first, ..] if first.same_picture => Some("Any of these gives such a picture:"),
            _ => Some("No known mistake gives just this picture. It is most like:"),
        };
        let bullets = self.causes.iter().map(|cause| format!("\n  • {}", cause.message.trim()));
        paragraphs.extend(lead.map(|lead| format!("{lead}{}", bullets.collect::<String>())));
        let undeclared = |why| format!("The check sets a parameter that the task names, and {why}");
        paragraphs.extend(self.refused.iter().map(undeclared));
        paragraphs
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n\n{}", self.headline(), self.details())
    }
}
