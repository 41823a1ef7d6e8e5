//! What to refuse before usvg sees a file.
//!
//! A renderer skips whatever it cannot read and carries on, but a wall that silently goes missing
//! is a wrong answer. And a small file can ask for more stack or memory than there is.

use std::collections::HashMap;

use svgtypes::{Length, NumberListParser, PathParser, PathSegment, Transform};
use usvg::roxmltree::{Document, Node, NodeId};
use xmlparser::{ElementEnd, EntityDefinition, Token};

use super::{Error, MAX_DEPTH};

/// The most text that a drawing may stand for. A million walls take about 40 MB.
pub const MAX_BYTES: usize = 256 << 20;
/// usvg cuts an arc into more curves the larger it is, without limit.
pub const MAX_NUMBER: f64 = 1e15;
/// What an element counts for beyond its text, since usvg keeps a good deal about each.
const ELEMENT_BYTES: usize = 200;

/// The XML parser's own limit on the entities that one entity may stand for.
const MOST_NESTED_ENTITIES: usize = 256;

/// The elements whose attributes decide where walls are.
pub const PLACED: [&str; 10] =
    ["svg", "g", "use", "path", "line", "polyline", "polygon", "rect", "circle", "ellipse"];

/// Checks the depth, and what the entities come to, with a tokeniser that neither recurses nor
/// expands them, before any parser that does.
pub fn nesting(text: &str) -> Result<(), Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    let (mut depth, mut longest_entity, mut nested) = (0, 0, 1);
    for token in xmlparser::Tokenizer::from(text) {
        match token.map_err(|error| Error::NotSvg(error.to_string()))? {
            Token::ElementEnd { end: ElementEnd::Open, .. } => depth += 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth -= depth.min(1),
            Token::EntityDeclaration {
                definition: EntityDefinition::EntityValue(value), ..
            } => {
                depth += value.matches('<').count();
                longest_entity = longest_entity.max(value.len());
                if value.contains('&') {
                    nested = MOST_NESTED_ENTITIES;
                }
            }
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(Error::TooDeep);
        }
    }
    let expanded = longest_entity.saturating_mul(nested).saturating_mul(text.matches('&').count());
    if expanded > MAX_BYTES { Err(Error::TooLarge) } else { Ok(()) }
}

/// Checks that the document is SVG, that its coordinates can be read, and that it is not too large.
pub fn document(document: &Document) -> Result<(), Error> {
    let root = document.root_element();
    if root.tag_name().name() != "svg" {
        return Err(Error::NotSvg(format!("it starts with <{}>", root.tag_name().name())));
    }
    let placed = |node: &Node| {
        let name = node.tag_name();
        name.namespace() == root.tag_name().namespace() && PLACED.contains(&name.name())
    };
    for element in root.descendants().filter(placed) {
        // The page may be any size, as the room does not depend on it.
        let is_page = |name| element == root && matches!(name, "x" | "y" | "width" | "height");
        let mut attributes =
            element.attributes().filter(|it| it.namespace().is_none() && !is_page(it.name()));
        if let Some(bad) = attributes.find(|it| !is_readable(it.name(), it.value().trim())) {
            return Err(Error::Coordinates {
                line: document.text_pos_at(bad.range().start).row,
                element: element.tag_name().name().to_owned(),
                attribute: bad.name().to_owned(),
            });
        }
    }
    let ids = root.descendants().filter_map(|node| Some((node.attribute("id")?, node))).rev();
    Copies { ids: ids.collect(), sizes: HashMap::new() }.size(root, 0).map(drop)
}

pub fn is_readable(attribute: &str, value: &str) -> bool {
    use PathSegment::*;
    let finite = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= MAX_NUMBER);
    match attribute {
        _ if matches!(value, "" | "auto" | "none" | "inherit") => true,
        "x" | "y" | "x1" | "y1" | "x2" | "y2" | "cx" | "cy" | "r" | "rx" | "ry" | "width"
        | "height" => value.parse().is_ok_and(|length: Length| finite(&[length.number])),
        "points" => NumberListParser::from(value).all(|it| it.is_ok_and(|it| finite(&[it]))),
        "viewBox" => {
            value.parse().is_ok_and(|it: svgtypes::ViewBox| finite(&[it.x, it.y, it.w, it.h]))
        }
        "transform" => {
            value.parse().is_ok_and(|it: Transform| finite(&[it.a, it.b, it.c, it.d, it.e, it.f]))
        }
        "d" => PathParser::from(value).all(|segment| match segment {
            Ok(MoveTo { x, y, .. } | LineTo { x, y, .. } | SmoothQuadratic { x, y, .. }) => {
                finite(&[x, y])
            }
            Ok(HorizontalLineTo { x: at, .. } | VerticalLineTo { y: at, .. }) => finite(&[at]),
            Ok(Quadratic { x1: a, y1: b, x, y, .. } | SmoothCurveTo { x2: a, y2: b, x, y, .. })
            | Ok(EllipticalArc { rx: a, ry: b, x, y, .. }) => finite(&[a, b, x, y]),
            Ok(CurveTo { x1, y1, x2, y2, x, y, .. }) => finite(&[x1, y1, x2, y2, x, y]),
            Ok(ClosePath { .. }) => true,
            Err(_) => false,
        }),
        _ => true,
    }
}

/// Adds up what a document comes to once each `<use>` is replaced by a copy, without copying.
struct Copies<'a> {
    ids: HashMap<&'a str, Node<'a, 'a>>,
    sizes: HashMap<NodeId, usize>,
}

impl<'a> Copies<'a> {
    fn size(&mut self, element: Node<'a, 'a>, depth: usize) -> Result<usize, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        if let Some(&size) = self.sizes.get(&element.id()) {
            return Ok(size);
        }
        let original = element
            .attributes()
            .find(|it| it.name() == "href" && element.tag_name().name() == "use")
            .and_then(|href| self.ids.get(href.value().trim().strip_prefix('#')?).copied());
        let mut size =
            ELEMENT_BYTES + element.attributes().map(|it| it.value().len()).sum::<usize>();
        for inner in element.children().filter(Node::is_element).chain(original) {
            size += self.size(inner, depth + 1)?;
            if size > MAX_BYTES {
                return Err(Error::TooLarge);
            }
        }
        self.sizes.insert(element.id(), size);
        Ok(size)
    }
}
