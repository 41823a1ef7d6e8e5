//! Markdown as it reads in a checkout, made into Markdown for the site: mathematics is typeset,
//! listings are filled in, and links lead to where their files now are.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::site::{self, Site};
use super::{html, mathematics};
use crate::course::Record;
use crate::sources;

/// An event, with the text that it comes from.
type Span<'a> = (Event<'a>, Range<usize>);

/// Writes the page for the Markdown file `origin`.
pub fn write(site: &Site, origin: &Path, text: &str) -> Result<()> {
    let page = prepare(site, origin, text);
    site.write(
        &site.place(origin),
        page.with_context(|| format!("in {}", site.course.show(origin)))?,
    )
}

pub fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES)
}

fn prepare(site: &Site, origin: &Path, text: &str) -> Result<String> {
    let spans: Vec<_> = parse(text).into_offset_iter().collect();
    let safe = spans.iter().filter(|(event, range)| may_hold_tex(event, &text[range.clone()]));
    mathematics::refuse_untypeset(text, &Vec::from_iter(safe.map(|it| it.1.clone())))?;

    let page = Page { site, origin };
    let (mut edits, mut table) = (Vec::new(), 0..0);
    for (index, (event, range)) in spans.iter().enumerate() {
        let mut replace = |markup| edits.push((range.clone(), html::inert(markup)));
        match event {
            Event::InlineMath(tex) => replace(mathematics::inline(tex)?),
            Event::DisplayMath(tex) => replace(mathematics::display(tex)?),
            Event::Start(Tag::Table(_)) => table = range.clone(),
            Event::Code(code) if table.contains(&range.start) || code.contains("--") => {
                replace(html::whole_words(code))
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let is_outside = dest_url.contains([':', '@']) || dest_url.starts_with('#');
                if !is_outside {
                    edits.extend(page.relink(dest_url, &Link::at(&spans, index))?);
                }
            }
            _ => {}
        }
    }

    edits.sort_by_key(|(range, _)| range.start);
    let (mut prepared, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        // What lies inside a link that became a listing has gone with it.
        if range.start >= done {
            prepared = prepared + &text[done..range.start] + &replacement;
            done = range.end;
        }
    }
    Ok(prepared + &text[done..])
}

/// Whether what looks like TeX here is typeset, or else is meant to be read as it stands.
fn may_hold_tex(event: &Event, source: &str) -> bool {
    match event {
        Event::InlineMath(_) | Event::DisplayMath(_) | Event::Code(_) => true,
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => &**language != "math",
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => !source.contains("$$"),
        _ => false,
    }
}

/// Where a link or an image stands in the text.
struct Link {
    /// The `[` or `![`.
    opening: Range<usize>,
    /// The `](…)`.
    closing: Range<usize>,
    /// Whether it is a link, and the whole of a paragraph that starts its line.
    is_alone: bool,
}

impl Link {
    fn at(spans: &[Span], start: usize) -> Self {
        let (event, whole) = &spans[start];
        let is_end = |(event, range): &Span| matches!(event, Event::End(_)) && range == whole;
        let end = start + spans[start..].iter().position(is_end).expect("every tag is closed");
        let is_image = matches!(event, Event::Start(Tag::Image { .. }));
        let opening = whole.start..whole.start + if is_image { 2 } else { 1 };
        let label_end = if end > start + 1 { spans[end - 1].1.end } else { opening.end };
        let around = (&spans[start - 1].0, &spans[end + 1].0);
        let is_alone =
            matches!(around, (Event::Start(Tag::Paragraph), Event::End(TagEnd::Paragraph)));
        Self { opening, closing: label_end..whole.end, is_alone: is_alone && !is_image }
    }
}

struct Page<'a> {
    site: &'a Site<'a>,
    origin: &'a Path,
}

impl Page<'_> {
    /// The edits that make a link within the course work on the site.
    fn relink(&self, url: &str, link: &Link) -> Result<Vec<(Range<usize>, String)>> {
        let Link { opening, closing, is_alone } = link;
        let (path, fragment) = url.split_at(url.find('#').unwrap_or(url.len()));
        let file = site::tidy(&self.origin.with_file_name(path.replace("%20", " ")));
        let only_label = vec![(opening.clone(), String::new()), (closing.clone(), String::new())];
        if self.is_withheld(&file) {
            let whole = opening.start..closing.end;
            return Ok(if *is_alone { vec![(whole, String::new())] } else { only_label });
        }
        if *is_alone && html::language(&file).is_some() {
            let name = sources::relative_name(&file, &self.site.course.root);
            let code = sources::read_text(&file)?;
            let listing = html::inert(html::listing(&name, &code));
            return Ok(vec![(opening.start..closing.end, listing)]);
        }
        Ok(match self.publish(url, file)? {
            Some(place) => {
                let url = site::link(&self.site.place(self.origin), &place);
                vec![(closing.clone(), format!("](<{url}{fragment}>)"))]
            }
            None => only_label,
        })
    }

    /// Sees that a file is on the site, and says where. A folder that is no page has no place.
    fn publish(&self, url: &str, file: PathBuf) -> Result<Option<String>> {
        let Site { course, .. } = self.site;
        if !file.starts_with(site::tidy(&course.root)) || !file.exists() {
            bail!("the link to {url} leads to no file of the course");
        }
        let file = if file.is_dir() { file.join("README.md") } else { file };
        let place = self.site.place(&file);
        let is_front = |name: &str| place == format!("{name}/index.md");
        let is_page = place == "index.md"
            || course.worksheets.iter().any(|worksheet| is_front(&worksheet.name))
            || course.steps().any(|step| is_front(&self.site.place(&step.folder)))
            || course
                .worksheets
                .iter()
                .flat_map(|it| &it.standalone)
                .any(|it| is_front(&self.site.place(it)))
            || file.starts_with(course.root.join("docs"))
                && place.ends_with(".md")
                && file.exists();
        if is_page {
            return Ok(Some(place));
        }
        if !file.exists() {
            return Ok(None);
        }
        // A browser would download a source file, rather than show it, under its own name.
        let is_text = html::language(&file).is_some() || place.ends_with(".md");
        let place = if is_text { place + ".txt" } else { place };
        self.site.copy(&file, &place)?;
        Ok(Some(place))
    }

    /// Whether this is a handout, and the file is one that it leaves out.
    fn is_withheld(&self, file: &Path) -> bool {
        let course = self.site.course;
        let name = sources::relative_name(file, &course.root);
        let stands_in = |it: &Record| {
            name.strip_suffix("/src/main.rs").is_some_and(|folder| it.withheld.contains(folder))
        };
        course.handout.as_ref().is_some_and(|it| !file.exists() || stands_in(it))
    }
}
