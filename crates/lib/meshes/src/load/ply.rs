//! Stanford PLY, in text and in binary of either byte order.

use std::io::{ErrorKind, Read};

use nalgebra_glm::DVec3;
use serde::Deserialize;
use serde_ply::{DeserializeError, PlyFormat, PlyReader};

use super::{Error, Names, assemble, ply_text};
use crate::Mesh;

#[derive(Deserialize)]
struct Vertex {
    x: f64,
    y: f64,
    z: f64,
}

#[derive(Deserialize)]
struct Face {
    #[serde(alias = "vertex_index")]
    vertex_indices: Vec<i64>,
}

/// A row of an element that we have no use for.
#[derive(Deserialize)]
struct Skipped {}

pub fn read(bytes: &[u8]) -> Result<(Mesh, DVec3), Error> {
    if bytes.starts_with(b"ply\rformat ascii") {
        // The reader does not take a carriage return alone for the end of a line.
        return read(String::from_utf8_lossy(bytes).replace('\r', "\n").as_bytes());
    }
    let (heading, body) = split(bytes);
    // A comment may be in any encoding.
    let heading = String::from_utf8_lossy(heading);
    let in_header = |error| Error::Unreadable { place: "PLY header".into(), cause: cause(&error) };
    let header = PlyReader::from_reader(heading.as_bytes()).map_err(in_header)?.header().clone();
    if let Some(empty) = header.elem_defs.iter().find(|it| it.properties.is_empty() && it.count > 0)
    {
        // Such rows take no room, so no end of file would stop a wild count.
        let cause = format!("the element `{}` has no properties", empty.name);
        return Err(Error::Unreadable { place: "PLY header".into(), cause });
    }
    let first_line = heading.lines().count() + 1;
    let text = (header.format == PlyFormat::Ascii)
        .then(|| ply_text::declared_columns(&header, &String::from_utf8_lossy(body), first_line))
        .transpose()?;
    let body = text.as_ref().map_or(body, String::as_bytes);
    let place = |rest: &[u8]| match text {
        Some(_) => {
            let read = body[..body.len() - rest.len()].trim_ascii_end();
            format!("line {}", first_line + read.iter().filter(|&&byte| byte == b'\n').count())
        }
        None => format!("byte {}", bytes.len() - rest.len()),
    };

    let mut rest = body;
    let mut reader =
        PlyReader::from_reader(heading.as_bytes().chain(&mut rest)).map_err(in_header)?;
    let (mut vertices, mut faces) = (Vec::<Vertex>::new(), Vec::<Face>::new());
    for element in &header.elem_defs {
        let outcome = match element.name.as_str() {
            "vertex" => reader.next_element().map(|rows| vertices = rows),
            "face" => reader.next_element::<Vec<Face>>().map(|rows| faces.extend(rows)),
            "tristrips" => reader
                .next_element::<Vec<Face>>()
                .map(|rows| faces.extend(rows.iter().flat_map(strips))),
            _ => reader.next_element::<Vec<Skipped>>().map(drop),
        };
        if let Err(error) = outcome {
            let place =
                format!("{}, among the {} rows of `{}`", place(rest), element.count, element.name);
            return Err(Error::Unreadable { place, cause: cause(&error) });
        }
    }
    if rest.iter().any(|&byte| byte > b' ') {
        return Err(Error::Surplus { place: place(rest) });
    }

    let positions: Vec<_> = vertices.iter().map(|v| DVec3::new(v.x, v.y, v.z)).collect();
    let index = |&index: &i64| usize::try_from(index).unwrap_or(usize::MAX);
    let polygons = faces.iter().map(|face| face.vertex_indices.iter().map(index));
    assemble(&positions, polygons, &Rows(&faces))
}

/// The header, and what follows it.
fn split(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut length = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        length += line.len();
        if line.trim_ascii() == b"end_header" {
            break;
        }
    }
    bytes.split_at(length)
}

/// In a strip, each vertex makes a triangle with the two before it, and every other triangle runs
/// the other way round. An index of −1, with or without its sign, starts a new strip.
fn strips(row: &Face) -> impl Iterator<Item = Face> {
    let strips = row.vertex_indices.split(|&index| index == -1 || index == i64::from(u32::MAX));
    strips.flat_map(|strip| strip.array_windows().enumerate()).map(|(number, &[a, b, c])| Face {
        vertex_indices: if number % 2 == 0 { vec![a, b, c] } else { vec![b, a, c] },
    })
}

fn cause(error: &DeserializeError) -> String {
    match error.0.kind() {
        ErrorKind::UnexpectedEof => "the file ends too soon".into(),
        _ => error.0.to_string(),
    }
}

struct Rows<'a>(&'a [Face]);

impl Names for Rows<'_> {
    fn vertex(&self, vertex: usize) -> String {
        format!("vertex {vertex} (counting from 0)")
    }

    fn face(&self, face: usize) -> String {
        format!("face {face} (counting from 0)")
    }

    fn index(&self, face: usize, corner: usize) -> String {
        self.0[face].vertex_indices[corner].to_string()
    }
}
