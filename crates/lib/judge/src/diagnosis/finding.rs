use std::fmt;

use serde::{Deserialize, Serialize};

use super::Experiment;

/// Where something goes wrong: before GL, among the calls, or down the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// A GL error, or a call that cannot have been meant.
    Error,
    Parameter,
    /// What the CPU works out.
    Item,
    Missing,
    Extra,
    Order,
    Target,
    Clear,
    Vertices,
    Uniforms,
    VertexShader,
    Viewport,
    Culling,
    Stencil,
    Depth,
    Textures,
    FragmentShader,
    Blending,
}

/// One thing that differs from a right program, and bears on what is wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub stage: Stage,
    /// Which of the frame's calls, counted from 1.
    pub call: Option<usize>,
    /// Where it shows, if the symptom names a place.
    pub pixel: Option<[u32; 2]>,
    /// What within the stage, such as a uniform's name.
    pub subject: String,
    /// What the program has there, with nothing in it that depends on the driver or on a line.
    pub value: String,
    /// What goes wrong, and where.
    pub symptom: String,
    /// What is behind that.
    pub cause: String,
    /// What a right program has there, which is for the hints.
    pub right: String,
    /// Whether it might be the cause, and no more can be said.
    pub(super) is_indirect: bool,
    /// What has to be tried before it can be told.
    pub(crate) experiment: Option<Experiment>,
}

impl Stage {
    /// Whether a parameter's value could be behind it.
    pub(super) fn is_data(self) -> bool {
        matches!(self, Self::Item | Self::Missing | Self::Extra | Self::Vertices | Self::Uniforms)
    }

    /// Whether the fault lies in code of which only the results can be seen.
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Item | Self::VertexShader | Self::FragmentShader)
    }
}

impl Finding {
    pub(crate) fn new(stage: Stage, subject: impl ToString, cause: String) -> Self {
        Self {
            stage,
            call: None,
            pixel: None,
            subject: subject.to_string(),
            value: String::new(),
            symptom: String::new(),
            cause,
            right: String::new(),
            is_indirect: false,
            experiment: None,
        }
    }

    /// As `uniforms 3`: the stage, and the call if there is one.
    pub fn place(&self) -> String {
        let stage = serde_json::to_value(self.stage).unwrap_or_default();
        let call = self.call.map(|call| format!(" {call}")).unwrap_or_default();
        format!("{}{call}", stage.as_str().unwrap_or_default())
    }

    pub(crate) fn with_value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    pub(super) fn with_right(self, right: String) -> Self {
        Self { right, ..self }
    }

    pub(super) fn indirect(self) -> Self {
        Self { is_indirect: true, ..self }
    }

    pub(super) fn has_the_cause_of(&self, other: &Self) -> bool {
        (self.stage, &self.subject) == (other.stage, &other.subject)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{}\n{}", self.symptom, self.cause).trim())
    }
}
