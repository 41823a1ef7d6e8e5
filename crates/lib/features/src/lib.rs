//! There is no code here. Cargo gives a dependency only the features that the package in hand asks
//! for, so a step with one feature more than another would rebuild everything above it: winit,
//! egui, nalgebra and `glkit`. Every step and `xtask` depend on this crate, through `files`, and it
//! asks for all of them. A test in `xtask` says when the list needs another line.
