//! An exercise's questions and their right answers.

use probe::{Answer, Capture, Probe};

use crate::regions::agree;
use crate::{Fault, Finding, Findings, Judge, Stage, Symptom, Verdict, compare, diagnosis};

/// A probe whose fault is this many times smaller than another's is not the one to explain.
const SLIGHT: f32 = 20.0;
/// A picture is better once no more than this share of its fault is left.
const BETTER: f32 = 0.9;
/// How many levels apart two drawings of one frame may be.
const ROUNDING: u8 = 3;

pub struct Exam {
    pub judge: Judge,
    pub probes: Vec<Probe>,
    pub expected: Vec<Answer>,
}

impl Exam {
    /// What is wrong with each answer.
    pub fn faults(&self, answers: &[Answer]) -> Vec<Option<Fault>> {
        let pairs = answers.iter().zip(&self.expected);
        pairs.map(|(yours, expected)| compare(self.judge, yours, expected)).collect()
    }

    /// The verdict, from the pictures alone.
    pub fn verdict(&self, answers: &[Answer]) -> Verdict {
        let faults = self.faults(answers);

        let mut findings = Findings { symptom: Symptom::of(&faults), ..Findings::default() };
        for (probe, fault) in self.probes.iter().cloned().zip(faults) {
            match fault {
                Some(fault) => findings.faults.push((probe, fault)),
                None => findings.right.push(probe),
            }
        }
        // The earlier a probe comes, the simpler it is as a rule.
        let worst = findings.faults.iter().map(|(_, fault)| fault.severity).fold(0.0, f32::max);
        findings.faults.sort_by_key(|(_, fault)| fault.severity * SLIGHT < worst);

        let reports = || answers.iter().map(|answer| &answer.report);
        findings.refused = reports().flat_map(|report| report.refused.clone()).collect();
        findings.has_errors = reports().any(|report| !report.problems.is_empty());
        let doubts = reports().flat_map(|it| &it.doubts).filter(|_| !findings.faults.is_empty());
        for message in doubts.chain(reports().flat_map(|report| &report.problems)) {
            // Neither the line nor the driver's own words belong to the kind of error.
            let kind = message.split_once(": ").map_or(&**message, |(_, rest)| rest);
            let kind = kind.split(". The driver says").next().unwrap_or(kind);
            if findings.diagnosis.iter().all(|told| told.cause != *message) {
                findings.diagnosis.push(Finding::new(Stage::Error, kind, message.clone()));
            }
        }
        let passes =
            !findings.has_errors && findings.refused.is_empty() && findings.faults.is_empty();
        if passes { Verdict::Pass } else { Verdict::Wrong(Box::new(findings)) }
    }

    /// The probes that give a capture of the frame to be explained. That frame is the last, and those
    /// before it are the ones whose lesson it goes on with.
    pub fn follow_up(&self, findings: &Findings) -> Option<Vec<Probe>> {
        let (probe, fault) = findings.faults.first()?;
        let last = self.probes.iter().position(|it| it == probe)?;
        let captured =
            Probe { capture: true, focus: fault.focus().map(Into::into), ..probe.clone() };
        Some([Probe::leading_up_to(&self.probes, last), &[captured]].concat())
    }

    /// Where an inspector is to open: the probes whose last has the frame and the pixel that the
    /// verdict speaks of, and the call, counted from 1.
    pub fn where_to_look(&self, findings: &Findings) -> Option<(Vec<Probe>, Option<usize>)> {
        let mut probes = self.follow_up(findings)?;
        let (call, pixel) =
            findings.diagnosis.first().map(|it| (it.call, it.pixel)).unwrap_or_default();
        let last = probes.pop()?;
        probes.push(Probe { capture: false, focus: pixel.or(last.focus), ..last });
        Some((probes, call))
    }

    /// Adds the diagnosis, given a right program's capture of the frame to be explained. `ask` runs
    /// the student's program again, and gives its last answer if it gives any.
    pub fn explain<E>(
        &self,
        findings: &mut Findings,
        right: &Capture,
        ask: impl Fn(&[Probe]) -> Result<Option<Answer>, E>,
    ) -> Result<(), E> {
        let Some(mut probes) = self.follow_up(findings) else { return Ok(()) };
        let (probe, fault) = &findings.faults[0];
        let Some(Answer { frame, capture: Some(yours), .. }) = ask(&probes)? else { return Ok(()) };
        // A program that draws something else each time has not shown us the frame that was wrong.
        // But a renderer may blend unrounded colours, until a capture has it round them.
        let mut pixels = frame.pixels().zip(fault.yours.pixels());
        if fault.is_in_frame && !pixels.all(|(a, b)| agree(a.0, b.0, ROUNDING)) {
            return Ok(());
        }

        let mut diagnosis = diagnosis::diagnose(self.judge, fault, &yours, right);
        let expected = self.probes.iter().zip(&self.expected).find(|(it, _)| *it == probe);
        for finding in &mut diagnosis {
            let Some(experiment) = finding.experiment.take() else { continue };
            probes.pop();
            probes.push(Probe { stand_ins: experiment.stand_ins.clone(), ..probe.clone() });
            let helps = ask(&probes)?.zip(expected).is_some_and(|(tried, (_, expected))| {
                compare(self.judge, &tried, expected)
                    .is_none_or(|left| left.severity < BETTER * fault.severity)
            });
            if !helps {
                *finding = experiment.refute(finding);
            }
        }
        findings.diagnosis = diagnosis;
        Ok(())
    }
}
