//! `mistakes.toml`: small edits to a step's solution, some wrong and some right in another way.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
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
    /// What a student whose frames look like this is told.
    #[serde(default)]
    pub message: String,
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

fn main_file() -> String {
    "src/main.rs".into()
}

impl Mistakes {
    pub fn file(step: &Step) -> PathBuf {
        step.folder.join("mistakes.toml")
    }

    pub fn of(step: &Step) -> Result<Self> {
        let path = Self::file(step);
        let mistakes: Self = if path.exists() { files::read_toml(&path)? } else { Self::default() };
        check_format(mistakes.format, &path)?;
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
        let wrong = self.wrong.into_iter().map(|mistake| Variant { edits: Vec::new(), ..mistake });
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
