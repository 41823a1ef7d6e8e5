//! Every program whose verdict on a step is known beforehand.

use anyhow::{Context, Result, anyhow};
use judge::Verdict;
use probe::Probe;
use rayon::prelude::*;

use crate::course::{Course, Judge, Step};
use crate::examiner::Examiner;
use crate::mistakes::{Mistakes, Variant};
use crate::program::{Compiler, PATIENCE, Program};

pub struct Trial<'a> {
    pub step: &'a Step,
    /// The solution comes first.
    pub candidates: Vec<Candidate>,
    /// Why each of the others could not be made.
    pub unmade: Vec<String>,
}

pub struct Candidate {
    pub name: String,
    pub role: Role,
    pub program: Program,
}

pub enum Role {
    Right,
    /// The step before, from which the exercise begins.
    Before,
    Mistake(Variant),
}

impl<'a> Trial<'a> {
    pub fn prepare(course: &Course, step: &'a Step, mistakes: Mistakes) -> Result<Self> {
        let built = |name: &str, role, step: &Step| {
            let program = Program::of_step(course, step)?;
            anyhow::Ok(Candidate { name: name.into(), role, program })
        };
        let mut candidates = vec![built("the solution", Role::Right, step)?];
        if step.spec()?.judge == Judge::None {
            return Ok(Self { step, candidates, unmade: Vec::new() });
        }
        let before = course
            .before(step)
            .with_context(|| format!("{step} is starting code, so its judge must be \"none\""))?;
        candidates.push(built("the step before", Role::Before, before)?);

        let (solution, compiler) = (&candidates[0].program, Compiler::for_step(course, step)?);
        let wrong = mistakes.wrong.into_par_iter().map(|it| ("mistake", it));
        let variants = wrong.chain(mistakes.right.into_par_iter().map(|it| ("alternative", it)));
        let compiled = variants.map(|(kind, variant)| {
            let name = format!("the {kind} `{}`", variant.name);
            let sources =
                variant.apply(&solution.sources).with_context(|| format!("{step}: {name}"))?;
            let program = compiler.recompile(solution, &sources)?;
            let program = program.map_err(|verdict| anyhow!("{step}: {name}: {verdict}"))?;
            let role = if kind == "mistake" { Role::Mistake(variant) } else { Role::Right };
            Ok(Candidate { name, role, program })
        });
        let mut unmade = Vec::new();
        for compiled in compiled.collect::<Vec<Result<_>>>() {
            match compiled {
                Ok(candidate) => candidates.push(candidate),
                Err(why) => unmade.push(format!("{why:#}")),
            }
        }
        Ok(Self { step, candidates, unmade })
    }

    /// Each candidate's verdict, on the usual driver or on one of Mesa's by name.
    pub fn verdicts(&self, driver: Option<&str>) -> Result<Vec<Verdict>> {
        let examiner = Examiner::of(self.step)?;
        let driver: Vec<_> = driver.into_iter().flat_map(crate::testing::mesa_driver).collect();
        let examine = |Candidate { program, role, .. }: &Candidate| {
            let ask = |probes: &[Probe]| program.ask_with(probes, &driver, PATIENCE * 10);
            let mut verdict = examiner.verdict(ask(&examiner.probes)?);
            if !matches!(role, Role::Before) {
                examiner.explain(&mut verdict, ask)?;
            }
            Ok(verdict)
        };
        self.candidates.par_iter().map(examine).collect()
    }
}
