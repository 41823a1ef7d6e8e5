//! Segments in the order in which a moving line meets them. Only those that the line touches at
//! the same time can touch each other.

use crate::Point;
use crate::pixel::{Pixel, Segment};

/// How many segments are asked which way they run.
const SAMPLE: usize = 8;

pub struct Sweep {
    /// The unit vector along which the line moves.
    heading: Point,
    pub spans: Vec<Span>,
}

/// How far the line has moved when it first touches a segment's pixels, and when it last does.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: f64,
    pub end: f64,
    pub index: u32,
}

impl Sweep {
    /// From left to right, which is the order that `segments` are in already.
    pub fn rightwards(segments: &[Segment], chosen: &[u32]) -> Self {
        Self::unsorted(Point::new(1.0, 0.0), segments, chosen)
    }

    /// Across the way that most segments run. In hatching, the line then meets them one by one.
    pub fn across(segments: &[Segment], chosen: &[u32]) -> Self {
        let sample: Vec<u32> =
            chosen.iter().copied().step_by(chosen.len().div_ceil(SAMPLE)).collect();
        let headings = sample.iter().map(|&index| {
            let Segment { from, to } = segments[index as usize];
            let along = point(to) - point(from);
            Point::new(-along.y, along.x) * along.length().recip()
        });
        let width = |&heading: &Point| {
            let spans = Self::unsorted(heading, segments, &sample).spans;
            spans.iter().map(|span| span.end - span.start).sum::<f64>()
        };
        let heading = headings.min_by(|a, b| width(a).total_cmp(&width(b))).unwrap_or_default();
        let mut sweep = Self::unsorted(heading, segments, chosen);
        sweep.spans.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
        sweep
    }

    fn unsorted(heading: Point, segments: &[Segment], chosen: &[u32]) -> Self {
        let span = |&index: &u32| {
            let Segment { from, to } = segments[index as usize];
            let (a, b) = (heading.dot(point(from)), heading.dot(point(to)));
            // A pixel's corner is less than 1 from its centre, with room to spare for rounding.
            Span { start: a.min(b) - 1.0, end: a.max(b) + 1.0, index }
        };
        Self { heading, spans: chosen.iter().map(span).collect() }
    }

    /// How far the line has moved when it reaches a pixel's centre.
    pub fn reaches(&self, pixel: Pixel) -> f64 {
        self.heading.dot(point(pixel))
    }

    /// The spans that start during the `n`th.
    pub fn overlapping(&self, n: usize) -> &[Span] {
        let later = &self.spans[n + 1..];
        &later[..later.partition_point(|other| other.start <= self.spans[n].end)]
    }

    /// How many pairs of spans overlap.
    pub fn pairs(&self) -> u64 {
        (0..self.spans.len()).map(|n| self.overlapping(n).len() as u64).sum()
    }
}

fn point(pixel: Pixel) -> Point {
    Point::new(pixel.x as f64, pixel.y as f64)
}
