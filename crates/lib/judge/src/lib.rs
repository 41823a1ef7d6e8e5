//! From a step's answers to a verdict in words. It judges what a program draws, and never its
//! source. There is no GL here, no file and no process, so it runs in a web page too.

mod compare;
mod criterion;
mod likeness;
mod picture;
mod regions;
mod symptom;
mod verdict;
mod words;

pub use compare::{Fault, compare};
pub use criterion::Judge;
pub use likeness::distance;
pub use picture::side_by_side;
pub use symptom::Symptom;
pub use verdict::{Cause, Findings, Verdict};
