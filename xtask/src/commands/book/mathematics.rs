//! TeX to MathML, which browsers typeset with no script.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Result, anyhow, bail};
use maud::{Markup, PreEscaped, html};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};
use regex_lite::Regex;

pub fn inline(tex: &str) -> Result<Markup> {
    typeset(tex, DisplayMode::Inline)
}

/// Where a narrow page may break a formula, the best first: between equations, terms and factors.
const BREAKS: [&[&str]; 3] = [&[r"\quad", r"\qquad"], &["=", "+", "-"], &[r"\cdot", r"\times"]];

/// MathML never breaks a line. So a formula is set in pieces within pieces, which do wrap.
pub fn display(tex: &str) -> Result<Markup> {
    let [gaps, signs @ ..] = BREAKS;
    let equations = cut_before(tex, gaps);
    let without_gap = |it| gaps.iter().fold(it, |it: &str, gap| it.trim_start_matches(gap));
    Ok(html! { span.formula { @for it in &equations { (in_pieces(without_gap(it), &signs)?) } } })
}

fn in_pieces(tex: &str, breaks: &[&[&str]]) -> Result<Markup> {
    let [signs, finer @ ..] = breaks else { return typeset(tex, DisplayMode::Block) };
    Ok(html! {
        span {
            @for (index, piece) in cut_before(tex, signs).iter().enumerate() {
                // With nothing before it, a sign would be spaced as that of a number.
                @let before = if index > 0 { "{}" } else { "" };
                (in_pieces(&format!("{before}{piece}"), finer)?)
            }
        }
    })
}

/// Cuts before each of `words` that stands outside all brackets, braces and environments.
fn cut_before(tex: &str, words: &[&str]) -> Vec<String> {
    static BRACKET: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([({\[]|\\(?:begin|left|langle|lfloor|lceil)\b)|[)}\]]|\\(?:end|right|rangle|rfloor|rceil)\b")
            .expect("a valid pattern")
    });
    let (mut pieces, mut depth) = (Vec::<String>::new(), 0);
    for word in tex.trim_start().split_inclusive(char::is_whitespace) {
        match pieces.last_mut() {
            Some(piece) if depth != 0 || !words.contains(&word.trim_end()) => *piece += word,
            _ => pieces.push(word.into()),
        }
        for bracket in BRACKET.captures_iter(word) {
            depth += if bracket.get(1).is_some() { 1 } else { -1 };
        }
    }
    pieces
}

fn typeset(tex: &str, display_mode: DisplayMode) -> Result<Markup> {
    let storage = Storage::new();
    // Left to itself, the typesetter would print a mistake into the page.
    if let Some(error) = Parser::new(tex, &storage).find_map(Result::err) {
        return Err(anyhow!("cannot typeset `{}`: {error}", tex.trim()));
    }
    let mut mathml = String::new();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    push_mathml(&mut mathml, Parser::new(tex, &storage), config)?;
    // pulldown-latex 0.8 escapes the space of `\ ` twice, and runs two attributes of `\big` together.
    let mathml = mathml.replace("&amp;nbsp;", "&nbsp;").replace("\"minsize", "\" minsize");
    // Firefox shrinks a subscript that is a word, in a font of its own, only within a row.
    Ok(PreEscaped(mathml.replace("<mtext", "<mrow><mtext").replace("</mtext>", "</mtext></mrow>")))
}

/// An error if there is TeX in a page's `text`, outside the spans that are code or are typeset.
pub fn refuse_untypeset(text: &str, accounted_for: &[Range<usize>]) -> Result<()> {
    // A `$` that is neither escaped nor a price's; `\(`; or a command.
    static TEX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\\[\\$]|\$\d)|\$|\\\(|\\[a-z]{2}").expect("a valid pattern")
    });
    let suspects = TEX.captures_iter(text).filter(|it| it.get(1).is_none());
    let mut places = suspects.filter_map(|it| Some(it.get(0)?.start()));
    let Some(place) = places.find(|it| !accounted_for.iter().any(|span| span.contains(it))) else {
        return Ok(());
    };
    let start = text[..place].rfind('\n').map_or(0, |end| end + 1);
    let lines = Vec::from_iter(text[start..].lines().take(2)).join("\n  ");
    bail!(
        "this would reach the page as raw TeX:\n  {lines}\n\
         Mathematics stands between `$` signs with no space inside them, or between `$$`, with no \
         blank line and no line that begins as a list does. A plain dollar is `\\$`, and a path \
         goes in backticks."
    )
}
