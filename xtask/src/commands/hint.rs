use anyhow::Result;
use console::style;

use crate::course::{Course, Step};
use crate::student::Workbench;
use crate::terminal;

pub fn run(course: &Course) -> Result<()> {
    let (bench, step) = Workbench::latest(course)?;
    println!("{}\n\n{}", style(step).bold(), terminal::wrapped(&next(&bench, step)?));
    Ok(())
}

/// The hints that the student has had for a step, and one more.
pub fn next(bench: &Workbench, step: &Step) -> Result<String> {
    let hints = step.spec()?.hints;
    let shown = bench.update(|progress| {
        let shown = progress.hints.entry(step.name.clone()).or_default();
        *shown = hints.len().min(shown.saturating_add(1));
        *shown
    })?;
    let label = |number| style(format!("Hint {number} of {}.", hints.len())).cyan().bold();
    let mut paragraphs: Vec<_> = (1..=shown)
        .zip(&hints)
        .map(|(number, hint)| format!("{} {}", label(number), hint.trim()))
        .collect();
    if shown == hints.len() {
        let answer =
            step.is_released().then(|| format!(" The answer itself: cargo xtask diff {step}"));
        paragraphs.push(format!("There are no more hints.{}", answer.unwrap_or_default()));
    }
    Ok(paragraphs.join("\n\n"))
}
