//! The rows of a PLY file in text, checked against its header.
//!
//! The reader takes one number after another, and minds no line's end. One column too many would
//! shift all that follows into the wrong rows.

use serde_ply::{ElementDef, PlyHeader, PropertyType};

use super::Error;

/// `text`, which starts at line `first`, with just the declared numbers left on each line.
pub fn declared_columns(header: &PlyHeader, text: &str, first: usize) -> Result<String, Error> {
    let mut kept = String::with_capacity(text.len() + 1);
    let mut lines = (first..).zip(text.lines());
    let is_blank = |line: &str| line.trim_matches(|it: char| it <= ' ').is_empty();
    for element in &header.elem_defs {
        let mut rows = 0;
        while rows < element.count {
            // If the file ends too soon, the reader says so.
            let Some((number, line)) = lines.next() else { return Ok(kept) };
            if !is_blank(line) {
                keep_row(element, line, &mut kept).ok_or_else(|| Error::Unreadable {
                    place: format!("line {number}"),
                    cause: format!("this is not a whole row of `{}`", element.name),
                })?;
                rows += 1;
            }
            kept.push('\n');
        }
    }
    match lines.find(|(_, line)| !is_blank(line)) {
        Some((number, _)) => Err(Error::Surplus { place: format!("line {number}") }),
        None => Ok(kept),
    }
}

fn keep_row(element: &ElementDef, line: &str, kept: &mut String) -> Option<()> {
    let mut words = line.split_ascii_whitespace().inspect(|word| kept.extend([word, " "]));
    for property in &element.properties {
        let first = words.next()?;
        if let PropertyType::List { .. } = property.property_type {
            (0..first.parse::<usize>().ok()?).try_for_each(|_| words.next().map(drop))?;
        }
    }
    Some(())
}
