//! The pieces of HTML that stand in the book's Markdown. `docs/book/theme` styles them.

use std::path::Path;

use maud::{Markup, Render, html};
use probe::Size;
use similar::ChangeTag;

use crate::changes::{ChangedFile, Line};
use crate::course::Step;

/// HTML or text as one line that comes through Markdown unchanged, even in a paragraph or a table.
pub fn inert(content: impl Render) -> String {
    let entity = |letter: char| match letter {
        '\n' | '*' | '_' | '[' | ']' | '|' | '\\' | '`' | '~' | '$' | '\'' => {
            format!("&#{};", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    let line: String = content.render().0.chars().map(entity).collect();
    // mdBook would make a dash and an ellipsis of these.
    line.replace("--", "&#45;&#45;").replace("..", "&#46;&#46;")
}

/// Markdown that is hidden until its label is clicked.
pub fn fold(class: &str, label: &str, markdown: &str) -> String {
    // Markdown is read as such only between blank lines, where no template can put it.
    let summary = inert(html! { summary { (label) } });
    format!("<details class=\"{class}\">{summary}\n\n{markdown}\n\n</details>\n\n")
}

pub struct Card {
    pub link: String,
    pub picture: String,
    pub title: String,
    pub text: String,
}

pub fn gallery(cards: &[Card]) -> Markup {
    html! {
        nav.gallery {
            @for Card { link, picture, title, text } in cards {
                a href=(link) {
                    img src=(picture) alt="" loading="lazy";
                    strong { (title) }
                    span { (text) }
                }
            }
        }
    }
}

/// What the scripts in `docs/book/demo` expect to find. `moment` is the picture's probe, as JSON.
pub fn demo(step: &Step, description: &str, size: Size, moment: &str, has_editor: bool) -> Markup {
    html! {
        figure #demo data-state="waiting" data-picture=(moment) {
            div.view {
                div.stage style={ "--aspect: " (size.aspect()) } {
                    img src="picture.png" alt=(description);
                    canvas.live tabindex="0" role="img" aria-label=(description) {}
                    button.run { span { "Run it here" } }
                }
                div.status role="status" { p {} button.primary hidden { "Start again" } }
            }
            div.side {}
            div.under { div.controls {} }
            figcaption {
                code { "cargo run -p " (step.name) }
                span.buttons-row {
                    @if has_editor {
                        button #edit data-tool="editor" aria-pressed="false" { "Edit the shaders" }
                    }
                    button #inspect data-tool="inspector" aria-pressed="false" { "Inspect" }
                }
            }
        }
    }
}

/// Code that may be broken at its spaces, and not at its hyphens.
pub fn whole_words(code: &str) -> Markup {
    html! {
        code {
            @for (index, word) in code.split(' ').enumerate() {
                @if index > 0 { " " }
                span.word { (word) }
            }
        }
    }
}

pub fn download(url: &str) -> Markup {
    html! { p { a.download href=(url) download { "Download the course" } } }
}

pub fn listing(name: &str, code: &str) -> Markup {
    code_block(name, "listing", code.trim_end())
}

pub fn diff(file: &ChangedFile) -> Markup {
    let hunks = html! {
        @for (index, hunk) in file.hunks.iter().enumerate() {
            @if index > 0 { span.gap {} }
            @for it in &hunk.lines { (line(it)) }
        }
    };
    code_block(&file.name, "diff", hunks)
}

fn line(Line { tag, pieces }: &Line) -> Markup {
    let class = match tag {
        ChangeTag::Delete => "removed",
        ChangeTag::Insert => "added",
        ChangeTag::Equal => "same",
    };
    html! {
        span class=(class) {
            @for (changed, text) in pieces { @if *changed { b { (text) } } @else { (text) } }
            "\n"
        }
    }
}

fn code_block(name: &str, class: &str, code: impl Render) -> Markup {
    html! {
        p.file { (name) }
        pre class=(class) { code class={ "language-" (language(name).unwrap_or("text")) } { (code) } }
    }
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
