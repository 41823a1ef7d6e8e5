//! Probes whose pictures no student has seen, so that replaying the reference frames earns nothing.
//!
//! They are for nothing else. Honest work that passes its check must pass here, or the mark would
//! not be the one that the student was shown. So they are the same on every run, they vary only
//! what the step's own probes vary, they are judged leniently, and one alone fails nobody.

use anyhow::Result;
use judge::{Judge, compare};
use probe::{Answer, Probe, Size};

use crate::examiner::Examiner;
use crate::program::Program;

pub struct Unseen {
    judge: Judge,
    probes: Vec<Probe>,
    pub expected: Vec<Answer>,
}

/// What the unseen probes say of a program that passes the others.
#[derive(Debug, PartialEq)]
pub enum Suspicion {
    None,
    /// It is far off in this one, which someone should look into.
    Doubt(String),
    /// It is far off in most, of which this is one.
    Replay(String),
}

impl Unseen {
    pub fn new(examiner: &Examiner, solution: &Program) -> Result<Self> {
        let probes = near(&examiner.probes);
        Ok(Self {
            judge: examiner.judge.lenient(),
            expected: solution.right_answers(&probes)?,
            probes,
        })
    }

    pub fn examine(&self, program: &Program) -> Result<Suspicion> {
        let answers: Vec<_> = match program.ask(&self.probes)? {
            Ok(reply) => reply.answers.into_iter().map(Some).collect(),
            // One probe may have stopped it, and that must not count against the others.
            Err(_) => {
                let alone = self.probes.chunks(1).map(|probe| program.ask(probe));
                alone
                    .map(|run| Ok(run?.ok().and_then(|mut it| it.answers.pop())))
                    .collect::<Result<_>>()?
            }
        };
        let pairs = answers.iter().zip(&self.expected);
        let is_far_off = pairs.map(|(theirs, right)| {
            theirs.as_ref().is_none_or(|theirs| compare(self.judge, theirs, right).is_some())
        });
        let far_off: Vec<_> = self.probes.iter().zip(is_far_off).filter(|it| it.1).collect();
        Ok(match far_off.as_slice() {
            [] => Suspicion::None,
            [(probe, _), ..] if 2 * far_off.len() > self.probes.len() => {
                Suspicion::Replay(probe.to_string())
            }
            [(probe, _), ..] => Suspicion::Doubt(probe.to_string()),
        })
    }
}

/// One near each of a step's own probes: as telling as it is, and with another picture.
fn near(probes: &[Probe]) -> Vec<Probe> {
    let varies =
        |part: fn(&Probe) -> [f32; 2]| probes.iter().any(|it| part(it) != part(&probes[0]));
    let time = varies(|it| [it.time; 2]);
    let orbit = varies(|it| it.orbit);
    let pointer = varies(|it| it.pointer.unwrap_or_default());
    let size = varies(|it| [it.size.width as f32, it.size.height as f32]);
    let shape = varies(|it| [it.size.width as f32 / it.size.height as f32; 2]);

    let mut random = fastrand::Rng::with_seed(0);
    let mut by = |varies: bool, least: f32, most: f32| match varies {
        true => least + (most - least) * random.f32(),
        false => 0.0,
    };
    let mut near = |probe: &Probe| {
        let Size { width, height } = probe.size;
        // Sides stay as divisible as they were, and rows of pixels as well aligned.
        let size = match (size, shape) {
            (_, true) => Size::new(width + 8 * width.div_ceil(80), height),
            (true, false) => Size::new(2 * width, 2 * height),
            (false, false) => probe.size,
        };
        let stretch = [size.width as f32 / width as f32, size.height as f32 / height as f32];
        let nudge = [by(pointer, -4.0, 4.0), by(pointer, -4.0, 4.0)];
        let moved = |[x, y]: [f32; 2]| [x * stretch[0] + nudge[0], y * stretch[1] + nudge[1]];
        let later = probe.time + by(time, 0.3, 1.0);
        Probe {
            size,
            time: if time { (100.0 * later).round() / 100.0 } else { later },
            pointer: probe.pointer.map(moved),
            clicks: probe.clicks.iter().copied().map(moved).collect(),
            orbit: [probe.orbit[0] + by(orbit, 3.0, 9.0), probe.orbit[1] + by(orbit, 1.0, 5.0)],
            ..probe.clone()
        }
    };
    probes.iter().map(&mut near).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_student_was_shown_to_vary_is_varied() {
        let seen = [1.0, 2.0].map(|time| Probe { time, ..Probe::default() });
        for (unseen, seen) in near(&seen).into_iter().zip(&seen) {
            assert!(unseen.time > seen.time);
            assert_eq!(Probe { time: seen.time, ..unseen }, *seen);
        }
        assert_eq!(near(&seen), near(&seen));
    }
}
