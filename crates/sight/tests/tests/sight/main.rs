//! The sight steps, run as their users run them.

mod files;
mod pictures;

use std::io::Write;

use tempfile::NamedTempFile;

/// From (x, y) to (x, y), in a room of 100 by 100.
type Wall = [f64; 4];

fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::with_suffix(".svg").unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

fn drawing(walls: &[Wall]) -> NamedTempFile {
    let path: String = walls.iter().map(|[a, b, c, d]| format!("M{a} {b}L{c} {d}")).collect();
    file(&format!(r#"<svg viewBox="0 0 100 100"><path d="{path}"/></svg>"#))
}

/// Walls, a viewer, and the area that it sees, worked out on paper.
const CASES: &[(&[Wall], [f32; 2], f64)] = &[
    (&[], [50.0, 50.0], 10_000.0),
    (&[], [0.0, 0.0], 10_000.0),
    (&[[60.0, 40.0, 60.0, 60.0]], [50.0, 50.0], 7600.0),
    (&[[60.0, 40.0, 60.0, 60.0]; 2], [50.0, 50.0], 7600.0),
    (&[[60.0, 40.0, 60.0, 50.0], [60.0, 50.0, 60.0, 60.0]], [50.0, 50.0], 7600.0),
    (&[[60.0, 40.0, 60.0, 60.0], [55.0, 50.0, 55.0, 50.0]], [50.0, 50.0], 7600.0),
    (&[[60.0, 50.0, 80.0, 50.0]], [50.0, 50.0], 10_000.0),
    (&[[60.0, -50.0, 60.0, 150.0]], [50.0, 50.0], 6000.0),
    (&[[0.0, 0.0, 100.0, 100.0], [0.0, 100.0, 100.0, 0.0]], [50.0, 20.0], 2500.0),
    (&[[0.0, 50.0, 100.0, 50.0], [50.0, 50.0, 50.0, 100.0]], [25.0, 75.0], 2500.0),
    // On a wall, on a corner and outside the room: one side, and never both.
    (&[[50.0, 0.0, 50.0, 100.0]], [50.0, 30.0], 5000.0),
    (&[[0.0, 0.0, 100.0, 100.0], [0.0, 100.0, 100.0, 0.0]], [50.0, 50.0], 2500.0),
    (&[[60.0, 0.0, 60.0, 100.0]], [130.0, 30.0], 4000.0),
];
