use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};
use judge::Verdict;
use probe::{Answer, Export, Probe};

use super::verify;
use crate::course::{Course, Judge, Spec, Step};
use crate::examiner::{Examiner, Signatures};
use crate::mistakes::Mistakes;
use crate::program::Program;
use crate::student::Workbench;
use crate::terminal::sign;
use crate::trial::{Role, Trial};
use crate::{process, sources};

/// Drivers round colours and place edges differently. That is no change, and to write it would give
/// a fork a conflict in every picture.
const SAME_FRAME: Judge = Judge::Frames { levels: 2, slack: 0, region: 10 };
const SAME_PICTURE: Judge = Judge::Frames { levels: 8, slack: 1, region: 10 };

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A step or a worksheet [default: all]
    pub step: Option<String>,
    /// Write only picture.png and the reference frames, and compile no mistakes
    #[arg(long)]
    pub quick: bool,
    /// Settle a git merge's conflicts in pictures and frames, by blessing their steps
    #[arg(long, conflicts_with_all = ["step", "quick"])]
    pub conflicts: bool,
}

/// Returns whether every blessed step holds up as `verify` would have it.
pub fn run(course: &Course, arguments: Arguments) -> Result<bool> {
    if arguments.conflicts {
        return settle_conflicts(course);
    }
    let steps = course.select(arguments.step.as_deref())?;
    steps.iter().try_for_each(|step| course.require_released(step))?;
    Ok(steps.iter().filter(|step| !bless(course, step, arguments.quick)).count() == 0)
}

/// Tells of each thing that is wrong with a step, and lets the work go on without it.
struct Problems<'a> {
    step: &'a Step,
    count: usize,
}

impl Problems<'_> {
    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        let tell = |why: &anyhow::Error| {
            println!("{} {}: {why:#}", sign(false), self.step);
            self.count += 1;
        };
        result.inspect_err(tell).ok()
    }
}

fn bless(course: &Course, step: &Step, quick: bool) -> bool {
    let mut problems = Problems { step, count: 0 };
    let (spec, mistakes) = (problems.note(step.spec()), problems.note(Mistakes::of(step)));
    let program = Program::of_step(course, step)
        .context("the solution does not compile as a student's crate");
    let program = problems.note(program);
    let Some(spec) = spec else { return false };
    problems.note(course.replaced_by(step));
    let fits = problems.note(require_students_libraries(course, step, &spec));
    let Some(program) = program.filter(|_| fits.is_some()) else { return false };

    problems.note(picture(&program, &spec.picture, &step.folder.join("picture.png")));
    let Some(written) = problems.note(frames(step, &spec, &program)) else { return false };
    if quick {
        println!("{step}: picture.png and {} frames are up to date", spec.probes.len());
        return problems.count == 0;
    }
    let sound = mistakes.and_then(|it| problems.note(try_mistakes(course, step, it, written)));
    sound == Some(true) && problems.count == 0
}

fn require_students_libraries(course: &Course, step: &Step, spec: &Spec) -> Result<()> {
    let own = Workbench::new(course, &step.worksheet).folder.join("Cargo.toml");
    let libraries = |manifest: &Path| {
        let manifest: toml::Table = files::read_toml(manifest)?;
        let table = manifest.get("dependencies").and_then(toml::Value::as_table);
        anyhow::Ok(table.into_iter().flat_map(|it| it.keys().cloned()).collect::<BTreeSet<_>>())
    };
    let missing = Vec::from_iter(&libraries(&step.folder.join("Cargo.toml"))? - &libraries(&own)?);
    let is_students = spec.judge != Judge::None || step.number == 0;
    ensure!(
        missing.is_empty() || !is_students,
        "the solution would not compile in the student's crate, as {} lacks {}. Add that there, or have the scene offer it",
        course.show(&own),
        missing.join(", ")
    );
    Ok(())
}

/// Writes the reference frames, and returns the files.
fn frames(step: &Step, spec: &Spec, program: &Program) -> Result<BTreeSet<PathBuf>> {
    let mut expected = program.right_answers(&spec.probes)?;
    // A captured frame is drawn twice, so each is asked for as a verdict would ask for it.
    for (index, answer) in expected.iter_mut().enumerate().filter(|_| spec.judge != Judge::None) {
        let captured = Probe { capture: true, ..spec.probes[index].clone() };
        let asked = [Probe::leading_up_to(&spec.probes, index), &[captured]].concat();
        answer.capture = program.right_answers(&asked)?.pop().and_then(|it| it.capture);
    }
    references(step, spec.judge, &spec.probes, &expected)
}

/// Writes the symptoms, takes away what else is in `frames/`, and returns whether all verdicts are right.
fn try_mistakes(
    course: &Course,
    step: &Step,
    mistakes: Mistakes,
    mut written: BTreeSet<PathBuf>,
) -> Result<bool> {
    let (trial, examiner) = (Trial::prepare(course, step, mistakes)?, Examiner::of(step)?);
    if examiner.known().is_err() {
        files::remove(&Examiner::signatures_file(step))?;
    }
    let mut verdicts = trial.verdicts(None)?;
    written.extend(known_mistakes(&trial, &verdicts)?);
    for stale in sources::files_under(&step.frames())?.iter().filter(|it| !written.contains(*it)) {
        files::remove(stale)?;
    }
    let known = examiner.known()?;
    for verdict in &mut verdicts {
        if let Verdict::Wrong(findings) = verdict {
            findings.recognise(&known);
        }
    }
    verify::assess(&trial, &verdicts, "blessed")
}

/// Neither side's picture is right after a merge: the merged code's is.
fn settle_conflicts(course: &Course) -> Result<bool> {
    let git =
        |line: &[&str]| process::output(Command::new("git").current_dir(&course.root).args(line));
    let unmerged = git(&["diff", "--name-only", "--relative", "--diff-filter=U", "-z"])?;
    let is_made = |name: &&str| {
        name.starts_with("crates/") && (name.contains("/frames/") || name.ends_with("/picture.png"))
    };
    let (made, written): (Vec<_>, Vec<_>) = unmerged.split_terminator('\0').partition(is_made);
    ensure!(
        written.is_empty(),
        "first settle these by hand, and `git add` them:\n  {}",
        written.join("\n  ")
    );
    let mut sound = true;
    for step in course
        .steps()
        .filter(|step| made.iter().any(|it| course.root.join(it).starts_with(&step.folder)))
    {
        let folder = sources::relative_name(&step.folder, &course.root);
        if bless(course, step, false) {
            git(&["add", "--all", &format!("{folder}/frames"), &format!("{folder}/picture.png")])?;
        } else {
            sound = false;
        }
    }
    let left = git(&["diff", "--name-only", "--diff-filter=U"])?;
    match left.is_empty() {
        true => println!("Settled {} conflicts. To finish the merge: git commit", made.len()),
        false => println!("Still in conflict:\n{left}"),
    }
    Ok(sound && left.is_empty())
}

/// Writes what each mistake looks like, and what is found of it. Returns the files.
fn known_mistakes(trial: &Trial, verdicts: &[Verdict]) -> Result<Vec<PathBuf>> {
    let (mut written, mut signatures) = (Vec::new(), Signatures::new());
    for (candidate, verdict) in trial.candidates.iter().zip(verdicts) {
        if let (Role::Mistake(mistake), Verdict::Wrong(findings)) = (&candidate.role, verdict) {
            write_small(&mistake.symptom_file(trial.step), findings.symptom.0.clone().into())?;
            written.push(mistake.symptom_file(trial.step));
            signatures.insert(mistake.name.clone(), findings.signature());
        }
    }
    if !signatures.is_empty() {
        let file = Examiner::signatures_file(trial.step);
        write_if_changed(&file, (serde_json::to_string_pretty(&signatures)? + "\n").as_bytes())?;
        written.push(file);
    }
    Ok(written)
}

/// Writes the frames and their captures, and the exports if they are what is judged. Returns the files.
fn references(
    step: &Step,
    judge: Judge,
    probes: &[Probe],
    answers: &[Answer],
) -> Result<BTreeSet<PathBuf>> {
    let mut written = BTreeSet::new();
    for (probe, answer) in probes.iter().zip(answers) {
        let Answer { frame, export, capture, .. } = answer;
        let is_unchanged = Answer::load_pictures(&step.frames(), &probe.name).is_ok_and(|old| {
            [judge, SAME_FRAME].iter().all(|&judge| judge::compare(judge, answer, &old).is_none())
        });
        let path = Answer::frame_path(&step.frames(), &probe.name);
        if !is_unchanged {
            write_small(&path, without_idle_alpha(frame))?;
        }
        written.insert(path);
        if let Some(capture) = capture {
            let path = Answer::capture_path(&step.frames(), &probe.name);
            write_if_changed(&path, &capture.clone().into_reference().to_bytes(9)?)?;
            written.insert(path);
        }
        if let Judge::Mask { .. } | Judge::Points { .. } = judge {
            let export = export
                .as_ref()
                .ok_or_else(|| anyhow!("{step} is judged by its export, and exports nothing"))?;
            let path = export.path(&step.frames(), &probe.name);
            match export {
                Export::Mask(mask) => write_small(&path, mask.clone().into())?,
                Export::Points(_) if is_unchanged && path.exists() => {}
                other => other.save(&path)?,
            }
            written.insert(path);
        }
    }
    Ok(written)
}

/// The README's picture is a screenshot, with smooth edges.
fn picture(program: &Program, probe: &Probe, path: &Path) -> Result<()> {
    let plain = probe.has_no_input() && probe.orbit == [0.0; 2] && probe.frames_before == 0;
    ensure!(
        plain,
        "`picture` takes only what the command line does: size, time, pointer, set and files"
    );
    let folder = tempfile::tempdir()?;
    let shot = folder.path().join("picture.png");
    process::require(
        program.command(folder.path()).args(probe.arguments()).arg("--screenshot").arg(&shot),
    )?;
    let answer = |frame| Answer { frame, export: None, report: Default::default(), capture: None };
    let seen = |path| files::read_image(path).map(|it| answer(it.into_rgba8()));
    let new = seen(&shot)?;
    if seen(path).is_ok_and(|old| judge::compare(SAME_PICTURE, &new, &old).is_none()) {
        return Ok(());
    }
    write_small(path, files::read_image(&shot)?)
}

fn without_idle_alpha(frame: &RgbaImage) -> DynamicImage {
    let image = DynamicImage::from(frame.clone());
    if frame.pixels().all(|pixel| pixel[3] == 255) { image.into_rgb8().into() } else { image }
}

/// Writes a PNG that is to be committed: as small as it can be, and only if its pixels have changed.
fn write_small(path: &Path, image: DynamicImage) -> Result<()> {
    if files::read_image(path).is_ok_and(|old| old == image) {
        return Ok(());
    }
    let mut png = Vec::new();
    image.write_with_encoder(PngEncoder::new_with_quality(
        &mut png,
        CompressionType::Best,
        FilterType::Adaptive,
    ))?;
    sources::write_file(path, png)
}

fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        Ok(())
    } else {
        sources::write_file(path, bytes)
    }
}
