//! Why a frame is wrong, from its capture and a right program's.
//!
//! The two programs' draws are paired. Only a pair that does something different at the wrong
//! pixels is looked into, and only as far as that difference leads: a right program may differ from
//! ours in all else. Then the first input that differs is the finding, or else the shader is.

mod clears;
mod effect;
mod experiment;
mod finding;
mod geometry;
mod inputs;
mod items;
mod order;
mod pairing;
mod side;
mod stages;
mod state;
mod textures;

use probe::Capture;
use probe::capture::Items;

use crate::regions::Pixel;
use crate::{Fault, Judge};
use experiment::Experiment;
pub use finding::{Finding, Stage};
use pairing::Pairing;
use side::Side;

/// More than this are seldom separate mistakes.
const MOST_FINDINGS: usize = 3;

/// One wrong frame, and all that is known of it.
struct Case<'a> {
    yours: &'a Side<'a>,
    right: &'a Side<'a>,
    pairing: Pairing<'a>,
    /// Some of the wrong pixels, spread over all of them.
    wrong: Vec<Pixel>,
    /// How far apart two colours may be, and still be the same.
    levels: u8,
}

/// What is wrong, in the order of the calls. It is empty if nothing can be said for certain.
pub fn diagnose(judge: Judge, fault: &Fault, yours: &Capture, right: &Capture) -> Vec<Finding> {
    let mut findings = match items::wrong_item(judge, fault, yours, right) {
        Some(finding) => vec![finding],
        None if fault.is_in_frame => in_the_calls(judge, fault, yours, right),
        None => Vec::new(),
    };
    if findings.iter().all(|finding| finding.stage.is_data()) {
        let parameters = items::wrong_parameters(yours, right);
        // With another file to draw, all else differs too.
        findings.retain(|_| !parameters.iter().any(|(is_file, _)| *is_file));
        findings.splice(..0, parameters.into_iter().map(|(_, finding)| finding));
    }
    findings.truncate(MOST_FINDINGS);
    findings
}

fn in_the_calls(judge: Judge, fault: &Fault, yours: &Capture, right: &Capture) -> Vec<Finding> {
    let right = &Side::new(right, None);
    let yours = &Side::new(yours, Some(right));
    if !yours.accounts_for(&fault.yours) || !right.accounts_for(&fault.expected) {
        return Vec::new();
    }
    let pairing = Pairing::of(yours, right);
    let case = Case { yours, right, pairing, wrong: effect::sample(fault), levels: judge.levels() };

    let mut findings: Vec<_> = case.background().into_iter().collect();
    for pair in &case.pairing.pairs {
        findings.extend(case.differences(pair).iter().flat_map(|it| case.explain(pair, it)));
    }
    findings.extend(case.unpaired());
    if findings.is_empty() {
        findings.extend(case.blending());
    }
    findings.sort_by_key(|finding| (finding.is_indirect, finding.call.unwrap_or(usize::MAX)));
    // What only might be the cause is not worth telling beside what is.
    if findings.first().is_some_and(|first| !first.is_indirect) {
        findings.retain(|finding| !finding.is_indirect);
    }
    findings.extend(case.left_behind());

    let mut distinct: Vec<Finding> = Vec::new();
    for finding in findings {
        if !distinct.iter().any(|other| other.has_the_cause_of(&finding)) {
            distinct
                .push(Finding { experiment: Experiment::on(&finding, &case.pairing), ..finding });
        }
    }
    distinct
}

/// The inputs that a scene has told of, with no results beside them.
fn given(capture: &Capture) -> Option<&Items> {
    capture.items.iter().find(|items| items.list.is_empty() && items.result.is_empty())
}
