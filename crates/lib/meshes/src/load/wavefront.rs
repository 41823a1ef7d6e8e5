//! Wavefront OBJ.

use nalgebra_glm::Vec3;
use obj::{LoadConfig, ObjData, ObjError};

use super::{Error, Names, assemble};
use crate::Mesh;

pub fn read(text: &str) -> Result<Mesh, Error> {
    // Only the shape matters here, so a fault in a material's or a group's line is no obstacle.
    // The other lines stay as blanks, which keeps the line numbers right.
    let mut shape = String::with_capacity(text.len());
    for line in text.lines() {
        if matches!(keyword(line), Some("v" | "f")) {
            shape.push_str(line.split_once('#').map_or(line, |(statement, _)| statement));
        }
        shape.push('\n');
    }
    let data = ObjData::load_buf_with_config(shape.as_bytes(), LoadConfig { strict: false })
        .map_err(|error| explain(&error, text))?;
    let positions: Vec<Vec3> = data.position.into_iter().map(Vec3::from).collect();
    let faces = data.objects.into_iter().flat_map(|object| object.groups).flat_map(|g| g.polys);
    assemble(&positions, faces.map(|face| face.0.into_iter().map(|corner| corner.0)), &Lines(text))
}

fn keyword(line: &str) -> Option<&str> {
    line.split_ascii_whitespace().next()
}

fn explain(error: &ObjError, text: &str) -> Error {
    let (line, rule) = match *error {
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
    let found: String = text.lines().nth(line).unwrap_or_default().chars().take(60).collect();
    let cause = format!("{rule}; found `{}`", found.escape_debug());
    Error::Unreadable { place: format!("line {}", line + 1), cause }
}

struct Lines<'a>(&'a str);

impl Lines<'_> {
    /// The number and the text of the `n`th line that starts with `wanted`.
    fn find(&self, wanted: &str, n: usize) -> (usize, &str) {
        let mut lines = (1..).zip(self.0.lines()).filter(|(_, line)| keyword(line) == Some(wanted));
        lines.nth(n).unwrap_or_default()
    }
}

impl Names for Lines<'_> {
    fn vertex(&self, vertex: usize) -> String {
        format!("line {}", self.find("v", vertex).0)
    }

    fn face(&self, face: usize) -> String {
        format!("line {}", self.find("f", face).0)
    }

    fn index(&self, face: usize, corner: usize) -> String {
        let word = self.find("f", face).1.split_whitespace().nth(1 + corner);
        word.and_then(|word| word.split(['/', '#']).next()).unwrap_or_default().into()
    }
}
