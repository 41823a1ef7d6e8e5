//! Naming a mistake by how it looks.
//!
//! A symptom is a thumbnail of where, and which way, a program's answers are wrong over all the
//! probes. `bless` stores one for each known mistake, in a few hundred bytes, so a student's check
//! compiles no mistake: it looks for the stored symptoms that are most like the student's own.

use image::{Rgba, RgbaImage};

use super::{Cause, Fault};

/// Cells across and down each probe.
const SIDE: u32 = 24;
/// The level that stands for "not wrong".
const NEUTRAL: f32 = 128.0;
/// A known mistake is worth naming from this likeness, if it is about as like as the best.
const WORTH_NAMING: f32 = 0.6;
const ABOUT_AS_LIKE: f32 = 0.06;
/// From this likeness it is the same picture.
const SAME: f32 = 0.95;
/// What a match in one probe is worth: never as much as the same picture.
const ONE_PROBE: f32 = 0.94;
const MOST_CAUSES: usize = 3;

/// The probes' thumbnails, one under another.
#[derive(PartialEq)]
pub struct Symptom(pub RgbaImage);

impl Symptom {
    pub fn of(faults: &[Option<Fault>]) -> Self {
        let mut cells = vec![[0.0_f32; 4]; faults.len() * (SIDE * SIDE) as usize];
        for (fault, cells) in faults.iter().zip(cells.chunks_mut((SIDE * SIDE) as usize)) {
            let Some(Fault { yours, expected, wrong, .. }) = fault else { continue };
            let (width, height) = expected.dimensions();
            let weight = (SIDE * SIDE) as f32 / (width * height) as f32 / 255.0;
            for &(x, y) in wrong {
                let cell = &mut cells[(y * SIDE / height * SIDE + x * SIDE / width) as usize];
                for (channel, error) in cell.iter_mut().enumerate() {
                    *error += weight
                        * (f32::from(yours[(x, y)][channel])
                            - f32::from(expected[(x, y)][channel]));
                }
            }
        }
        // The square root lets a small fault count for something beside a large one.
        let level =
            |error: f32| (NEUTRAL + 127.0 * error.abs().sqrt().copysign(error)).round() as u8;
        let height = SIDE * faults.len() as u32;
        Self(RgbaImage::from_fn(SIDE, height, |x, y| {
            Rgba(cells[(y * SIDE + x) as usize].map(level))
        }))
    }

    /// Probes that only one of the two has, as the grader's unseen ones are, do not count.
    pub fn is_same(&self, other: &Self) -> bool {
        likeness(&self.0, &other.0) >= SAME
    }

    /// The likeness in the one probe where the two are most alike.
    fn best_probe(&self, other: &Self) -> f32 {
        let length = (4 * SIDE * SIDE) as usize;
        self.0
            .chunks(length)
            .zip(other.0.chunks(length))
            .map(|(a, b)| likeness(a, b))
            .fold(0.0, f32::max)
    }

    /// The messages of the known symptoms that this one resembles, the most alike first.
    pub fn causes(&self, known: &[(String, Self)]) -> Vec<Cause> {
        // Two mistakes at once match neither, but each may still have a probe to itself.
        let is_known = known.iter().any(|(_, other)| self.is_same(other));
        let score = |other: &Self| match likeness(&self.0, &other.0) {
            whole if is_known => whole,
            whole => whole.max(ONE_PROBE * self.best_probe(other)),
        };
        let mut ranked: Vec<_> =
            known.iter().map(|(message, other)| (score(other), message)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = ranked.first().map_or(1.0, |(best, _)| WORTH_NAMING.max(best - ABOUT_AS_LIKE));
        let mut causes: Vec<Cause> = Vec::new();
        for (score, message) in ranked.into_iter().filter(|(score, _)| *score >= least) {
            if causes.len() < MOST_CAUSES && causes.iter().all(|cause| cause.message != *message) {
                causes.push(Cause { message: message.clone(), same_picture: score >= SAME });
            }
        }
        causes
    }
}

/// 1 for the same faults, and 0 for faults in other places.
fn likeness(these: &[u8], those: &[u8]) -> f32 {
    let (mut shared, mut total) = (0.0, 0.0);
    for (&a, &b) in these.iter().zip(those) {
        let (a, b) = (f32::from(a) - NEUTRAL, f32::from(b) - NEUTRAL);
        shared += 2.0 * a * b;
        total += a * a + b * b;
    }
    if total > 0.0 { shared / total } else { 0.0 }
}
