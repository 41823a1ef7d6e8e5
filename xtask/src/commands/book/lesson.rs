//! A step's page: its README, with the demo over its picture, and hints and solution folded away.

use std::sync::LazyLock;

use anyhow::Result;
use maud::Markup;
use probe::Probe;
use regex_lite::{Captures, Regex};

use super::site::Site;
use super::{editor, html};
use crate::changes;
use crate::course::{Spec, Step};
use crate::sources::Sources;

static PICTURE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^!\[([^\]]*)\]\((?:\./)?picture\.png\)[ \t]*$").expect("a valid pattern")
});

pub fn page(site: &Site, step: &Step, live: bool) -> Result<String> {
    let spec = step.spec()?;
    let picture = step.folder.join("picture.png");
    site.copy(&picture, &site.place(&picture))?;

    let mut text = files::read_text(&step.readme())?.replace("\r\n", "\n");
    if live {
        // A page cannot open the picture's files, and has no use for their paths.
        let moment = Probe { files: Default::default(), ..spec.picture.clone() };
        let moment = serde_json::to_string(&moment)?;
        let has_editor = editor::write(site, step, &spec)?;
        let demo = |description: &str| {
            html::inert(html::demo(step, description, spec.picture.size, &moment, has_editor))
        };
        text = if PICTURE.is_match(&text) {
            PICTURE.replace(&text, |found: &Captures| demo(&found[1])).into_owned()
        } else {
            format!("{text}\n\n{}\n", demo(&step.title()?))
        };
    }
    text.insert_str(end_of_task(&text), &format!("\n\n{}\n", help(site, step, &spec)?));
    Ok(text)
}

/// Where the task ends; or the page, if it sets none.
fn end_of_task(text: &str) -> usize {
    let after_heading = text.find("\n## Task").map(|start| start + 1);
    after_heading.and_then(|start| Some(start + text[start..].find("\n## ")?)).unwrap_or(text.len())
}

fn help(site: &Site, step: &Step, spec: &Spec) -> Result<String> {
    let mut help = String::new();
    for (number, hint) in (1..).zip(&spec.hints) {
        help += &html::fold("hint", &format!("Hint {number} of {}", spec.hints.len()), hint.trim());
    }
    if !step.is_released() {
        return Ok(help);
    }
    let new = Sources::of_step(site.course, step)?;
    let mut label = "The starting code, file by file";
    if let Some(before) = site.course.before(step) {
        let old = Sources::at_start_of(site.course, step, before)?;
        let diffs = changes::between(&old, &new);
        help += &fold_of_code(
            &format!("Solution: the change from {before}"),
            diffs.iter().map(html::diff),
        );
        label = "Solution: the finished files, to copy";
    }
    let listings = new.0.keys().rev().map(|name| html::listing(name, &new.text(name)));
    help += &fold_of_code(label, listings);
    Ok(help)
}

fn fold_of_code(label: &str, files: impl Iterator<Item = Markup>) -> String {
    html::fold("solution", label, &files.map(html::inert).collect::<String>())
}
