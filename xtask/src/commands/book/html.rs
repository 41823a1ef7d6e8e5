//! The pieces of HTML that stand in the book's Markdown. `docs/book/theme` styles them.

use std::path::Path;

use probe::Size;
use similar::ChangeTag;

use crate::changes::{ChangedFile, Line};
use crate::course::Step;

/// Text, safe between tags or in an attribute.
fn escaped(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark_escape::escape_html(&mut html, text).expect("a String takes anything");
    html
}

/// HTML that comes through Markdown unchanged, even in the middle of a paragraph or a table.
pub fn inert(html: &str) -> String {
    let entity = |letter: char| match letter {
        '\n' => " ".into(),
        '*' | '_' | '[' | ']' | '|' | '\\' | '`' | '~' | '$' | '\'' => {
            format!("&#{};", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    html.chars().map(entity).collect()
}

/// Text that stays text in Markdown.
pub fn literal(text: &str) -> String {
    inert(&escaped(text))
}

pub struct Card {
    pub link: String,
    pub picture: String,
    pub title: String,
    pub text: String,
}

pub fn gallery(cards: &[Card]) -> String {
    let card = |card: &Card| {
        let [link, picture, title, text] =
            [&card.link, &card.picture, &card.title, &card.text].map(|it| literal(it));
        format!(
            r#"<a href="{link}"><img src="{picture}" alt="" loading="lazy"><strong>{title}</strong><span>{text}</span></a>"#
        )
    };
    format!(r#"<nav class="gallery">{}</nav>"#, cards.iter().map(card).collect::<String>())
}

/// What `glkit` and `demo.js` expect to find. `moment` is the picture's probe, as JSON.
pub fn demo(step: &Step, description: &str, Size { width, height }: Size, moment: &str) -> String {
    let [name, description, moment] = [&step.name, description, moment].map(literal);
    format!(
        r#"<figure id="demo" data-state="waiting" data-picture="{moment}">
<div class="stage" style="aspect-ratio: {width} / {height}">
<img src="picture.png" alt="{description}">
<canvas tabindex="0" role="img" aria-label="{description}"></canvas>
<button class="run"><span>Run it here</span></button>
</div>
<div class="controls"></div>
<p class="status" role="status"></p>
<figcaption><code>cargo run -p {name}</code></figcaption>
</figure>"#
    )
}

/// Markdown that is hidden until its label is clicked.
pub fn fold(class: &str, label: &str, markdown: &str) -> String {
    let label = literal(label);
    format!("<details class=\"{class}\"><summary>{label}</summary>\n\n{markdown}\n\n</details>\n\n")
}

pub fn listing(name: &str, code: &str) -> String {
    code_block(name, "listing", &escaped(code.trim_end()))
}

pub fn diff(file: &ChangedFile) -> String {
    let hunks = file.hunks.iter().map(|hunk| hunk.lines.iter().map(line).collect::<String>());
    let gap = r#"<span class="gap"></span>"#;
    code_block(&file.name, "diff", &hunks.collect::<Vec<_>>().join(gap))
}

fn line(Line { tag, pieces }: &Line) -> String {
    let piece = |(changed, text): &(bool, String)| {
        if *changed { format!("<b>{}</b>", escaped(text)) } else { escaped(text) }
    };
    let class = match tag {
        ChangeTag::Delete => "removed",
        ChangeTag::Insert => "added",
        ChangeTag::Equal => "same",
    };
    format!("<span class=\"{class}\">{}\n</span>", pieces.iter().map(piece).collect::<String>())
}

fn code_block(name: &str, class: &str, html: &str) -> String {
    let language = language(name).unwrap_or("text");
    let name = literal(name);
    format!(
        "<p class=\"file\">{name}</p>\n\n\
         <pre class=\"{class}\"><code class=\"language-{language}\">{html}</code></pre>"
    )
}

/// The highlighter's name for a source file's language; none, if it is no source file.
pub fn language(name: impl AsRef<Path>) -> Option<&'static str> {
    Some(match name.as_ref().extension()?.to_str()? {
        "rs" => "rust",
        // mdBook's highlighter knows no GLSL, and C is near enough.
        "vert" | "frag" | "glsl" => "c",
        "lua" => "lua",
        "toml" => "toml",
        _ => return None,
    })
}
