//! Known mistakes: a teacher's better words for one case.
//!
//! `bless` keeps what each looks like, so a student's check compiles none of them. One is named only
//! if the student's frames are wrong in the same way, and the findings are the same too.

use image::{Rgba, RgbaImage};
use serde::{Deserialize, Serialize};

use crate::regions::agree;
use crate::{Fault, Findings, Stage};

/// Cells across and down each probe.
const SIDE: u32 = 24;
/// The level that stands for "not wrong".
const NEUTRAL: f32 = 128.0;
/// From this likeness it is the same picture, as two drivers draw it.
const SAME: f32 = 0.985;

pub struct Known {
    pub message: String,
    pub symptom: Symptom,
    pub signature: Signature,
}

/// A thumbnail of where, and which way, a program's answers are wrong: one probe under another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symptom(pub RgbaImage);

/// The findings on a mistake, with nothing in them that depends on a line or on a driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    findings: Vec<(Stage, String, String)>,
    /// Whether other slips would hardly give these findings and this picture. Many slips within a
    /// shader, or in the CPU's sums, end alike in no shadow or in nothing else.
    pub is_telling: bool,
}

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

    /// 1 for the same faults, and 0 for faults in other places.
    fn likeness(&self, other: &Self) -> f32 {
        let (mut shared, mut total) = (0.0, 0.0);
        for (&a, &b) in self.0.iter().zip(other.0.iter()) {
            let (a, b) = (f32::from(a) - NEUTRAL, f32::from(b) - NEUTRAL);
            shared += 2.0 * a * b;
            total += a * a + b * b;
        }
        if total > 0.0 { shared / total } else { 1.0 }
    }
}

impl Findings {
    pub fn signature(&self) -> Signature {
        let parts = |it: &crate::Finding| (it.stage, it.subject.clone(), it.value.clone());
        let is_opaque = self.diagnosis.iter().all(|finding| finding.stage.is_opaque());
        Signature {
            findings: self.diagnosis.iter().map(parts).collect(),
            is_telling: !is_opaque
                || self.faults.iter().any(|(_, fault)| has_edges_of_its_own(fault)),
        }
    }

    /// Looks among known mistakes for this very one.
    pub fn recognise(&mut self, known: &[Known]) {
        let signature = self.signature();
        let same = known.iter().filter(|it| it.signature.findings == signature.findings);
        let mut alike: Vec<_> = same.map(|it| (self.symptom.likeness(&it.symptom), it)).collect();
        alike.retain(|(likeness, _)| *likeness >= SAME);
        alike.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = alike.first().map_or(1.0, |(likeness, _)| *likeness);
        alike.retain(|(likeness, _)| *likeness >= best - 0.001);

        self.known = alike.iter().map(|(_, it)| it.message.trim().to_owned()).collect();
        self.known.dedup();
        self.is_known_for_sure = self.known.len() == 1 && alike[0].1.signature.is_telling;
    }
}

/// Whether the wrong picture has outlines that the right one lacks, as a misplaced shadow does.
fn has_edges_of_its_own(Fault { yours, expected, wrong, .. }: &Fault) -> bool {
    let (width, height) = expected.dimensions();
    let is_edge = |frame: &RgbaImage, (x, y): (u32, u32), reach: u32, levels| {
        let ends = [
            (x.saturating_sub(reach), y),
            (x + reach, y),
            (x, y.saturating_sub(reach)),
            (x, y + reach),
        ];
        let mut ends = ends.into_iter().filter(|&(x, y)| x < width && y < height);
        ends.any(|end| !agree(frame[end].0, frame[(x, y)].0, levels))
    };
    let is_new =
        |&&pixel: &&(u32, u32)| is_edge(yours, pixel, 1, 20) && !is_edge(expected, pixel, 2, 6);
    wrong.iter().filter(is_new).count() >= 30
}
