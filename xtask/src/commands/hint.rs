use anyhow::Result;
use console::style;
use judge::Verdict;

use super::check;
use crate::course::{Course, Step};
use crate::student::Workbench;
use crate::terminal;

pub fn run(course: &Course) -> Result<()> {
    let (bench, step) = Workbench::latest(course)?;
    let sources = bench.sources()?;
    let is_begun = bench.has_work()? && !bench.is_untouched(course, step, &sources);
    let verdict = is_begun.then(|| check::examine(course, step, &sources)).transpose()?;
    let hints = next(&bench, step, verdict.as_ref().map(|(_, verdict)| verdict))?;
    println!("{}\n\n{}", style(step).bold(), terminal::wrapped(&hints));
    Ok(())
}

/// First what is wrong with an attempt now. Each time that is asked for again, one more of the
/// step's own hints follows it.
pub fn next(bench: &Workbench, step: &Step, verdict: Option<&Verdict>) -> Result<String> {
    let now = match verdict {
        Some(Verdict::Wrong(findings)) => findings.hints(),
        Some(Verdict::Pass) | None => Vec::new(),
        Some(other) => vec![format!("{} Mend that first.", other.headline())],
    };
    let (hints, fault) = (step.spec()?.hints, crc32fast::hash(now.concat().as_bytes()));
    let shown = bench.update(|progress| {
        if !now.is_empty() && progress.hinted_fault.replace(fault) != Some(fault) {
            return None;
        }
        let shown = progress.hints.entry(step.name.clone()).or_default();
        *shown = hints.len().min(shown.saturating_add(1));
        Some(*shown)
    })?;

    let label = |words: &str| style(words).cyan().bold().to_string();
    let mut paragraphs: Vec<_> =
        now.iter().map(|hint| format!("{} {hint}", label("As it is now."))).collect();
    for (number, hint) in (1..=shown.unwrap_or(0)).zip(&hints) {
        paragraphs.push(format!(
            "{} {}",
            label(&format!("Hint {number} of {}.", hints.len())),
            hint.trim()
        ));
    }
    match shown {
        None => paragraphs.push("Ask again for a hint on the step as a whole.".into()),
        Some(shown) if shown == hints.len() => {
            let answer =
                step.is_released().then(|| format!(" The answer itself: cargo xtask diff {step}"));
            paragraphs.push(format!("There are no more hints.{}", answer.unwrap_or_default()));
        }
        Some(_) => {}
    }
    Ok(paragraphs.join("\n\n"))
}
