//! Changing the steps' numbers, and mending all that points at them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regex_lite::{Captures, NoExpand, Regex};

use super::{Course, Step, Worksheet};
use crate::sources;

/// Where steps are named. The libraries and the commands name them only as examples, a student's
/// files are theirs, and the changelog tells of the past.
const PLACES: [&str; 6] = ["crates", "shaders", "docs", "bench", "xtask/tests", "README.md"];
const NOT_THERE: [&str; 3] = ["crates/lib", "crates/mine", "bench/target"];
const TEXTS: [&str; 8] = ["rs", "toml", "md", "vert", "frag", "glsl", "lua", "svg"];

impl Course {
    /// The files that may name a step, with their text.
    pub fn texts(&self) -> Result<BTreeMap<PathBuf, String>> {
        let mut texts = BTreeMap::new();
        for place in PLACES.iter().map(|it| self.root.join(it)).filter(|it| it.exists()) {
            for file in sources::files_under(&place)? {
                let is_ours = !NOT_THERE.iter().any(|it| file.starts_with(self.root.join(it)));
                if is_ours && TEXTS.iter().any(|kind| files::named(&file, kind).is_ok()) {
                    let text = String::from_utf8(files::read(&file, files::IMAGE_LIMIT)?);
                    texts.extend(text.map(|text| (file, text)));
                }
            }
        }
        Ok(texts)
    }

    /// Rewrites each of those files that `edit` changes.
    pub fn mend(&self, edit: impl Fn(&Path, &str) -> String) -> Result<()> {
        for (file, text) in self.texts()? {
            let mended = edit(&file, &text);
            if mended != text {
                files::write(&file, mended)?;
            }
        }
        Ok(())
    }

    pub fn shaders_of(&self, step: &Step) -> PathBuf {
        self.root.join("shaders").join(&step.worksheet).join(step.own_name())
    }

    /// Whether a file is one of a worksheet's own, in which "step 3" means its third.
    pub fn is_within(&self, worksheet: &str, file: &Path) -> bool {
        ["crates", "shaders"]
            .iter()
            .any(|top| file.starts_with(self.root.join(top).join(worksheet)))
    }

    /// Adds `by` to the number of each step from `first` on.
    pub fn renumber(&self, worksheet: &Worksheet, first: u32, by: i32) -> Result<()> {
        let moving: Vec<_> = worksheet.steps.iter().filter(|step| step.number >= first).collect();
        let new = |step: &Step| step.number.saturating_add_signed(by);
        let mut moves = Vec::new();
        for step in &moving {
            let twin = worksheet.steps.iter().find(|it| it.words() == step.words() && it != step);
            ensure!(
                twin.is_none(),
                "{step} differs from another step only by its number; rename one first"
            );
            for from in
                [step.folder.clone(), self.shaders_of(step)].into_iter().filter(|it| it.exists())
            {
                let to = from.with_file_name(format!("{}-{}", new(step), step.words()));
                ensure!(!to.exists(), "{} is in the way", self.show(&to));
                moves.push((from, to));
            }
        }

        let named = Regex::new(r"(?:\b([a-z][a-z0-9]*[-/]))?\b(\d+)(-[a-z][a-z0-9-]*|[.\w]\w)?")?;
        let counted = Regex::new(r"\b[Ss]teps? \d+(?:(?:, | and | to | or )\d+)*\b")?;
        let (digits, ours) =
            (Regex::new(r"\d+")?, ["-", "/"].map(|it| format!("{}{it}", worksheet.name)));
        let step = |number: &str| moving.iter().find(|step| step.number.to_string() == number);
        let mend_name = |found: &Captures, is_within: bool| {
            let (start, end) = (
                found.get(1).map_or("", |it| it.as_str()),
                found.get(3).map_or("", |it| it.as_str()),
            );
            let is_meant = |step: &&&Step| match end.strip_prefix('-') {
                Some(words) => {
                    words == step.words()
                        && (ours.iter().any(|it| it == start) || (is_within && start.is_empty()))
                }
                None => end.is_empty() && start == ours[0],
            };
            step(&found[2])
                .filter(is_meant)
                .map_or(found[0].to_owned(), |step| format!("{start}{}{end}", new(step)))
        };
        let mend_number = |found: &Captures| {
            step(&found[0]).map_or(found[0].to_owned(), |it| new(it).to_string())
        };
        self.mend(|file, text| {
            let is_within = self.is_within(&worksheet.name, file);
            let mend_line = |line: &str| {
                let mut line = line.to_owned();
                if line.contains(&ours[0])
                    || moving.iter().any(|step| line.contains(step.own_name()))
                {
                    line =
                        named.replace_all(&line, |it: &Captures| mend_name(it, is_within)).into();
                }
                if is_within && line.contains("tep") {
                    line = counted
                        .replace_all(&line, |it: &Captures| {
                            digits.replace_all(&it[0], mend_number).into_owned()
                        })
                        .into();
                }
                line
            };
            text.split_inclusive('\n').map(mend_line).collect()
        })?;
        moves.iter().try_for_each(|(from, to)| sources::rename(from, to))?;
        for step in moving {
            println!("{step} is now {}-{}-{}", step.worksheet, new(step), step.words());
        }
        Ok(())
    }
}

impl Step {
    /// Writes `replaces` in its `step.toml`, and leaves the rest of that as it was typed.
    pub fn set_replaces(&self, names: Vec<String>) -> Result<()> {
        let (text, key) = (
            files::read_text(&self.spec_file())?,
            Regex::new(r"(?m)^replaces\s*=\s*\[[^\]]*\].*\n?")?,
        );
        let line = if names.is_empty() {
            String::new()
        } else {
            format!("replaces = {}\n", toml::Value::from(names))
        };
        let text = if key.is_match(&text) {
            key.replace(&text, NoExpand(&line)).into()
        } else {
            line + &text
        };
        files::write(&self.spec_file(), text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sources::Sources;
    use crate::testing::SmallCourse;

    #[test]
    fn every_pointer_follows_its_step_and_no_other_number_changes() {
        let SmallCourse { course, folder } = SmallCourse::new();
        let note = |[a, b]: [u32; 2]| {
            format!(
                "`fog-{a}`, fog-{b}-thick. [It](../{a}-thin/README.md) is step {a}'s. Steps {a} and {b}, not step 0, fog-1.5, rain/1-thin, 1 or fog-1-a."
            )
        };
        files::write(&course.step("fog-0").unwrap().readme(), note([1, 2])).unwrap();
        let before = Sources::of_step(&course, course.step("fog-2").unwrap()).unwrap();
        course.renumber(course.worksheet("fog").unwrap(), 1, 1).unwrap();

        let course = Course::at(folder.path()).unwrap();
        assert_eq!(
            files::read_text(&course.step("fog-0").unwrap().readme()).unwrap(),
            note([2, 3])
        );
        let after = Sources::of_step(&course, course.step("fog-3-thick").unwrap()).unwrap();
        assert!(before.0.keys().eq(after.0.keys()));
        assert_eq!(
            before.text("src/main.rs").replace("step 2", "step 3"),
            after.text("src/main.rs")
        );
    }
}
