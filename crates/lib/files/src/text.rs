//! From bytes to text, and from TOML to values.

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;

/// The most letters of a user's line that an error repeats. A line can be megabytes long.
const MOST_QUOTED: usize = 200;

/// UTF-8, or whatever a byte-order mark announces.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| explain(&error, text))
}

/// The line that a byte is on, counted from 1.
pub fn line_number(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&it| it == b'\n').count() + 1
}

fn explain(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let cause = quoted(error.message());
    // What is missing from the whole file is on no line.
    match error.span().filter(|span| span.end > 0) {
        None => anyhow!(cause),
        Some(span) => {
            let number = line_number(text, span.start);
            let line = quoted(text.lines().nth(number - 1).unwrap_or_default());
            anyhow!("line {number}: {cause}\n{number:>5} | {line}")
        }
    }
}

/// Text that is safe to print: short, and with nothing that a terminal would obey.
pub fn quoted(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(MOST_QUOTED).collect();
    if letters.next().is_some() { start + "…" } else { start }
}
