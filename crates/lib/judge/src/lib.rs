//! From a step's answers to a verdict in words. It judges what a program draws, and never its
//! source. There is no GL here, no file and no process, so it runs in a web page too.

mod compare;
mod criterion;
mod diagnosis;
mod exam;
mod findings;
mod known;
mod likeness;
mod picture;
mod regions;
mod verdict;
mod words;

pub use compare::{Fault, compare};
pub use criterion::Judge;
pub use diagnosis::{Finding, Stage};
pub use exam::Exam;
pub use findings::Findings;
pub use known::{Known, Signature, Symptom};
pub use likeness::distance;
pub use picture::side_by_side;
pub use verdict::Verdict;
