//! shadowlab's commands. This crate links no GL: it knows a step as a folder, and as a process.

pub mod commands;
pub mod course;
pub mod examiner;
pub mod testing;

mod asking;
mod cargo;
mod changes;
mod compiler;
mod grading;
mod mistakes;
mod process;
mod sources;
mod student;
mod terminal;
