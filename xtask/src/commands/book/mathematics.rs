//! TeX to MathML, which browsers typeset with no script.

use anyhow::{Result, anyhow};
use maud::{Markup, PreEscaped};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

pub fn typeset(tex: &str, display_mode: DisplayMode) -> Result<Markup> {
    let storage = Storage::new();
    // Left to itself, the typesetter would print a mistake into the page.
    if let Some(error) = Parser::new(tex, &storage).find_map(Result::err) {
        return Err(anyhow!("cannot typeset `{}`: {error}", tex.trim()));
    }
    let mut mathml = String::new();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    push_mathml(&mut mathml, Parser::new(tex, &storage), config)?;
    // pulldown-latex 0.8 escapes the space of `\ ` twice, and runs two attributes of `\big` together.
    Ok(PreEscaped(mathml.replace("&amp;nbsp;", "&nbsp;").replace("\"minsize", "\" minsize")))
}
