//! shadowlab's commands. This crate links no GL: it knows a step as a folder, and as a process.

pub mod commands;
pub mod course;
pub mod examiner;
pub mod program;
pub mod sources;
pub mod testing;

mod cargo;
mod changes;
mod class;
mod grading;
mod handout;
mod mistakes;
mod process;
mod scratch;
mod student;
mod terminal;
mod trial;

/// The course's version, without the digest that a handout adds to it.
const VERSION: [&str; 3] = [
    env!("CARGO_PKG_VERSION_MAJOR"),
    env!("CARGO_PKG_VERSION_MINOR"),
    env!("CARGO_PKG_VERSION_PATCH"),
];
