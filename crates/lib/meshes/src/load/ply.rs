//! Stanford PLY, in text and in binary of either byte order.

use std::io::ErrorKind;

use nalgebra_glm::{Vec3, vec3};
use serde::Deserialize;
use serde_ply::{DeserializeError, PlyFormat, PlyReader};

use super::{Error, Names, assemble};
use crate::Mesh;

#[derive(Deserialize)]
struct Vertex {
    x: f32,
    y: f32,
    z: f32,
}

#[derive(Deserialize)]
struct Face {
    #[serde(alias = "vertex_index")]
    vertex_indices: Vec<i64>,
}

/// A row of an element that we have no use for.
#[derive(Deserialize)]
struct Skipped {}

pub fn read(bytes: &[u8]) -> Result<Mesh, Error> {
    if bytes.starts_with(b"ply\rformat ascii") {
        // The reader does not take a carriage return alone for the end of a line.
        return read(String::from_utf8_lossy(bytes).replace('\r', "\n").as_bytes());
    }
    let mut rest = bytes;
    let mut reader = PlyReader::from_reader(&mut rest)
        .map_err(|error| Error::Unreadable { place: "PLY header".into(), cause: cause(&error) })?;
    let header = reader.header().clone();
    if header.format == PlyFormat::Ascii && !bytes.ends_with(b"\n") {
        // The reader only accepts a number that has something after it.
        return read(&[bytes, b"\n"].concat());
    }
    let (mut vertices, mut faces) = (Vec::<Vertex>::new(), Vec::<Face>::new());

    for element in &header.elem_defs {
        let outcome = match element.name.as_str() {
            "vertex" => reader.next_element().map(|rows| vertices = rows),
            "face" => reader.next_element().map(|rows| faces = rows),
            // Rows without properties take no room, so no end of file would stop a wild count.
            _ if element.properties.is_empty() && element.count > 0 => {
                let cause = format!("the element `{}` has no properties", element.name);
                return Err(Error::Unreadable { place: "PLY header".into(), cause });
            }
            _ => reader.next_element::<Vec<Skipped>>().map(drop),
        };
        if let Err(error) = outcome {
            let read = &bytes[..bytes.len() - rest.len()];
            let place = match header.format {
                PlyFormat::Ascii => {
                    format!("line {}", read.trim_ascii_end().split(|&byte| byte == b'\n').count())
                }
                _ => format!("byte {}", read.len()),
            };
            let place = format!("{place}, among the {} rows of `{}`", element.count, element.name);
            return Err(Error::Unreadable { place, cause: cause(&error) });
        }
    }

    let positions: Vec<Vec3> = vertices.iter().map(|v| vec3(v.x, v.y, v.z)).collect();
    let index = |&index: &i64| usize::try_from(index).unwrap_or(usize::MAX);
    let polygons = faces.iter().map(|face| face.vertex_indices.iter().map(index));
    assemble(&positions, polygons, &Rows(&faces))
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
