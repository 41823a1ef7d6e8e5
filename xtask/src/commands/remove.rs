//! Taking a step or a worksheet out of the course. Its files are moved to `removed/`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, NoExpand, Regex, escape};

use crate::course::{Course, Step, Worksheet};
use crate::student::Workbench;
use crate::{cargo, sources};

#[derive(clap::Args)]
pub struct Arguments {
    /// A step or a worksheet
    name: String,
}

pub fn run(course: &Course, Arguments { name }: Arguments) -> Result<()> {
    ensure!(course.handout.is_none(), "this is a handout; remove steps in the course itself");
    match course.worksheet(&name) {
        Ok(worksheet) => remove_worksheet(course, worksheet)?,
        Err(_) => remove_step(course, course.step(&name)?)?,
    }
    cargo::update_lock(course, &course.root)
}

fn remove_worksheet(course: &Course, Worksheet { name, .. }: &Worksheet) -> Result<()> {
    let pointer = Regex::new(&format!(r#"(shader!\(\s*"|\.\./){name}/"#))?;
    for (file, text) in course.texts()?.iter().filter(|(file, _)| files::named(file, "md").is_err())
    {
        let is_others =
            course.worksheets.iter().any(|it| it.name != *name && course.is_within(&it.name, file));
        ensure!(
            !is_others || !pointer.is_match(text),
            "{} uses a file of {name}; give it its own first",
            course.show(file)
        );
    }
    let folders = ["crates", "shaders"].map(|top| course.root.join(top).join(name));
    set_aside(course, name, &[&folders[..], &[Workbench::new(course, name).folder]].concat())?;
    let manifest = course.root.join("Cargo.toml");
    files::write(&manifest, cargo::without_profiles(&files::read_text(&manifest)?, name))?;

    let row = Regex::new(&format!(r"(?m)^\|.*\(crates/{name}/.*\n"))?;
    course.mend(|file, text| {
        if file == course.root.join("README.md") {
            row.replace_all(text, "").into()
        } else {
            text.into()
        }
    })?;
    unlink(course, &format!("/{name}/"))?;
    name_what_is_left(course, |_, text| {
        ["-", "/"].iter().any(|it| text.contains(&format!("{name}{it}")))
    })
}

fn remove_step(course: &Course, step: &Step) -> Result<()> {
    let worksheet = course.worksheet(&step.worksheet)?;
    ensure!(
        step.number > 0,
        "{step} is the starting code. To remove all: cargo xtask remove {}",
        worksheet.name
    );
    let later: Vec<_> = worksheet.steps.iter().filter(|it| it.number > step.number).collect();
    // Whatever cannot be read stops us before anything has changed.
    let replaced = later.iter().map(|it| course.replaced_by(it)).collect::<Result<Vec<_>>>()?;
    let own = course.replaced_by(step)?;

    bequeath(course, step, &later)?;
    for (index, (other, mut replaced)) in later.iter().zip(replaced).enumerate() {
        if replaced.contains(&step) || (index == 0 && !own.is_empty()) {
            replaced.extend(own.iter().filter(|_| index == 0));
            let names = replaced.iter().filter(|it| **it != step).map(|it| it.name.clone());
            other.set_replaces(names.collect())?;
        }
    }
    set_aside(course, &step.name, &[step.folder.clone(), course.shaders_of(step)])?;
    for start in ["..", &step.worksheet] {
        unlink(course, &format!("{start}/{}/", step.own_name()))?;
    }
    let (name, number) = (
        Regex::new(&format!(r"\b{}[-/]{}\b", step.worksheet, step.number))?,
        Regex::new(&format!(r"\b[Ss]tep {}\b", step.number))?,
    );
    name_what_is_left(course, |file, text| {
        (text.contains(&step.worksheet) && name.is_match(text))
            || (course.is_within(&step.worksheet, file) && number.is_match(text))
    })?;
    course.renumber(worksheet, step.number + 1, -1)?;
    if let Some(next) = later.first() {
        println!(
            "The solution of the step `{}` still does this one's work, so its task must now ask for that.",
            next.words()
        );
    }
    Ok(())
}

/// Gives each of a step's files to the first later step that points at it, and the next step
/// whatever it gave the student.
fn bequeath(course: &Course, step: &Step, later: &[&Step]) -> Result<()> {
    let copy = |from: &Path, to: PathBuf| match to.exists() {
        true => Ok(()),
        false => sources::write_file(&to, files::read(from, files::IMAGE_LIMIT)?),
    };
    for heir in later {
        let mut used = Vec::from_iter(sources::origins(course, &heir.folder)?.into_values());
        let spec = heir.spec()?;
        used.extend(
            spec.probes.into_iter().chain([spec.picture]).flat_map(|it| it.files.into_values()),
        );
        for file in used {
            let file = file
                .canonicalize()
                .with_context(|| format!("{heir} lacks {}", course.show(&file)))?;
            for (from, to) in [
                (step.folder.clone(), heir.folder.clone()),
                (course.shaders_of(step), course.shaders_of(heir)),
            ] {
                let Some(from) = from.canonicalize().ok().filter(|it| file.starts_with(it)) else {
                    continue;
                };
                let name = sources::relative_name(&file, &from);
                copy(&file, to.join(&name))?;
                let (old, new, name) = (step.own_name(), heir.own_name(), escape(&name));
                let pointer = Regex::new(&format!(r#"/{old}(/{name}|",\s*"{name}")"#))?;
                let to_itself = Regex::new(&format!(r#"#\[path\s*=\s*"../../{new}/{name}"\]\s*"#))?;
                course.mend(|file, text| {
                    if !text.contains(old) {
                        return text.into();
                    }
                    let text =
                        pointer.replace_all(text, |it: &Captures| format!("/{new}{}", &it[1]));
                    if file.starts_with(&heir.folder) {
                        to_itself.replace_all(&text, NoExpand("")).into()
                    } else {
                        text.into()
                    }
                })?;
            }
        }
    }
    let given = step.folder.join("given");
    if let Some(next) = later.first().filter(|_| given.exists()) {
        for file in sources::files_under(&given)? {
            copy(&file, next.folder.join(sources::relative_name(&file, &step.folder)))?;
        }
    }
    Ok(())
}

fn set_aside(course: &Course, name: &str, folders: &[PathBuf]) -> Result<()> {
    for folder in folders.iter().filter(|it| it.exists()) {
        let (attic, within) =
            (course.root.join("removed").join(name), sources::relative_name(folder, &course.root));
        println!(
            "Moved {within} to {}",
            course.show(&sources::set_aside(folder, &attic, &within)?)
        );
    }
    Ok(())
}

/// Turns each link that has `part` in it, and now leads nowhere, into its words.
fn unlink(course: &Course, part: &str) -> Result<()> {
    let link = Regex::new(r"!?\[([^\]]*)\]\(([^):#]*)[^)]*\)")?;
    course.mend(|file, text| {
        let mend = |it: &Captures| {
            let is_gone = it[2].contains(part) && !file.with_file_name(&it[2]).exists();
            it[usize::from(is_gone)].to_owned()
        };
        let has_one = files::named(file, "md").is_ok() && text.contains(part);
        if has_one { link.replace_all(text, mend).into() } else { text.into() }
    })
}

fn name_what_is_left(course: &Course, speaks_of_it: impl Fn(&Path, &str) -> bool) -> Result<()> {
    for (file, _) in course.texts()?.iter().filter(|(file, text)| speaks_of_it(file, text)) {
        println!("Still speaks of it, for you to mend: {}", course.show(file));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sources::Sources;
    use crate::student::Progress;
    use crate::testing::SmallCourse;

    #[test]
    fn the_next_step_inherits_what_it_pointed_at_and_the_student_is_on_it() {
        let SmallCourse { course, folder } = SmallCourse::new();
        let (thin, thick) = (course.step("fog-1").unwrap(), course.step("fog-2").unwrap());
        thick.set_replaces(vec![thin.name.clone()]).unwrap();
        files::write(&thick.readme(), "See [the last](../1-thin/README.md).").unwrap();
        let before = Sources::of_step(&course, thick).unwrap();
        remove_step(&course, thin).unwrap();

        let course = Course::at(folder.path()).unwrap();
        let thick = course.step("fog-1-thick").unwrap();
        let after = Sources::of_step(&course, thick).unwrap();
        assert!(
            before
                .0
                .keys()
                .all(|name| before.text(name).replace("step 2", "step 1") == after.text(name))
        );
        assert!(course.replaced_by(thick).unwrap().is_empty());
        assert_eq!(files::read_text(&thick.readme()).unwrap(), "See the last.");
        assert!(folder.path().join("removed/fog-1-thin/1/crates/fog/1-thin/src/haze.rs").exists());

        let progress: Progress =
            toml::from_str("current = 'fog-1-thin'\npassed = ['fog-2-thick']").unwrap();
        let progress = progress.renumbered(course.worksheet("fog").unwrap());
        assert_eq!(progress.current.as_ref(), Some(&thick.name));
        assert!(progress.passed.contains(&thick.name));
    }
}
