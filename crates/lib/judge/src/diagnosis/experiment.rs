//! A shader of the student's own may mean something else by a uniform than ours does: degrees for
//! radians, say. Then its value proves nothing, until a right program's has been tried in its place.

use probe::StandIn;

use super::inputs::{self, Reader, TIGHTLY};
use super::pairing::Pairing;
use super::{Finding, Stage};

#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    /// A right program's value, at each call where the student's is another.
    pub stand_ins: Vec<StandIn>,
    /// What is said if those make the picture no better.
    stage: Stage,
    shader: String,
    cause: String,
}

impl Experiment {
    /// The one that a finding needs, if it needs any.
    pub(super) fn on(finding: &Finding, pairing: &Pairing) -> Option<Self> {
        (finding.stage == Stage::Uniforms).then_some(())?;
        let name = &finding.subject;
        let readers = pairing.pairs.iter().flat_map(|pair| Reader::BOTH.map(|it| (pair, it)));
        let differing = readers.filter_map(|(pair, reader)| {
            let mut uniforms = inputs::differing(pair, reader, TIGHTLY);
            Some((pair, reader, uniforms.find(|(yours, _)| yours.name == *name)?))
        });
        let differing: Vec<_> = differing.collect();
        let &(pair, reader, (yours, _)) = differing.iter().find(|(pair, reader, _)| {
            finding.call == Some(pair.yours.made.number) && !inputs::same_shader(pair, *reader)
        })?;

        let shader = reader.shader(pair.yours.draw).name.clone();
        let cause = format!(
            "Look in {shader}. Its uniform `{name}`{}, differs from a right program's, but may suit \
             your shader: with our value the picture is no better.",
            inputs::provenance(yours)
        );
        let stand_ins = differing.iter().map(|(pair, _, (_, right))| StandIn {
            call: pair.yours.made.number,
            name: name.clone(),
            values: right.values.clone(),
        });
        let stage = match reader {
            Reader::Vertex => Stage::VertexShader,
            Reader::Fragment => Stage::FragmentShader,
        };
        Some(Self { stand_ins: stand_ins.collect(), stage, shader, cause })
    }

    /// What is left of a finding whose experiment has not helped.
    pub(crate) fn refute(self, finding: &Finding) -> Finding {
        let Finding { call, pixel, symptom, .. } = finding.clone();
        Finding { call, pixel, symptom, ..Finding::new(self.stage, self.shader, self.cause) }
    }
}
