//! The checker's own check.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use console::style;
use judge::{Findings, Verdict};
use rayon::prelude::*;

use crate::course::{Course, Step};
use crate::examiner::Examiner;
use crate::grading::{Suspicion, Unseen};
use crate::mistakes::{Mistakes, Variant};
use crate::scratch;
use crate::terminal::sign;
use crate::trial::{Candidate, Role, Trial};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A step or a worksheet [default: all]
    pub step: Option<String>,
    /// Also judge on softpipe, Mesa's other software rasteriser, which must give the same verdicts
    #[arg(long)]
    pub softpipe: bool,
    /// Only print what a student would be told for each edit in a file like mistakes.toml
    #[arg(long = "try", value_name = "FILE.toml", requires = "step", conflicts_with = "softpipe")]
    pub slips: Option<PathBuf>,
}

/// Returns whether every step holds up.
pub fn run(course: &Course, arguments: Arguments) -> Result<bool> {
    let steps = course.select(arguments.step.as_deref())?;
    if let Some(file) = &arguments.slips {
        ensure!(steps.len() == 1, "--try takes one step, and not a worksheet");
        return try_slips(course, steps[0], Mistakes::read(file)?).map(|()| true);
    }
    let verify = |step| {
        course.replaced_by(step)?;
        let trial = Trial::prepare(course, step, Mistakes::of(step)?)?;
        let verdicts = trial.verdicts(None)?;
        let mut sound = assess(&trial, &verdicts, "verified")?;
        if arguments.softpipe {
            let mut others = trial.verdicts(Some("softpipe"))?;
            excuse_a_few(&mut others, &verdicts);
            sound &= drivers_agree(&trial, &verdicts, &others);
            sound &= assess(&trial, &others, "verified on softpipe")?;
        }
        sound &= right_answers_pass_unseen_probes(&trial)?;
        Ok((sound, diagnosed(&trial, &verdicts)))
    };
    let results = steps.into_par_iter().map(verify).collect::<Result<Vec<_>>>()?;

    let diagnosed: Vec<bool> = results.iter().flat_map(|(_, it)| it.clone()).collect();
    let (found, all) = (diagnosed.iter().filter(|&&it| it).count(), diagnosed.len());
    println!("With no mistake known to it, the diagnosis finds {found} of {all}.");
    let is_enough = arguments.step.is_some() || 10 * found >= 9 * all;
    Ok(is_enough && results.iter().all(|(sound, _)| *sound))
}

fn try_slips(course: &Course, step: &Step, slips: Mistakes) -> Result<()> {
    let trial = Trial::prepare(course, step, slips)?;
    ensure!(trial.unmade.is_empty(), "{}", trial.unmade.join("\n"));
    for (candidate, verdict) in trial.candidates.iter().zip(trial.verdicts(None)?).skip(2) {
        println!("{} {verdict}\n", style(format!("{step}, {}:", candidate.name)).bold());
        if let Verdict::Wrong(findings) = verdict {
            findings.hints().iter().for_each(|hint| println!("{} {hint}\n", style("Hint:").cyan()));
        }
    }
    Ok(())
}

/// For each mistake that says where it is, whether the diagnosis finds anything.
fn diagnosed(trial: &Trial, verdicts: &[Verdict]) -> Vec<bool> {
    let found = |(candidate, verdict): (&Candidate, &Verdict)| match (&candidate.role, verdict) {
        (Role::Mistake(mistake), Verdict::Wrong(findings)) if !mistake.points_at.is_empty() => {
            Some(!findings.diagnosis.is_empty() && !misleads(mistake, findings))
        }
        _ => None,
    };
    trial.candidates.iter().zip(verdicts).filter_map(found).collect()
}

fn misleads(Variant { points_at, .. }: &Variant, findings: &Findings) -> bool {
    let is_right = |finding| points_at.iter().any(|place| place.has(finding));
    !points_at.is_empty() && !findings.diagnosis.iter().all(is_right)
}

/// Where the findings of a verdict point.
fn places(verdict: &Verdict) -> Vec<String> {
    match verdict {
        Verdict::Wrong(findings) => findings.diagnosis.iter().map(|it| it.place()).collect(),
        _ => Vec::new(),
    }
}

/// A mistake that z-fights, or spoils only a few pixels, looks otherwise on another rasteriser, and
/// gets its diagnosis there without the teacher's words. One in five may.
fn excuse_a_few(others: &mut [Verdict], usual: &[Verdict]) {
    let unnamed = others.iter_mut().zip(usual).filter_map(|verdicts| match verdicts {
        (Verdict::Wrong(there), Verdict::Wrong(here))
            if there.known.is_empty() && !there.diagnosis.is_empty() =>
        {
            Some((there, here))
        }
        _ => None,
    });
    unnamed.take(usual.len() / 5).for_each(|(there, here)| there.known.clone_from(&here.known));
}

fn drivers_agree(trial: &Trial, these: &[Verdict], those: &[Verdict]) -> bool {
    let pairs = these.iter().map(places).zip(those.iter().map(places));
    let differing = trial.candidates.iter().zip(pairs).filter(|(_, (here, there))| here != there);
    let tell = |(Candidate { name, .. }, (here, there)): &(&Candidate, (Vec<_>, Vec<_>))| {
        let cross = sign(false);
        println!(
            "{cross} {}: {name} is blamed on {here:?}, and on softpipe on {there:?}.",
            trial.step
        );
    };
    differing.inspect(tell).count() == 0
}

/// Whether `grade` would be fair to the alternatives.
fn right_answers_pass_unseen_probes(trial: &Trial) -> Result<bool> {
    let right = trial.candidates[1..].iter().filter(|it| matches!(it.role, Role::Right));
    let unseen = Unseen::new(&Examiner::of(trial.step)?, &trial.candidates[0].program)?;
    let mut sound = true;
    for Candidate { name, program, .. } in right {
        if let Suspicion::Doubt(probe) | Suspicion::Replay(probe) = unseen.examine(program)? {
            let cross = sign(false);
            println!("{cross} {}: {name} is far off in an unseen frame ({probe}).", trial.step);
            sound = false;
        }
    }
    Ok(sound)
}

/// Prints each verdict that is not as it should be, and returns whether all are.
pub fn assess(trial: &Trial, verdicts: &[Verdict], done: &str) -> Result<bool> {
    let (step, mut sound) = (trial.step, trial.unmade.is_empty());
    trial.unmade.iter().for_each(|why| println!("{} {why}", sign(false)));
    for (Candidate { name, role, .. }, verdict) in trial.candidates.iter().zip(verdicts) {
        let Some(complaint) = complaint(role, verdict) else { continue };
        println!("{} {step}: {name} {complaint}\n{verdict}", sign(false));
        if let Some(fault) = verdict.worst_fault() {
            let file = format!("{step}, {}.png", name.replace('`', ""));
            let path = scratch::folder("verify")?.join(file);
            files::write_png(&path, &fault.picture())?;
            println!("See {}\n", path.display());
        }
        sound = false;
    }
    if sound {
        let count = |is_one: fn(&Role) -> bool| {
            trial.candidates.iter().filter(|it| is_one(&it.role)).count()
        };
        let (right, wrong) =
            (count(|it| matches!(it, Role::Right)), count(|it| matches!(it, Role::Mistake(_))));
        println!("{} {step} {done}: {right} right, {wrong} wrong and named", sign(true));
    }
    Ok(sound)
}

fn complaint(role: &Role, verdict: &Verdict) -> Option<String> {
    Some(match (role, verdict) {
        (Role::Right, Verdict::Pass) => return None,
        (Role::Right, _) => "must pass.".into(),
        // A missing parameter alone would fail it for the wrong reason.
        (Role::Before, Verdict::Wrong(findings)) if !findings.faults.is_empty() => return None,
        (Role::Before, _) => "must fail on its results. Add a probe that shows what is new.".into(),
        (Role::Mistake(mistake), Verdict::Wrong(findings)) if misleads(mistake, findings) => {
            format!("is blamed on {:?}, which its `points_at` does not allow.", places(verdict))
        }
        (Role::Mistake(mistake), Verdict::Wrong(findings)) => {
            let is_named = findings.known.iter().any(|message| message == mistake.message.trim());
            (!is_named).then(|| "fails, but is not named. Bless again.".into())?
        }
        (Role::Mistake(_), _) => "must fail on its results. Add a probe that shows it.".into(),
    })
}
