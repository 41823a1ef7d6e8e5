//! `mistakes.toml`: small edits to a step's solution, some wrong and some right in another way.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge::{Finding, Stage};
use serde::{Deserialize, Serialize};

use crate::course::{Step, check_format};
use crate::sources::Sources;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistakes {
    format: Option<u32>,
    #[serde(default, rename = "mistake")]
    pub wrong: Vec<Variant>,
    /// Answers that differ from ours, and must pass.
    #[serde(default, rename = "alternative", skip_serializing_if = "Vec::is_empty")]
    pub right: Vec<Variant>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub name: String,
    /// What a student whose frames and calls are like this is told.
    #[serde(default)]
    pub message: String,
    /// Where the general diagnosis may rightly point, for `verify` to hold it to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points_at: Vec<Place>,
    /// A handout has none: they would give the solution away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// A name as `cargo xtask diff` shows it.
    #[serde(default = "main_file")]
    pub file: String,
    pub find: String,
    pub replace: String,
}

/// A stage, and the calls at which it may be blamed: `"uniforms 3 4"`. With no call, any will do.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Place {
    stage: Stage,
    calls: Vec<usize>,
}

impl Place {
    pub fn has(&self, finding: &Finding) -> bool {
        let is_its_call = finding.call.is_some_and(|call| self.calls.contains(&call));
        finding.stage == self.stage && (self.calls.is_empty() || is_its_call)
    }
}

impl TryFrom<String> for Place {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let mut words = text.split_whitespace();
        let stage = serde_json::from_value(words.next().into())?;
        let calls = words.map(str::parse).collect::<Result<_, _>>();
        Ok(Self { stage, calls: calls.context("only the numbers of calls may follow the stage")? })
    }
}

fn main_file() -> String {
    "src/main.rs".into()
}

impl Mistakes {
    pub fn file(step: &Step) -> PathBuf {
        step.folder.join("mistakes.toml")
    }

    pub fn of(step: &Step) -> Result<Self> {
        let path = Self::file(step);
        if path.exists() { Self::read(&path) } else { Ok(Self::default()) }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mistakes: Self = files::read_toml(path)?;
        check_format(mistakes.format, path)?;
        let mut names = std::collections::BTreeSet::new();
        for Variant { name, .. } in mistakes.wrong.iter().chain(&mistakes.right) {
            let fits = files::is_plain_name(name) && names.insert(name);
            ensure!(
                fits,
                "{}: `{name}` must be used once, and be lower-case letters, digits and -",
                path.display()
            );
        }
        if let Some(silent) = mistakes.wrong.iter().find(|mistake| mistake.message.is_empty()) {
            anyhow::bail!("{}: the mistake `{}` has no message", path.display(), silent.name);
        }
        Ok(mistakes)
    }

    /// The messages alone, for a handout.
    pub fn without_edits(self) -> Self {
        let wrong = self.wrong.into_iter().map(|mistake| Variant {
            edits: Vec::new(),
            points_at: Vec::new(),
            ..mistake
        });
        Self { wrong: wrong.collect(), right: Vec::new(), ..self }
    }
}

impl Variant {
    /// Where `bless` keeps what this mistake looks like.
    pub fn symptom_file(&self, step: &Step) -> PathBuf {
        step.frames().join("symptoms").join(&self.name).with_extension("png")
    }

    pub fn apply(&self, solution: &Sources) -> Result<Sources> {
        let mut sources = solution.clone();
        for Edit { file, find, replace } in &self.edits {
            let (text, find) = (sources.text(file), find.replace("\r\n", "\n"));
            let bytes =
                sources.0.get_mut(file).with_context(|| format!("the step has no file {file}"))?;
            let count = text.matches(&find).count();
            ensure!(count == 1, "`{find}` must stand once in {file}, and stands {count} times");
            *bytes = text.replace(&find, replace).into();
        }
        Ok(sources)
    }
}
