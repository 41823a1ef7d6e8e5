//! What the search box looks through. mdBook's own index would hold all that is on a page, answers
//! included, so this one takes the prose alone: no HTML, and nothing that is folded away.

use anyhow::Result;
use maud::Render;
use pulldown_cmark::{Event, Tag, TagEnd};
use serde::Serialize;

use super::markdown;
use super::site::Site;

/// A heading, and the text under it.
#[derive(Default, Serialize)]
pub struct Section {
    url: String,
    /// What a command calls the page, such as `planar-3-depth`. Only its first section has one.
    name: String,
    title: String,
    /// The result's label, as HTML.
    breadcrumbs: String,
    body: String,
}

/// `trail` is the page's title in the contents, after that of any chapter that it is in.
pub fn sections(place: &str, name: &str, trail: &str, text: &str) -> Vec<Section> {
    let page = format!("{}.html", place.trim_end_matches(".md"));
    let mut sections = vec![Section { name: name.into(), ..Section::default() }];
    let (mut folds, mut in_heading) = (0, false);
    for event in markdown::parse(text) {
        let is_heading = matches!(event, Event::Start(Tag::Heading { .. }));
        if is_heading && folds == 0 && sections.last().is_some_and(|it| !it.title.is_empty()) {
            sections.push(Section::default());
        }
        let Section { title, body, .. } = sections.last_mut().expect("there is a first");
        match event {
            Event::Html(html) | Event::InlineHtml(html) => {
                folds += html.matches("<details").count();
                folds = folds.saturating_sub(html.matches("</details").count());
            }
            _ if folds > 0 => {}
            Event::Start(Tag::Heading { .. }) => in_heading = true,
            Event::End(TagEnd::Heading(_)) => in_heading = false,
            Event::Text(words) | Event::Code(words) if in_heading => *title += &words,
            Event::Text(words) | Event::Code(words) => *body += &words,
            // A letter or a number reads as it is, and more than that only when typeset.
            Event::InlineMath(tex) if !tex.contains(['\\', '_', '^']) => *body += &tex,
            Event::InlineMath(_) | Event::DisplayMath(_) => body.push('…'),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::End(_) | Event::SoftBreak | Event::HardBreak => body.push(' '),
            _ => {}
        }
    }
    for (index, section) in sections.iter_mut().enumerate() {
        let (url, label) = match index {
            0 => (page.clone(), trail.to_owned()),
            _ => (format!("{page}#{}", id(&section.title)), format!("{trail} » {}", section.title)),
        };
        (section.url, section.breadcrumbs) = (url, label.render().0);
    }
    sections
}

/// The id that mdBook gives a heading.
fn id(heading: &str) -> String {
    let kept = heading.to_lowercase().replace(char::is_whitespace, "-");
    kept.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

pub fn write(site: &Site, sections: &[Section]) -> Result<()> {
    let script = files::read_text(&site.design().join("search.js"))?;
    site.write("search.js", format!("{script}\noffer({});\n", serde_json::to_string(sections)?))
}
