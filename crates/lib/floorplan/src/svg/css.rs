//! CSS as browsers take it, put into the older words that usvg knows.
//!
//! usvg passes over what it does not understand, and often over the rest of the rule too. A wall
//! would then be in the wrong place or, having lost its paint, nowhere.

use std::ops::Range;

use svgtypes::{Angle, Length, LengthUnit, Paint};
use usvg::roxmltree::{Document, Node};

use super::Error;
use super::vet::{PLACED, is_readable};

/// Besides paint and `transform`, the properties that decide where a shape is and whether it shows.
const RELEVANT: [&str; 8] = [
    "display",
    "visibility",
    "opacity",
    "fill-opacity",
    "stroke-opacity",
    "stroke-width",
    "font-size",
    "transform-origin",
];

/// The properties that move a shape in a browser, and that usvg lacks.
const UNKNOWN: [&str; 9] = ["translate", "rotate", "scale", "d", "x", "y", "cx", "cy", "r"];

/// A part of the file, and the text to put in its place.
pub type Edit = (Range<usize>, String);

/// The changes that leave a document with plain styles only.
pub fn edits(document: &Document) -> Result<Vec<Edit>, Error> {
    let (root, mut edits) = (document.root_element(), Vec::new());
    for element in root.descendants() {
        let refuse = |declaration| Error::Css {
            line: document.text_pos_at(element.range().start).row,
            declaration,
        };
        let name = element.tag_name().name();
        if name == "style" && element.attribute("type").is_none_or(|it| it == "text/css") {
            let text: String =
                element.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
            let plain = escaped(&sheet(&text).map_err(refuse)?);
            edits.push((element.range(), format!("<style>{plain}</style>")));
        } else if PLACED.contains(&name) || matches!(name, "a" | "symbol" | "switch") {
            for attribute in element.attributes().filter(|it| it.namespace().is_none()) {
                let (name, value) = (attribute.name(), attribute.value());
                let plain = match name {
                    "style" => {
                        declarations(&uncommented(value), element != root).map_err(refuse)?
                    }
                    "fill" | "stroke" => paint(value).into(),
                    _ => continue,
                };
                if plain != value {
                    edits.push((attribute.range(), format!("{name}=\"{}\"", escaped(&plain))));
                }
            }
        }
    }
    Ok(edits)
}

/// A style sheet without its at-rules, which are for other media and for animation.
fn sheet(text: &str) -> Result<String, String> {
    let (mut plain, mut depth, mut selector) = (String::new(), 0usize, "");
    let text = uncommented(text);
    for piece in text.split_inclusive(['{', '}']) {
        if let Some(before) = piece.strip_suffix('{') {
            selector = before.rsplit(';').next().unwrap_or_default().trim();
            depth += 1;
        } else if let Some(inside) = piece.strip_suffix('}') {
            let selector = std::mem::take(&mut selector);
            if depth == 1 && !selector.is_empty() && !selector.starts_with('@') {
                plain += &format!("{selector}{{{}}}", declarations(inside, true)?);
            }
            depth = depth.saturating_sub(1);
        }
    }
    Ok(plain)
}

/// Those declarations that bear on walls, or else the first that we cannot follow.
fn declarations(text: &str, may_move: bool) -> Result<String, String> {
    let mut plain = Vec::new();
    for declaration in text.split(';') {
        let Some((name, value)) = declaration.split_once(':') else { continue };
        let name = name.trim().to_ascii_lowercase();
        let (value, weight) = value.split_at(value.find('!').unwrap_or(value.len()));
        let (value, refusal) = (value.trim(), || files::text::quoted(declaration.trim()));
        let value = match name.as_str() {
            "fill" | "stroke" => paint(value).into(),
            "transform" if may_move => transform(value).ok_or_else(refusal)?,
            "transform-box" if value != "view-box" => return Err(refusal()),
            name if UNKNOWN.contains(&name) && value != "none" => return Err(refusal()),
            name if RELEVANT.contains(&name) && !value.contains('(') => value.into(),
            _ => continue,
        };
        plain.push(format!("{name}:{value}{weight}"));
    }
    Ok(plain.join(";"))
}

/// A wall's colour does not matter, only whether it has one. So `var(…)`, `oklch(…)` and the
/// `light-dark(…)` that draw.io writes are as good as black.
fn paint(value: &str) -> &str {
    match value.split_once('(') {
        Some(("url", _)) | None => value,
        Some(("light-dark", both)) if both.starts_with("transparent") => "none",
        Some(_) if !matches!(Paint::from_str(value), Ok(Paint::Color(colour)) if colour.alpha == 0) => {
            "black"
        }
        Some(_) => "none",
    }
}

/// From CSS's `translateX(10px) rotate(0.5turn)` to SVG's `translate(10 0) rotate(180)`.
fn transform(css: &str) -> Option<String> {
    if matches!(css, "none" | "initial" | "unset") {
        return Some("scale(1)".into());
    }
    let mut svg = String::new();
    for call in css.split_terminator(')') {
        let (name, arguments) = call.split_once('(')?;
        let arguments = arguments.split([',', ' ']).map(str::trim).filter(|it| !it.is_empty());
        let numbers: Vec<_> = arguments.map(number).collect::<Option<_>>()?;
        let (name, numbers) = match (name.trim_matches([',', ' ', '\n', '\t']), &numbers[..]) {
            ("translateX", &[x]) => ("translate", vec![x, 0.0]),
            ("translateY", &[y]) => ("translate", vec![0.0, y]),
            ("translateZ", _) => ("translate", vec![0.0]),
            ("translate3d", &[x, y, _]) => ("translate", vec![x, y]),
            ("scaleX", &[x]) => ("scale", vec![x, 1.0]),
            ("scaleY", &[y]) => ("scale", vec![1.0, y]),
            ("rotateZ", _) => ("rotate", numbers),
            (name, _) => (name, numbers),
        };
        let numbers: Vec<_> = numbers.iter().map(f64::to_string).collect();
        svg += &format!("{name}({}) ", numbers.join(" "));
    }
    is_readable("transform", &svg).then_some(svg)
}

/// A length in pixels or an angle in degrees.
fn number(text: &str) -> Option<f64> {
    let Ok(Length { number, unit }) = text.parse() else {
        return text.parse::<Angle>().ok().map(|angle| angle.to_degrees());
    };
    let pixels = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        _ => return None,
    };
    Some(number * pixels)
}

fn uncommented(text: &str) -> String {
    let mut parts = text.split("/*");
    let start = parts.next();
    start.into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
