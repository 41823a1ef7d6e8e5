//! Which pages there are, and in what order. All of it comes from the folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::html::{self, Card};
use super::lesson;
use super::markdown::add_page;
use super::site::Site;
use crate::course::{Step, Worksheet};
use crate::sources;

/// The manual's chapters in reading order. Any others follow, alphabetically.
const MANUAL: [&str; 10] = [
    "getting-started",
    "students",
    "debugging",
    "glkit",
    "instructors",
    "grading",
    "formats",
    "troubleshooting",
    "architecture",
    "performance",
];

/// Writes every page, and the table of contents.
pub fn write(site: &Site, live: &[&Step]) -> Result<()> {
    let mut summary = format!("[Welcome]({})\n\n# Worksheets\n\n", front_page(site)?);
    for worksheet in &site.course.worksheets {
        summary += &entry(0, &worksheet.title, &worksheet_page(site, worksheet)?);
        for step in &worksheet.steps {
            let text = lesson::page(site, step, live.contains(&step))?;
            summary += &entry(1, &numbered(step)?, &add_page(site, &step.readme(), &text)?);
        }
        if let Some(page) = worksheet.standalone.as_ref().map(|it| it.join("README.md")) {
            let text = files::read_text(&page)?;
            summary += &entry(1, title(&page, &text)?, &add_page(site, &page, &text)?);
        }
    }
    summary += "\n# Manual\n\n";
    summary += &manual(site)?;
    site.write("SUMMARY.md", summary)
}

fn entry(depth: usize, title: &str, place: &str) -> String {
    format!("{}- [{}](<{place}>)\n", "  ".repeat(depth), html::inert(title))
}

fn numbered(step: &Step) -> Result<String> {
    Ok(format!("{}. {}", step.number, step.title()?))
}

fn front_page(site: &Site) -> Result<String> {
    let mut cards = Vec::new();
    for worksheet in &site.course.worksheets {
        let Some(last) = worksheet.steps.last() else { continue };
        cards.push(Card {
            link: format!("{}/index.html", worksheet.name),
            picture: site.place(&last.folder.join("picture.png")),
            title: worksheet.title.clone(),
            text: worksheet.summary.clone(),
        });
    }
    let text = files::read_text(&site.design().join("front.md"))?;
    let text = text.replace("<!-- gallery -->", &html::inert(html::gallery(&cards)));
    add_page(site, &site.course.root.join("README.md"), &text)
}

fn worksheet_page(site: &Site, worksheet: &Worksheet) -> Result<String> {
    let folder = site.course.root.join("crates").join(&worksheet.name);
    let mut cards = Vec::new();
    for step in &worksheet.steps {
        let own = sources::relative_name(&step.folder, &folder);
        cards.push(Card {
            link: format!("{own}/index.html"),
            picture: format!("{own}/picture.png"),
            title: numbered(step)?,
            text: step.name.clone(),
        });
    }
    let Worksheet { name, title, summary, .. } = worksheet;
    let text = format!(
        "# {}\n\n{summary}\n\n{}\n\nTo do it yourself, with your work checked on every save:\n\n\
         ```sh\ncargo xtask start {name}\ncargo xtask watch\n```\n",
        html::inert(title),
        html::inert(html::gallery(&cards)),
    );
    add_page(site, &folder.join("README.md"), &text)
}

/// A chapter is `docs/NAME.md`, or the pages in `docs/NAME`, or both.
fn manual(site: &Site) -> Result<String> {
    let docs = site.course.root.join("docs");
    let mut pages = sources::files_under(&docs)?;
    pages
        .retain(|it| it.extension().is_some_and(|it| it == "md") && !it.starts_with(site.design()));
    let chapter_of = |page: &PathBuf| {
        let name = sources::relative_name(&page.with_extension(""), &docs);
        let name = name.split('/').next().unwrap_or_default().to_owned();
        (MANUAL.iter().position(|known| *known == name).unwrap_or(MANUAL.len()), name)
    };

    let mut summary = String::new();
    for (_, name) in pages.iter().map(chapter_of).collect::<BTreeSet<_>>() {
        let (mut sections, mut list) = (String::new(), String::new());
        for page in pages.iter().filter(|page| page.starts_with(docs.join(&name))) {
            let text = files::read_text(page)?;
            let (title, place) = (title(page, &text)?, add_page(site, page, &text)?);
            sections += &entry(1, title, &place);
            list += &entry(0, title, &place);
        }
        let chapter = docs.join(format!("{name}.md"));
        let text = if chapter.exists() {
            files::read_text(&chapter)?
        } else {
            format!("# {}\n\n{list}", capitalised(&name))
        };
        let heading = entry(0, title(&chapter, &text)?, &add_page(site, &chapter, &text)?);
        summary += &(heading + &sections);
    }
    Ok(summary)
}

fn title<'a>(page: &Path, text: &'a str) -> Result<&'a str> {
    let heading = text.lines().find_map(|line| line.strip_prefix("# "));
    heading.map(str::trim).with_context(|| format!("{} has no `# Title`", page.display()))
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
