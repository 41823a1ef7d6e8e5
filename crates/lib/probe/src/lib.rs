//! What the checker asks a step to render, and what the step answers.
//!
//! `xtask` links no GL, and knows a step only as a process. This crate is all that the two share:
//! a [`Probe`] goes in through `--probes FILE`, and an [`Answer`] comes back in `--out DIR`. They also
//! read and write [`files`] alike, and give the same help with [`spelling`]. Both are optimised only
//! a little, to keep the first build short, so their loops over [`pixels`] and [`regions`] are here.

mod answer;
pub mod files;
pub mod images;
mod key;
pub mod pixels;
mod question;
pub mod regions;
mod size;
pub mod spelling;
pub mod text;

pub use answer::{Answer, Export, Report};
pub use key::Key;
pub use question::{Probe, Probes};
pub use size::Size;
