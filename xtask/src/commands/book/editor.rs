//! What the editor beside a demo is given: the step's shaders and, if they are an exercise that
//! can be done in GLSL, all that the judge needs. `docs/book/demo/editor.js` reads it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use probe::Answer;
use serde::Serialize;
use serde_json::json;

use super::site::{self, Site};
use crate::course::{Course, Judge, Spec, Step};
use crate::examiner::Examiner;
use crate::sources::{self, Sources};

#[derive(Serialize)]
struct Editor {
    shaders: Vec<Shader>,
    is_exercise: bool,
    exam: Option<Exam>,
}

#[derive(Serialize)]
struct Shader {
    /// As a student's crate has it.
    name: String,
    /// As the step's program knows it.
    original: String,
    /// What the exercise begins with, which is nothing if the shader is new.
    start: String,
    solution: String,
    /// The first statement that has to change, counted from 1.
    line: usize,
    /// The declarations of the uniforms that are new. The solution's Rust goes by their names.
    supplied: Vec<String>,
}

/// Its files are named from the step's page.
#[derive(Serialize)]
struct Exam {
    /// `webjudge`'s `Paper`, as JSON text, so that JavaScript rounds none of its numbers.
    paper: String,
    /// For the judge: frames, captures and symptoms.
    files: Vec<String>,
    /// For the step: those that the probes open.
    given: Vec<String>,
}

/// Writes a step's `editor.json`, unless it has no shaders of its own. Returns whether it has any.
pub fn write(site: &Site, step: &Step, spec: &Spec) -> Result<bool> {
    let is_exercise = spec.judge != Judge::None;
    let shaders = shaders(site.course, step, is_exercise)?;
    if shaders.is_empty() {
        return Ok(false);
    }
    // What a step exports, its Rust has worked out.
    let is_checkable = matches!(spec.judge, Judge::Frames { .. } | Judge::Means { .. })
        && shaders.iter().any(|it| it.start != it.solution);
    let exam = is_checkable.then(|| exam(site, step, spec)).transpose()?;
    let editor = serde_json::to_string(&Editor { shaders, is_exercise, exam })?;
    site.write(&site.place(&step.folder.join("editor.json")), editor).map(|()| true)
}

/// A text without its paragraphs that lead to an editor which this book has not made.
pub fn without_dead_ends(site: &Site, text: &str, live: &[&Step]) -> String {
    let link = |step: &Step| sources::relative_name(&step.readme(), &site.course.root) + "#edit)";
    let leads_on = |paragraph: &&str| {
        !paragraph.contains("#edit)") || live.iter().any(|step| paragraph.contains(&link(step)))
    };
    Vec::from_iter(text.replace("\r\n", "\n").split("\n\n").filter(leads_on)).join("\n\n")
}

fn shaders(course: &Course, step: &Step, is_exercise: bool) -> Result<Vec<Shader>> {
    let solution = Sources::of_step(course, step)?;
    let start = match course.before(step).filter(|_| is_exercise) {
        Some(before) => Sources::at_start_of(course, step, before)?,
        None => solution.clone(),
    };
    let shared = course.root.join("shaders");
    let shader = |(name, origin): (String, PathBuf)| {
        let is_shared = origin.starts_with(&shared);
        let original =
            sources::relative_name(&origin, if is_shared { &course.root } else { &step.folder });
        Shader::new(original, start.text(&name), solution.text(&name), name)
    };
    let origins = sources::origins(course, &step.folder)?.into_iter();
    Ok(origins.filter(|(name, _)| name.starts_with("shaders/")).map(shader).collect())
}

impl Shader {
    fn new(original: String, start: String, solution: String, name: String) -> Self {
        let code = |line: &str| line.split(';').next().map(String::from);
        let supplied =
            uniforms(&solution).filter(|new| uniforms(&start).all(|old| code(old) != code(new)));
        let differing = statements(&start).zip(statements(&solution)).find(|(a, b)| a.1 != b.1);
        let line = differing.map_or(1, |((line, _), _)| line);
        Self {
            supplied: supplied.map(String::from).collect(),
            line,
            name,
            original,
            start,
            solution,
        }
    }
}

/// The lines within functions, with their numbers.
fn statements(shader: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(shader.lines()).filter(|(_, line)| line.starts_with([' ', '}']))
}

/// Their declarations, with any comment on what they hold.
fn uniforms(shader: &str) -> impl Iterator<Item = &str> {
    shader.lines().filter(|line| line.starts_with("uniform ") && line.contains(';'))
}

fn exam(site: &Site, step: &Step, spec: &Spec) -> Result<Exam> {
    let publish = |file: &Path, name: String| {
        site.copy(file, &format!("{}/{name}", site.place(&step.folder))).map(|()| name)
    };
    let own = |file: PathBuf| publish(&file, sources::relative_name(&file, &step.folder));

    let (mut files, mut given, mut probes) = (Vec::new(), Vec::new(), spec.probes.clone());
    for probe in &mut probes {
        files.push(own(Answer::frame_path(&step.frames(), &probe.name))?);
        let capture = Some(Answer::capture_path(&step.frames(), &probe.name));
        files.extend(capture.filter(|it| it.exists()).map(own).transpose()?);
        for file in probe.files.values_mut() {
            let name = publish(file, format!("given/{}", site.place(&site::tidy(file))))?;
            *file = name.clone().into();
            given.push(name);
        }
    }
    let mut known = Vec::new();
    for (mistake, signature) in Examiner::blessed(step)? {
        let symptom = own(mistake.symptom_file(step))?;
        known.push(json!([symptom, mistake.message, signature]));
        files.push(symptom);
    }
    let paper = json!({ "judge": spec.judge, "probes": probes, "known": known });
    Ok(Exam { paper: paper.to_string(), files, given })
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::testing::SmallCourse;

    fn editor_of(course: &Course, name: &str) -> Result<Option<Value>> {
        let (site, step) = (Site::begin(course, course.root.join("site"))?, course.step(name)?);
        sources::write_file(&step.frames().join("a.png"), "")?;
        let file = site.folder.join("src").join(site.place(&step.folder)).join("editor.json");
        write(&site, step, &step.spec()?)?.then(|| files::read_json(&file)).transpose()
    }

    #[test]
    fn an_exercise_opens_on_the_step_before_and_has_check_only_if_a_shader_changes() {
        let small = SmallCourse::new();
        let editor = |name| editor_of(&small.course, name).unwrap();
        let thin = editor("fog-1").unwrap();
        let texts = |at: usize| ["start", "solution"].map(|it| thin["shaders"][at][it].clone());
        assert_eq!(texts(0), ["0-clear/a.frag", "1-thin/a.frag"]);
        assert_eq!(texts(2), ["", "0-clear/b.vert"]);
        assert_eq!(thin["exam"]["files"], json!(["frames/a.png"]));
        for unchecked in ["fog-0", "fog-2"] {
            assert_eq!(editor(unchecked).unwrap()["exam"], Value::Null);
        }
        assert_eq!(editor("rain-0"), None);
    }

    #[test]
    fn a_handout_has_no_editor_for_what_it_withholds_and_no_link_to_one() {
        let small = SmallCourse::new();
        let record = "withheld = ['crates/fog/1-thin', 'crates/fog/2-thick']\n[files]";
        files::write(&small.course.root.join("handout.toml"), record).unwrap();
        let course = Course::at(&small.course.root).unwrap();
        assert!(editor_of(&course, "fog-1").unwrap_err().to_string().contains("not released"));
        assert!(!editor_of(&course, "fog-0").unwrap().unwrap().to_string().contains("thin"));

        let site = Site::begin(&course, course.root.join("site")).unwrap();
        let [kept, dead] =
            ["0-clear", "1-thin"].map(|it| format!("[a](crates/fog/{it}/README.md#edit)"));
        let text = format!("# A\n\n{dead}\n\n{kept}");
        let live = [course.step("fog-0").unwrap()];
        assert_eq!(without_dead_ends(&site, &text, &live), format!("# A\n\n{kept}"));
    }
}
