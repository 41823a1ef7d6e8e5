//! Which pages there are, and in what order. All of it comes from the folders.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::html::{self, Card};
use super::search::{self, Section};
use super::site::{self, Site};
use super::{download, editor, lesson, markdown};
use crate::course::{Step, Worksheet, title_of};
use crate::sources;

/// The manual's chapters in reading order. Any others follow, alphabetically.
const MANUAL: [&str; 11] = [
    "getting-started",
    "students",
    "running",
    "debugging",
    "glkit",
    "instructors",
    "grading",
    "formats",
    "troubleshooting",
    "architecture",
    "performance",
];

/// The chapter that follows the last worksheet, and is no part of the manual.
const CLOSING: &str = "techniques";

/// Writes every page, the table of contents and what the search box looks through.
pub fn write(site: &Site, live: &[&Step]) -> Result<()> {
    let mut contents =
        Contents { site, summary: String::new(), chapter: String::new(), sections: Vec::new() };
    let front = front_page(site, live)?;
    contents.summary = contents.add(&front.title, &front)? + "\n# Worksheets\n\n";
    for worksheet in &site.course.worksheets {
        contents.chapter(worksheet_page(site, worksheet)?)?;
        for step in &worksheet.steps {
            let text = lesson::page(site, step, live.contains(&step))?;
            let (name, title) = (step.name.clone(), numbered(step)?);
            contents.part(Page { origin: step.readme(), name, title, text })?;
        }
        if let Some(folder) = &worksheet.standalone {
            let name = format!("{}-standalone", worksheet.name);
            contents.part(Page { name, ..Page::read(folder.join("README.md"))? })?;
        }
    }
    let chapters = chapters(site)?;
    let (closing, manual): (Vec<_>, _) = chapters.iter().partition(|(name, _)| name == CLOSING);
    closing.iter().try_for_each(|(name, parts)| contents.document(name, parts))?;
    contents.summary += "\n# Manual\n\n";
    manual.iter().try_for_each(|(name, parts)| contents.document(name, parts))?;

    search::write(site, &contents.sections)?;
    site.write("SUMMARY.md", contents.summary)
}

struct Page {
    /// The file that its links start from.
    origin: PathBuf,
    /// What a command calls it, if anything.
    name: String,
    title: String,
    text: String,
}

impl Page {
    fn read(origin: PathBuf) -> Result<Self> {
        let text = files::read_text(&origin)?;
        let title =
            title_of(&text).with_context(|| format!("{} has no `# Title`", origin.display()))?;
        Ok(Self { title: title.into(), name: String::new(), origin, text })
    }
}

struct Contents<'a> {
    site: &'a Site<'a>,
    summary: String,
    /// The title of the latest chapter.
    chapter: String,
    sections: Vec<Section>,
}

impl Contents<'_> {
    /// Writes a page, lets it be found under `trail`, and returns its link for the summary.
    fn add(&mut self, trail: &str, Page { origin, name, title, text }: &Page) -> Result<String> {
        let place = self.site.place(origin);
        let download = html::download(&site::link(&place, download::PLACE));
        let text = text.replace("<!-- download -->", &html::inert(download));
        markdown::write(self.site, origin, &text)?;
        self.sections.extend(search::sections(&place, name, trail, &text));
        Ok(link(title, &place))
    }

    fn chapter(&mut self, page: Page) -> Result<()> {
        let link = self.add(&page.title, &page)?;
        self.summary += &format!("- {link}");
        self.chapter = page.title;
        Ok(())
    }

    fn part(&mut self, page: Page) -> Result<()> {
        let link = self.add(&format!("{} » {}", self.chapter, page.title), &page)?;
        self.summary += &format!("  - {link}");
        Ok(())
    }

    /// A chapter of `docs`. If it has no page of its own, it gets a list of its parts.
    fn document(&mut self, name: &str, parts: &[PathBuf]) -> Result<()> {
        let parts: Vec<_> = parts.iter().cloned().map(Page::read).collect::<Result<_>>()?;
        let origin = self.site.course.root.join(format!("docs/{name}.md"));
        if origin.exists() {
            self.chapter(Page::read(origin)?)?;
        } else {
            let item = |it: &Page| format!("- {}", link(&it.title, &self.site.place(&it.origin)));
            let title = capitalised(name);
            let text = format!("# {title}\n\n{}", parts.iter().map(item).collect::<String>());
            self.chapter(Page { origin, name: String::new(), title, text })?;
        }
        parts.into_iter().try_for_each(|page| self.part(page))
    }
}

fn link(title: &str, place: &str) -> String {
    format!("[{}](<{place}>)\n", html::inert(title))
}

fn numbered(step: &Step) -> Result<String> {
    Ok(format!("{}. {}", step.number, step.title()?))
}

fn front_page(site: &Site, live: &[&Step]) -> Result<Page> {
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
    let text = editor::without_dead_ends(site, &text, live);
    let text = text.replace("<!-- gallery -->", &html::inert(html::gallery(&cards)));
    let origin = site.course.root.join("README.md");
    Ok(Page { origin, name: String::new(), title: "Welcome".into(), text })
}

fn worksheet_page(site: &Site, worksheet: &Worksheet) -> Result<Page> {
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
        "# {}\n\n{summary}\n\n{}\n\nTo do it yourself, with your work checked on every save, \
         [get the course](../../docs/getting-started.md) and run:\n\n\
         ```sh\ncargo xtask start {name}\ncargo xtask watch\n```\n",
        html::inert(title),
        html::inert(html::gallery(&cards)),
    );
    Ok(Page { origin: folder.join("README.md"), name: name.clone(), title: title.clone(), text })
}

/// The chapters of `docs` in order, each with its parts: `NAME.md`, the pages in `NAME`, or both.
fn chapters(site: &Site) -> Result<Vec<(String, Vec<PathBuf>)>> {
    let docs = site.course.root.join("docs");
    let mut chapters = BTreeMap::<_, Vec<_>>::new();
    for page in sources::files_under(&docs)? {
        if page.extension().is_some_and(|it| it == "md") && !page.starts_with(site.design()) {
            let name = sources::relative_name(&page.with_extension(""), &docs);
            match name.split_once('/') {
                Some((chapter, _)) => chapters.entry(chapter.to_owned()).or_default().push(page),
                None => drop(chapters.entry(name).or_default()),
            }
        }
    }
    let mut chapters = Vec::from_iter(chapters);
    chapters
        .sort_by_key(|(name, _)| MANUAL.iter().position(|it| it == name).unwrap_or(MANUAL.len()));
    Ok(chapters)
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
