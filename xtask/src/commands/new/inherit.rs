//! The code that a new step begins with.

use anyhow::{Result, bail, ensure};
use regex_lite::{NoExpand, Regex, escape};

use super::Files;
use crate::course::{Course, Step};
use crate::sources;

/// The `main.rs` of the step before, with copies of the files named in `change`, and pointers to
/// the rest.
pub fn code(
    course: &Course,
    before: &Step,
    step: &Step,
    folder: &str,
    change: &[String],
) -> Result<Files> {
    let mut origins = sources::origins(course, &before.folder)?;
    origins.remove("src/main.rs");
    let known: Vec<_> = origins.keys().map(|name| file_name(name)).collect();
    if let Some(unknown) = change.iter().find(|file| !known.contains(&file_name(file))) {
        bail!("{before} has no `{unknown}` to change. It has: {}", known.join(", "));
    }

    let main = files::read_text(&before.folder.join("src/main.rs"))?;
    let title = format!("${{1}}step {}: what this step adds.", step.number);
    let mut main = Regex::new(r"\A(//! .*?)step \d+: [^\r\n]*")?.replace(&main, title).into_owned();
    let mut copies = Files::new();
    for (name, origin) in &origins {
        let file = file_name(name);
        let changes = change.iter().any(|it| file_name(it) == file);
        let (pointer, repointed, copy) = match file.strip_suffix(".rs") {
            Some(module) if changes => (
                format!(r#"(?:#\[path.*\]\s*)?mod {};"#, escape(module)),
                format!("mod {module};"),
                format!("{folder}/{name}"),
            ),
            Some(module) if before.folder.join(name).exists() => {
                let path = sources::relative_name(origin, &before.folder.with_file_name(""));
                let declaration = format!("\nmod {module};");
                main = main
                    .replace(&declaration, &format!("\n#[path = \"../../{path}\"]{declaration}"));
                continue;
            }
            None if changes => {
                let shaders = folder.trim_start_matches("crates/");
                (
                    format!(r#"shader!\(\s*"[^"]+"\s*,\s*"{}"\s*\)"#, escape(file)),
                    format!(r#"shader!("{shaders}", "{file}")"#),
                    format!("shaders/{shaders}/{file}"),
                )
            }
            _ => continue,
        };
        let pointer = Regex::new(&pointer)?;
        ensure!(
            pointer.is_match(&main),
            "`{file}` is named by a module: --change that, and copy `{file}` yourself"
        );
        main = pointer.replace_all(&main, NoExpand(&repointed)).into_owned();
        copies.push((copy, files::read_text(origin)?));
    }
    copies.insert(0, (format!("{folder}/src/main.rs"), main));
    Ok(copies)
}

fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, file)| file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::SmallCourse;

    /// The code of a step that would follow the last.
    fn next(change: &[&str]) -> Result<Files> {
        let small = SmallCourse::new();
        let before = small.course.step("fog-2-thick")?;
        let step = Step { number: 3, ..before.clone() };
        let change: Vec<_> = change.iter().copied().map(String::from).collect();
        code(&small.course, before, &step, "crates/fog/3-wet", &change)
    }

    #[test]
    fn what_is_not_changed_is_pointed_at() {
        let [(_, main)] = &next(&[]).unwrap()[..] else { panic!("more than main.rs") };
        assert!(main.starts_with("//! Weather, step 3: what this step adds."));
        assert!(main.contains("#[path = \"../../2-thick/src/dew.rs\"]\nmod dew;"));
        assert!(main.contains("#[path = \"../../1-thin/src/haze.rs\"]\nmod haze;"));
        assert!(main.contains(r#"shader!("fog/1-thin", "a.frag")"#));
    }

    #[test]
    fn what_is_changed_is_copied() {
        let files = next(&["a.frag", "src/haze.rs"]).unwrap();
        let [(_, main), (shader, glsl), (module, _)] = &files[..] else { panic!("{files:?}") };
        assert_eq!([shader, module], ["shaders/fog/3-wet/a.frag", "crates/fog/3-wet/src/haze.rs"]);
        assert!(glsl == "1-thin/a.frag" && !main.contains("1-thin"));
        assert!(main.contains(r#"shader!("fog/3-wet", "a.frag")"#));
    }

    #[test]
    fn a_file_that_main_does_not_name_is_refused() {
        let refusal = |file| next(&[file]).unwrap_err().to_string();
        assert!(refusal("c.frag").contains("a.frag"));
        assert!(refusal("b.vert").contains("named by a module"));
    }
}
