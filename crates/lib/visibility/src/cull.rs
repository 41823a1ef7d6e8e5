//! Throwing away walls that are certainly hidden, with no set-up.
//!
//! This is a depth buffer wrapped round the viewer. It only ever errs by keeping a wall, so it
//! changes how long the exact answer takes and never what it is.

use std::ops::Range;

use floorplan::{Point, Wall};

/// Keeps the walls that may be in view. `slack` is how far any of them may yet move by rounding.
pub fn drop_hidden(walls: &mut Vec<Wall>, viewer: Point, slack: f64) {
    let sectors = (4 * walls.len()).next_power_of_two().min(4096);
    let spans: Vec<_> = walls.iter().map(|&wall| Span::of(wall, viewer, slack, sectors)).collect();

    // In each sector, nothing is in view beyond a wall that covers all of it.
    let mut horizon = vec![f64::INFINITY; sectors];
    for span in spans.iter().flatten() {
        for part in unwrap(span.covered.clone(), sectors) {
            for depth in &mut horizon[part] {
                *depth = if span.far < *depth { span.far } else { *depth };
            }
        }
    }
    let mut in_view = spans.iter().map(|span| {
        span.as_ref().is_none_or(|span| {
            let parts = unwrap(span.touched.clone(), sectors);
            parts.into_iter().any(|part| horizon[part].iter().any(|&depth| span.near <= depth))
        })
    });
    walls.retain(|_| in_view.next() == Some(true));
}

/// The sectors and distances that a wall takes up. Sector numbers may run on into later turns.
struct Span {
    touched: Range<usize>,
    covered: Range<usize>,
    near: f64,
    far: f64,
}

impl Span {
    /// Gives nothing for a wall so close to the viewer that its direction is in doubt.
    fn of(wall: Wall, viewer: Point, slack: f64, sectors: usize) -> Option<Self> {
        let near = viewer.distance_to(wall) - slack;
        if near < 4096.0 * slack {
            return None;
        }
        let [a, b] = wall.map(|end| end - viewer);
        // A wall takes up less than half a turn, which tells its right end from its left.
        let (a_turn, b_turn) = (turn(a), turn(b));
        let (low, high) = (a_turn.min(b_turn), a_turn.max(b_turn));
        let (start, end) = if high - low < 0.5 { (low, high) } else { (high, low + 1.0) };

        let doubt = slack / near;
        let sector = |turn: f64| ((turn + 1.0) * sectors as f64) as u32 as usize;
        Some(Self {
            touched: sector(start - doubt)..sector(end + doubt) + 1,
            covered: sector(start + doubt) + 1..sector(end - doubt),
            near,
            far: a.dot(a).max(b.dot(b)).sqrt() + slack,
        })
    }
}

/// A cheap stand-in for the angle: it grows from 0 to 1 over a turn, by exactly ½ over any half.
fn turn(direction: Point) -> f64 {
    let x = direction.x / (direction.x.abs() + direction.y.abs());
    0.5 - (0.25 + 0.25 * x).copysign(direction.y)
}

/// A range of sectors, as the part before the turn starts again and the part after.
fn unwrap(range: Range<usize>, sectors: usize) -> [Range<usize>; 2] {
    let start = range.start & (sectors - 1);
    let end = start + range.len();
    [start..end.min(sectors), 0..end.saturating_sub(sectors)]
}
