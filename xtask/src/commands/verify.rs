//! The checker's own check.

use anyhow::{Context, Result, anyhow};
use console::style;
use judge::Verdict;
use rayon::prelude::*;

use crate::course::{Course, Judge, Step};
use crate::examiner::Examiner;
use crate::grading::{Suspicion, Unseen};
use crate::mistakes::{Mistakes, Variant};
use crate::program::{Compiler, PATIENCE, Program, Run};
use crate::scratch;

#[derive(clap::Args)]
pub struct Arguments {
    /// A step or a worksheet [default: all]
    pub step: Option<String>,
    /// Also judge on softpipe, Mesa's other software rasteriser, against the same frames
    #[arg(long)]
    pub softpipe: bool,
}

/// Returns whether every step holds up.
pub fn run(course: &Course, arguments: Arguments) -> Result<bool> {
    let verify = |step| {
        course.replaced_by(step)?;
        let trial = Trial::prepare(course, step)?;
        let mut sound = trial.assess(trial.runs(None)?, "verified")?;
        if arguments.softpipe {
            sound &= trial.assess(trial.runs(Some("softpipe"))?, "verified on softpipe")?;
        }
        anyhow::Ok(trial.right_answers_pass_unseen_probes()? && sound)
    };
    let steps = course.select(arguments.step.as_deref())?;
    let results: Result<Vec<_>> = steps.into_par_iter().map(verify).collect();
    Ok(!results?.contains(&false))
}

/// Every program whose verdict on a step is known beforehand.
pub struct Trial<'a> {
    step: &'a Step,
    pub candidates: Vec<Candidate>,
}

pub struct Candidate {
    pub name: String,
    pub role: Role,
    program: Program,
}

pub enum Role {
    Right,
    /// The step before, from which the exercise begins.
    Before,
    Mistake(Variant),
}

impl<'a> Trial<'a> {
    pub fn prepare(course: &Course, step: &'a Step) -> Result<Self> {
        let built = |name: &str, role, step: &Step| {
            anyhow::Ok(Candidate {
                name: name.into(),
                role,
                program: Program::of_step(course, step)?,
            })
        };
        let mut candidates = vec![built("the solution", Role::Right, step)?];
        if step.spec()?.judge == Judge::None {
            return Ok(Self { step, candidates });
        }
        let before = course
            .before(step)
            .with_context(|| format!("{step} is starting code, so its judge must be \"none\""))?;
        candidates.push(built("the step before", Role::Before, before)?);

        let (solution, compiler) = (&candidates[0].program, Compiler::for_step(course, step)?);
        let Mistakes { wrong, right, .. } = Mistakes::of(step)?;
        let variants: Vec<_> = wrong
            .into_iter()
            .map(|it| (true, it))
            .chain(right.into_iter().map(|it| (false, it)))
            .collect();
        let compiled = variants.into_par_iter().map(|(is_wrong, variant)| {
            let name = format!(
                "the {} `{}`",
                if is_wrong { "mistake" } else { "alternative" },
                variant.name
            );
            let sources =
                variant.apply(&solution.sources).with_context(|| format!("{step}: {name}"))?;
            let program = compiler.recompile(solution, &sources)?;
            let program = program.map_err(|verdict| anyhow!("{step}: {name}: {verdict}"))?;
            Ok(Candidate {
                name,
                role: if is_wrong { Role::Mistake(variant) } else { Role::Right },
                program,
            })
        });
        let compiled = compiled.collect::<Result<Vec<_>>>()?;
        candidates.extend(compiled);
        Ok(Self { step, candidates })
    }

    /// Each candidate's answers, on the usual driver or on one of Mesa's by name.
    pub fn runs(&self, driver: Option<&str>) -> Result<Vec<Run>> {
        let probes = self.step.spec()?.probes;
        let driver: Vec<_> = driver.into_iter().flat_map(crate::testing::mesa_driver).collect();
        let run = |it: &Candidate| it.program.ask_with(&probes, &driver, PATIENCE * 10);
        self.candidates.par_iter().map(run).collect()
    }

    /// Whether `grade` would be fair to the alternatives.
    fn right_answers_pass_unseen_probes(&self) -> Result<bool> {
        let right = self.candidates[1..].iter().filter(|it| matches!(it.role, Role::Right));
        let unseen = Unseen::new(&Examiner::of(self.step)?, &self.candidates[0].program)?;
        let mut sound = true;
        for Candidate { name, program, .. } in right {
            if let Suspicion::Doubt(probe) | Suspicion::Replay(probe) = unseen.examine(program)? {
                let cross = style("✗").red();
                println!("{cross} {}: {name} is far off in an unseen frame ({probe}).", self.step);
                sound = false;
            }
        }
        Ok(sound)
    }

    /// Prints each verdict that is not as it should be, and returns whether all are.
    pub fn assess(&self, runs: Vec<Run>, done: &str) -> Result<bool> {
        let examiner = Examiner::of(self.step)?;
        let mut sound = true;
        for (Candidate { name, role, .. }, run) in self.candidates.iter().zip(runs) {
            let verdict = examiner.verdict(run);
            if let Some(complaint) = role.complaint(&verdict) {
                println!("{} {}: {name} {complaint}\n{verdict}", style("✗").red(), self.step);
                if let Some(fault) = verdict.worst_fault() {
                    let path = scratch::folder("verify")?.join(format!(
                        "{}, {}.png",
                        self.step,
                        name.replace('`', "")
                    ));
                    files::write_png(&path, &fault.picture())?;
                    println!("See {}\n", path.display());
                }
                sound = false;
            }
        }
        if sound {
            let mistakes =
                self.candidates.iter().filter(|it| matches!(it.role, Role::Mistake(_))).count();
            let right = self.candidates.iter().filter(|it| matches!(it.role, Role::Right)).count();
            println!(
                "{} {} {done}: {right} right, {mistakes} wrong and named",
                style("✓").green(),
                self.step
            );
        }
        Ok(sound)
    }
}

impl Role {
    fn complaint(&self, verdict: &Verdict) -> Option<&'static str> {
        match (self, verdict) {
            (Self::Right, Verdict::Pass) => None,
            (Self::Right, _) => Some("must pass."),
            // A missing parameter alone would fail it for the wrong reason.
            (Self::Before, Verdict::Wrong(findings)) if !findings.faults.is_empty() => None,
            (Self::Before, _) => {
                Some("must fail on its results. Add a probe that shows what is new.")
            }
            (Self::Mistake(mistake), Verdict::Wrong(findings)) => {
                let named = findings.causes.iter().any(|cause| cause.message == mistake.message);
                (!named).then_some("fails, but is not among the causes named. Bless again, or add a probe that tells it from the others.")
            }
            (Self::Mistake(_), _) => Some("must fail on its results. Add a probe that shows it."),
        }
    }
}
