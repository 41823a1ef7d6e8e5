//! Walls from an SVG drawing, and a polygon back to one.
//!
//! Every visible shape's outline is a wall, and the `viewBox` is the room. Coordinates are the drawing's
//! own, with y down. Reading a drawing opens no other file.

mod css;
mod outline;
mod vet;

use std::fmt::Write;

use usvg::roxmltree::{Document, Node, ParsingOptions};

use crate::{Point, Room, Wall};
use css::Edit;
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
    /// A style moves shapes in a way that only a browser follows.
    #[error(
        "line {line}: the CSS `{}` cannot be followed; place the shape with a `transform` \
         attribute in plain numbers",
        declaration.escape_debug()
    )]
    Css {
        /// The line that the style starts on, counted from 1.
        line: u32,
        /// The property and its value.
        declaration: String,
    },
    /// It has walls, and none of them is in the room.
    #[error(
        "all of the drawing is off the page, and the page is the room; fit the page to it, as \
         with `inkscape --export-area-drawing -o OUT.svg IN.svg`"
    )]
    OffPage,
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
        let text = files::text::decode(bytes);
        let text = text.trim_start();
        vet::nesting(text)?;
        let document = parse_xml(text)?;
        vet::document(&document)?;

        let root = document.root_element();
        let view_box = root.attribute("viewBox").and_then(|text| text.parse().ok());
        let has_page = view_box.is_none() && has_page(root);
        let mut edits = css::edits(&document)?;
        // Without the attributes that fit the drawing to a page, nothing is scaled.
        let fitting = root.attributes().filter(|it| match it.name() {
            "width" | "height" => !has_page,
            name => name == "transform" && view_box.is_some(),
        });
        edits.extend(fitting.map(|attribute| (attribute.range(), String::new())));
        let tree = match edits.is_empty() {
            true => simplify(&document)?,
            false => simplify(&parse_xml(&edited(text, edits))?)?,
        };

        let room = match view_box {
            Some(svgtypes::ViewBox { x, y, w, h }) => {
                // usvg works in single precision, and the room has to agree with the shapes.
                let single = |x: f64, y: f64| Point::new((x as f32).into(), (y as f32).into());
                Some(Room::new(single(x, y), single(x + w, y + h))?)
            }
            None => {
                let page = Point::new(tree.size().width().into(), tree.size().height().into());
                has_page.then(|| Room::new(Point::default(), page)).transpose()?
            }
        };
        // usvg moves the corner of the viewBox to the origin, and this moves it back.
        let origin = room.map_or(Point::default(), |room| room.min());
        let room = room.map_or_else(|| frame(&tree), Ok)?;
        let shapes = outline::shapes(&tree, origin, room)?;
        if is_off_page(&shapes, room) {
            return Err(Error::OffPage);
        }
        Ok(Self {
            room,
            shapes,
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
    // Arrowheads, shadows and the like decorate an outline, and are no part of it.
    let plain =
        ["marker", "filter", "clip-path", "mask"].map(|it| format!("{it}: none !important"));
    let plain = format!("* {{ {} }}", plain.join("; "));
    let options = usvg::Options { style_sheet: Some(plain), ..usvg::Options::default() };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    usvg::Tree::from_xmltree(document, &options, &usvg::Resolvers { image_href })
        .map_err(|error| Error::Refused(error.to_string()))
}

fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in edits {
        // What an entity stands for is met once for each time that it is used.
        if range.start >= done {
            result.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
    }
    result + &text[done..]
}

/// Whether some wall is outside the room and none inside. A background's edge is neither.
fn is_off_page(shapes: &[Shape], room: Room) -> bool {
    let (min, max) = (room.min(), room.max());
    let is_inside = |[from, to]: Wall| {
        let Point { x, y } = (from + to) * 0.5;
        min.x < x && x < max.x && min.y < y && y < max.y
    };
    let mut parts = shapes.iter().flat_map(|shape| &shape.walls).flat_map(|&wall| room.clip(wall));
    !parts.clone().flatten().any(is_inside) && parts.any(|part| part.is_none())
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
