use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use console::{Style, style};
use image::RgbaImage;
use probe::Probe;
use similar::ChangeTag;

use crate::changes::{self, ChangedFile, Line};
use crate::course::{Course, Step};
use crate::program::Compiler;
use crate::sources::Sources;
use crate::student::Workbench;

#[derive(clap::Args)]
pub struct Arguments {
    /// A step, which is compared with the one before it; or your crate, such as my-planar, which is
    /// compared with the code that your step began from
    step: String,
    /// Show the change from STEP to this one instead
    other: Option<String>,
    /// Also write both frames and their difference
    #[arg(long, value_name = "FILE.png", value_parser = |text: &str| files::named(text, "png"))]
    image: Option<PathBuf>,
}

/// One side of a comparison.
struct Side<'a> {
    package: String,
    /// The step itself, or the one that the student is on.
    step: &'a Step,
    sources: Sources,
}

pub fn run(course: &Course, arguments: Arguments) -> Result<()> {
    let named = side(course, &arguments.step)?;
    let (old, new) = match &arguments.other {
        Some(other) => (named, side(course, other)?),
        None => {
            let first = || {
                format!(
                    "{} is where its worksheet begins; name another step to compare it with",
                    named.step
                )
            };
            let before = course.before(named.step).with_context(first)?;
            let sources = Sources::at_start_of(course, named.step, before)?;
            (Side { package: before.name.clone(), step: before, sources }, named)
        }
    };
    super::print_long(&text(&old, &new)?)?;

    if let Some(path) = &arguments.image {
        let probe = Probe { name: "picture".into(), ..new.step.spec()?.picture };
        let [before, after] = [frame(course, &old, &probe)?, frame(course, &new, &probe)?];
        ensure!(before.dimensions() == after.dimensions(), "the two frames are of different sizes");
        let differs = |x, y| (0..3).any(|it| before[(x, y)][it].abs_diff(after[(x, y)][it]) > 2);
        let differing: Vec<_> = after
            .enumerate_pixels()
            .map(|(x, y, _)| (x, y))
            .filter(|&(x, y)| differs(x, y))
            .collect();
        files::write_png(
            path,
            &judge::side_by_side([(&old.package, &before), (&new.package, &after)], &differing),
        )?;
        println!("{} pixels differ ({probe}): see {}", differing.len(), path.display());
    }
    Ok(())
}

fn side<'a>(course: &'a Course, name: &str) -> Result<Side<'a>> {
    let Some(worksheet) = name.strip_prefix("my-") else {
        let step = course.step(name)?;
        return Ok(Side {
            package: step.name.clone(),
            step,
            sources: Sources::of_step(course, step)?,
        });
    };
    let bench = Workbench::new(course, &course.worksheet(worksheet)?.name);
    bench.require_work()?;
    let step = bench.current(course)?;
    Ok(Side { package: bench.package(), step, sources: bench.sources()? })
}

fn frame(course: &Course, side: &Side, probe: &Probe) -> Result<RgbaImage> {
    let run = match Compiler::for_step(course, side.step)?.compile(&side.sources)? {
        Ok(program) => program.ask(std::slice::from_ref(probe))?,
        Err(verdict) => Err(verdict),
    };
    Ok(run.map_err(|verdict| anyhow!("{}: {verdict}", side.package))?.answers.remove(0).frame)
}

/// A unified diff of every file, with the words that changed picked out.
fn text(old: &Side, new: &Side) -> Result<String> {
    let mut text = String::new();
    for ChangedFile { name, hunks } in changes::between(&old.sources, &new.sources) {
        let heading = format!("--- {}/{name}\n+++ {}/{name}", old.package, new.package);
        writeln!(text, "{}", style(heading).bold())?;
        for hunk in hunks {
            writeln!(text, "{}", style(hunk.header).cyan())?;
            for Line { tag, pieces } in hunk.lines {
                let colour = match tag {
                    ChangeTag::Delete => Style::new().red(),
                    ChangeTag::Insert => Style::new().green(),
                    ChangeTag::Equal => Style::new(),
                };
                write!(text, "{}", colour.apply_to(tag))?;
                for (changed, words) in pieces {
                    let colour =
                        if changed { colour.clone().bold().underlined() } else { colour.clone() };
                    write!(text, "{}", colour.apply_to(words))?;
                }
                writeln!(text)?;
            }
        }
    }
    if text.is_empty() {
        writeln!(text, "{} and {} have the same Rust and GLSL.", old.package, new.package)?;
    }
    Ok(text)
}
