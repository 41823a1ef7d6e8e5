use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};
use probe::{Answer, Export, Probe};

use super::verify;
use judge::Verdict;

use crate::course::{Course, Judge, Step};
use crate::examiner::{Examiner, Signatures};
use crate::mistakes::Mistakes;
use crate::program::Program;
use crate::trial::{Role, Trial};
use crate::{process, sources};

#[derive(clap::Args)]
pub struct Arguments {
    /// A step or a worksheet [default: all]
    pub step: Option<String>,
    /// Write only picture.png and the reference frames, and compile no mistakes
    #[arg(long)]
    pub quick: bool,
}

/// Returns whether every blessed step holds up as `verify` would have it.
pub fn run(course: &Course, arguments: Arguments) -> Result<bool> {
    let mut sound = true;
    for step in course.select(arguments.step.as_deref())? {
        course.require_released(step)?;
        let spec = step.spec()?;
        let program = Program::of_step(course, step)?;
        let capture = spec.judge != Judge::None;
        let probes: Vec<_> = spec.probes.iter().map(|it| Probe { capture, ..it.clone() }).collect();
        // A captured frame is drawn twice, so each is asked for as a verdict would ask for it.
        let mut expected = program.right_answers(&spec.probes).with_context(|| step.to_string())?;
        for (index, answer) in expected.iter_mut().enumerate().filter(|_| capture) {
            let asked =
                [Probe::leading_up_to(&spec.probes, index), &probes[index..=index]].concat();
            answer.capture = program.right_answers(&asked)?.pop().and_then(|it| it.capture);
        }
        let mut written = references(step, spec.judge, &spec.probes, &expected)?;
        picture(&program, &spec.picture, &step.folder.join("picture.png"))?;
        if arguments.quick {
            println!("{step}: wrote picture.png and {} frames", spec.probes.len());
            continue;
        }

        let trial = Trial::prepare(course, step, Mistakes::of(step)?)?;
        files::remove(&Examiner::signatures_file(step))?;
        let mut verdicts = trial.verdicts(None)?;
        written.extend(known_mistakes(&trial, &verdicts)?);
        let known = Examiner::of(step)?.known()?;
        for verdict in &mut verdicts {
            if let Verdict::Wrong(findings) = verdict {
                findings.recognise(&known);
            }
        }
        for stale in
            sources::files_under(&step.frames())?.into_iter().filter(|path| !written.contains(path))
        {
            files::remove(&stale)?;
        }
        sound &= verify::assess(&trial, &verdicts, "blessed")?;
    }
    Ok(sound)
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
        sources::write_file(&file, serde_json::to_string_pretty(&signatures)? + "\n")?;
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
    for (probe, Answer { frame, export, capture, .. }) in probes.iter().zip(answers) {
        let path = Answer::frame_path(&step.frames(), &probe.name);
        write_small(&path, without_idle_alpha(frame))?;
        written.insert(path);
        if let Some(capture) = capture {
            let path = Answer::capture_path(&step.frames(), &probe.name);
            sources::write_file(&path, capture.clone().into_reference().to_bytes(9)?)?;
            written.insert(path);
        }
        if let Judge::Mask { .. } | Judge::Points { .. } = judge {
            let export = export
                .as_ref()
                .ok_or_else(|| anyhow!("{step} is judged by its export, and exports nothing"))?;
            let path = export.path(&step.frames(), &probe.name);
            match export {
                Export::Mask(mask) => write_small(&path, mask.clone().into())?,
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
