//! The data that passes between a step and its judge.
//!
//! The checker links no GL, and knows a step only as a process: a [`Probe`] goes in through
//! `--probes FILE`, and an [`Answer`] comes back in `--out DIR`.

pub mod capture;

mod answer;
mod key;
mod question;
mod size;

pub use answer::{Answer, Export, Report};
pub use capture::Capture;
pub use key::Key;
pub use question::{Probe, Probes, StandIn};
pub use size::Size;
