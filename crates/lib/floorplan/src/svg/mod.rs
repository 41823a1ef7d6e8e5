//! Walls from an SVG drawing, and a polygon back to one.
//!
//! Every shape's outline is a wall, and the `viewBox` is the room. Coordinates are the drawing's
//! own, with y down. Reading a drawing opens no other file.

mod outline;
mod vet;

use std::fmt::Write;

use usvg::roxmltree::{Document, Node, ParsingOptions};

use crate::{Point, Room, Wall};
pub use vet::MAX_BYTES;

/// How deeply elements may nest. The libraries that read them recurse.
const MAX_DEPTH: usize = 100;

/// What an SVG file holds.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The `viewBox`; failing that the page; failing that a frame around the shapes.
    pub room: Room,
    /// The shapes, in the file's order.
    pub shapes: Vec<Shape>,
    /// Whether the file has text or images, which have no outline and so cast no shadow.
    pub has_text_or_images: bool,
}

/// The outline of one element, with its curves cut into short straight walls.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The element's `id`, or nothing.
    pub id: String,
    /// The walls as they were drawn: they may cross, or leave the room.
    pub walls: Vec<Wall>,
}

/// Why a file gives no drawing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It is not XML, or is some other kind of XML.
    #[error("this is not an SVG file, or it is damaged or cut short: {0}")]
    NotSvg(String),
    /// It is compressed with gzip.
    #[error("this file is compressed: save it as plain SVG")]
    Compressed,
    /// An attribute that places a shape cannot be read.
    #[error(
        "line {line}: `{attribute}` of <{element}> is malformed, or has a number that is not \
         finite or is beyond ±{:e}",
        vet::MAX_NUMBER
    )]
    Coordinates {
        /// The line that the attribute starts on, counted from 1.
        line: u32,
        /// The element's name.
        element: String,
        /// The attribute's name.
        attribute: String,
    },
    /// Its elements nest too deeply, or copy each other in a circle.
    #[error("elements nest, or <use> one another, more than {MAX_DEPTH} deep")]
    TooDeep,
    /// It is too large.
    #[error("the drawing is over {} MB, counting every copy that <use> or an entity makes", MAX_BYTES >> 20)]
    TooLarge,
    /// It gives no clue to the room's size.
    #[error("the drawing has no viewBox, no size and no shapes, so there is no room")]
    NoRoom,
    /// `usvg` refused it.
    #[error("{0}")]
    Refused(String),
    /// Its room or walls are beyond the limits of a plan.
    #[error(transparent)]
    Plan(#[from] crate::Error),
}

impl Drawing {
    /// Reads the bytes of an SVG file.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.starts_with(&[0x1f, 0x8b]) {
            return Err(Error::Compressed);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text.trim_start();
        vet::nesting(text)?;
        let document = parse_xml(text)?;
        vet::document(&document)?;

        let root = document.root_element();
        let view_box = root.attribute("viewBox").and_then(|text| text.parse().ok());
        let (tree, room) = match view_box {
            Some(svgtypes::ViewBox { x, y, w, h }) => {
                // usvg works in single precision, and the room has to agree with the shapes.
                let single = |x: f64, y: f64| Point::new((x as f32).into(), (y as f32).into());
                let room = Room::new(single(x, y), single(x + w, y + h))?;
                (simplify(&parse_xml(&without_page(text, root))?)?, Some(room))
            }
            None => {
                let tree = simplify(&document)?;
                let page = Point::new(tree.size().width().into(), tree.size().height().into());
                let room = has_page(root).then(|| Room::new(Point::default(), page));
                (tree, room.transpose()?)
            }
        };
        // usvg moves the corner of the viewBox to the origin, and this moves it back.
        let origin = room.map_or(Point::default(), |room| room.min());
        let room = room.map_or_else(|| frame(&tree), Ok)?;
        Ok(Self {
            room,
            shapes: outline::shapes(&tree, origin, room)?,
            has_text_or_images: root
                .descendants()
                .any(|node| matches!(node.tag_name().name(), "text" | "image")),
        })
    }

    /// The walls of all the shapes.
    pub fn walls(&self) -> Vec<Wall> {
        self.shapes.iter().flat_map(|shape| &shape.walls).copied().collect()
    }
}

/// An SVG file that holds one polygon, with the room as its `viewBox`.
pub fn polygon(room: Room, corners: &[Point]) -> String {
    let (Point { x, y }, Point { x: width, y: height }) = (room.min(), room.size());
    let mut points = String::new();
    for Point { x, y } in corners {
        write!(points, "{x},{y} ").expect("a string takes any text");
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\">\n  \
         <polygon points=\"{}\" fill=\"gold\"/>\n</svg>\n",
        points.trim_end()
    )
}

fn parse_xml(text: &str) -> Result<Document<'_>, Error> {
    // Illustrator declares entities. The parser never fetches an external one.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| Error::NotSvg(error.to_string()))
}

/// Has usvg resolve styles, units and copies, and turn every shape into a path.
fn simplify(document: &Document) -> Result<usvg::Tree, Error> {
    // Arrowheads and the like decorate an outline, and are no part of it.
    let plain = "* { marker: none !important }".to_owned();
    let options = usvg::Options { style_sheet: Some(plain), ..usvg::Options::default() };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    usvg::Tree::from_xmltree(document, &options, &usvg::Resolvers { image_href })
        .map_err(|error| Error::Refused(error.to_string()))
}

/// The file without the attributes that fit its viewBox to a page, so that nothing is scaled.
fn without_page(text: &str, root: Node) -> String {
    let mut text = text.to_owned();
    for attribute in root.attributes().rev() {
        if matches!(attribute.name(), "width" | "height" | "transform") {
            text.replace_range(attribute.range(), "");
        }
    }
    text
}

fn has_page(root: Node) -> bool {
    let absolute = |text: &str| {
        text.parse().is_ok_and(|size: svgtypes::Length| size.unit != svgtypes::LengthUnit::Percent)
    };
    ["width", "height"].iter().all(|&name| root.attribute(name).is_some_and(absolute))
}

/// A room around all the shapes, with a margin to walk in.
fn frame(tree: &usvg::Tree) -> Result<Room, Error> {
    let bounds = tree.root().abs_bounding_box().ok_or(Error::NoRoom)?;
    let margin = f64::from(bounds.width().max(bounds.height())) / 20.0;
    let corner = |x: f32, y: f32, out: f64| Point::new(f64::from(x) + out, f64::from(y) + out);
    let min = corner(bounds.left(), bounds.top(), -margin);
    Ok(Room::new(min, corner(bounds.right(), bounds.bottom(), margin))?)
}
