//! All that is known of a program that draws the wrong thing, and the words for it.

use std::collections::BTreeSet;

use probe::Probe;

use crate::{Fault, Finding, Stage, Symptom};

/// More errors than this follow from the first, as a rule.
const MOST_TOLD: usize = 3;
/// How many lines of what a program printed are shown.
const MOST_PRINTED: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The first is the one that is explained.
    pub faults: Vec<(Probe, Fault)>,
    /// The probes that are answered rightly.
    pub right: Vec<Probe>,
    /// Whether it makes a GL error or the like, which fails it whatever it draws.
    pub has_errors: bool,
    /// Parameters that the probes set, and the program could not take.
    pub refused: BTreeSet<String>,
    pub symptom: Symptom,
    pub diagnosis: Vec<Finding>,
    /// The messages of the known mistakes that give this picture and this diagnosis.
    pub known: Vec<String>,
    /// Whether there is one of those, and hardly any other slip would look the same.
    pub is_known_for_sure: bool,
    /// The program's own output.
    pub printed: String,
    /// Why there is no diagnosis, if that can be mended.
    pub remark: Option<String>,
}

impl Findings {
    pub(crate) fn headline(&self) -> String {
        match self.faults.len() {
            _ if self.has_errors => "One of its calls is wrong.".into(),
            0 => "It lacks a parameter.".into(),
            wrong => format!("It is wrong in {wrong} of {} frames.", wrong + self.right.len()),
        }
    }

    pub(crate) fn paragraphs(&self) -> Vec<String> {
        let undeclared = |why| format!("The check sets a parameter that the task names, and {why}");
        let picture = self.faults.first().map(|(probe, fault)| {
            let pattern =
                self.pattern().map(|it| format!("\nIt is wrong only {it}.")).unwrap_or_default();
            format!("In the frame `{}` ({probe}):\n{}{pattern}", probe.name, fault.description)
        });
        let known = self.known.first().filter(|_| self.is_known_for_sure);
        (self.output().into_iter())
            .chain(picture)
            .chain(self.diagnosis.iter().take(MOST_TOLD).map(|it| with_one_folder(&it.to_string())))
            .chain(known.map(|message| format!("A known mistake gives just this. {message}")))
            .chain(self.refused.iter().map(undeclared))
            .chain(self.remark.clone())
            .collect()
    }

    /// The name of the frame whose capture is needed, unless an error has explained it already.
    pub fn unexplained_frame(&self) -> Option<&str> {
        self.faults.first().filter(|_| self.diagnosis.is_empty()).map(|(probe, _)| &*probe.name)
    }

    /// What to tell a student who asks for more about this very fault.
    pub fn hints(&self) -> Vec<String> {
        let rights =
            self.diagnosis.iter().map(|it| with_one_folder(&it.right)).filter(|it| !it.is_empty());
        let known = self.known.iter().filter(|_| !self.is_known_for_sure);
        rights
            .chain(known.map(|message| format!("One slip that gives this picture: {message}")))
            .collect()
    }

    /// The one thing that sets the wrong frames apart from the right ones, if it fits the diagnosis.
    fn pattern(&self) -> Option<&'static str> {
        use Stage::*;
        type Test = fn(&Probe) -> bool;
        let patterns: [(&str, Test, &[Stage]); 4] = [
            (
                "with the camera moved",
                |it| it.orbit != [0.0; 2],
                &[Uniforms, VertexShader, FragmentShader],
            ),
            (
                "where the frame is not square",
                |it| it.size.aspect() != 1.0,
                &[Uniforms, VertexShader, Viewport],
            ),
            ("after time 0", |it| it.time != 0.0, &[Uniforms, Vertices]),
            (
                "once a frame has gone before",
                |it| it.frames_before > 0,
                &[Clear, Stencil, Depth, Blending],
            ),
        ];
        let stage = self.diagnosis.first()?.stage;
        let mut fitting = patterns.into_iter().filter(|(_, test, _)| {
            !self.right.is_empty()
                && !self.right.iter().any(test)
                && self.faults.iter().all(|(probe, _)| test(probe))
        });
        let (words, _, stages) = fitting.next().filter(|_| fitting.next().is_none())?;
        stages.contains(&stage).then_some(words)
    }

    fn output(&self) -> Option<String> {
        let mut lines: Vec<_> = self.printed.lines().collect();
        lines.dedup();
        let more = lines
            .len()
            .checked_sub(MOST_PRINTED + 1)
            .map(|it| format!("and {} more lines", it + 1));
        let shown = lines.iter().take(MOST_PRINTED).copied().chain(more.as_deref());
        let shown: String = shown.map(|line| format!("\n  | {line}")).collect();
        (!shown.is_empty()).then(|| format!("Your program printed:{shown}"))
    }
}

/// Text in which only the first line that is cited has its file's folder.
fn with_one_folder(text: &str) -> String {
    let is_a_line = |word: &&str| word.contains(".rs:");
    let first = text.split_whitespace().find(is_a_line).unwrap_or_default();
    let folder = &first[..first.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    match text.split_once(first).filter(|_| !folder.is_empty()) {
        Some((before, after)) => format!("{before}{first}{}", after.replace(folder, "")),
        None => text.into(),
    }
}
