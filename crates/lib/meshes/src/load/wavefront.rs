//! Wavefront OBJ.

use std::borrow::Cow;

use nalgebra_glm::Vec3;
use obj::{LoadConfig, ObjData, ObjError};

use super::{Error, Names, assemble};
use crate::Mesh;

pub fn read(text: &str) -> Result<Mesh, Error> {
    // Only the shape matters here, so a fault in a material's or a group's line is no obstacle.
    let mut shape = String::with_capacity(text.len());
    statements(text).for_each(|statement| shape.extend([&statement.text, "\n"]));
    let data = ObjData::load_buf_with_config(shape.as_bytes(), LoadConfig { strict: false })
        .map_err(|error| explain(&error, text))?;
    drop(shape);

    let positions: Vec<Vec3> = data.position.into_iter().map(Vec3::from).collect();
    let faces = data.objects.into_iter().flat_map(|object| object.groups).flat_map(|g| g.polys);
    assemble(&positions, faces.map(|face| face.0.into_iter().map(|corner| corner.0)), &Lines(text))
}

/// A vertex or a face, without its comment.
#[derive(Default)]
struct Statement<'a> {
    /// Where it starts, counted from 1.
    line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    fn keyword(&self) -> Option<&str> {
        self.text.split_ascii_whitespace().next()
    }
}

/// Lines end in LF, CRLF or CR, and one that ends in a backslash goes on in the next.
fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let bare = lines.map(|line| line.split_once('#').map_or(line, |(bare, _)| bare).trim_ascii());
    let mut numbered = (1..).zip(bare);
    std::iter::from_fn(move || {
        let mut all = numbered.by_ref().map(|(line, text)| Statement { line, text: text.into() });
        let mut statement = all.find(|it| matches!(it.keyword(), Some("v" | "f")))?;
        while statement.text.ends_with('\\') {
            let text = statement.text.to_mut();
            text.pop();
            text.extend([" ", numbered.next().unwrap_or_default().1]);
        }
        Some(statement)
    })
}

fn explain(error: &ObjError, text: &str) -> Error {
    let (number, rule) = match *error {
        ObjError::ArgumentListFailure { line_number, .. } => {
            (line_number, "a vertex needs three numbers, like `v 0.5 1 -2`")
        }
        ObjError::MalformedFaceGroup { line_number, .. } => {
            (line_number, "a face needs whole numbers, like `f 1 2 3`")
        }
        ObjError::ZeroVertexNumber { line_number } => {
            (line_number, "vertex index 0 is out of range: OBJ counts from 1")
        }
        _ => return Error::Unreadable { place: "OBJ".into(), cause: error.to_string() },
    };
    let Statement { line, text } = statements(text).nth(number).unwrap_or_default();
    let found: String = text.chars().take(60).collect();
    let cause = format!("{rule}; found `{}`", found.escape_debug());
    Error::Unreadable { place: format!("line {line}"), cause }
}

struct Lines<'a>(&'a str);

impl Lines<'_> {
    /// The `n`th statement that starts with `wanted`.
    fn find(&self, wanted: &str, n: usize) -> Statement<'_> {
        statements(self.0).filter(|it| it.keyword() == Some(wanted)).nth(n).unwrap_or_default()
    }
}

impl Names for Lines<'_> {
    fn vertex(&self, vertex: usize) -> String {
        format!("line {}", self.find("v", vertex).line)
    }

    fn face(&self, face: usize) -> String {
        format!("line {}", self.find("f", face).line)
    }

    fn index(&self, face: usize, corner: usize) -> String {
        let face = self.find("f", face).text;
        let word = face.split_whitespace().nth(1 + corner);
        word.and_then(|word| word.split('/').next()).unwrap_or_default().into()
    }
}
