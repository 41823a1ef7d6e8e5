//! Wavefront OBJ.

use std::borrow::Cow;

use nalgebra_glm::DVec3;

use super::{Error, Names, assemble};
use crate::Mesh;

/// Only the shape matters here, so a fault in a material's or a group's line is no obstacle.
pub fn read(text: &str) -> Result<(Mesh, DVec3), Error> {
    // The faces' corners, end to end, and where each face starts among them.
    let (mut positions, mut corners, mut starts) = (Vec::new(), Vec::new(), vec![0]);
    for statement in statements(text) {
        let mut words = statement.text.split_ascii_whitespace();
        if words.next() == Some("v") {
            let number = |_| words.next()?.parse().ok();
            let [Some(x), Some(y), Some(z)] = std::array::from_fn(number) else {
                return Err(statement.breaks("a vertex needs three numbers, like `v 0.5 1 -2`"));
            };
            positions.push(DVec3::new(x, y, z));
            continue;
        }
        for word in words {
            // One that is out of range stays so, for `assemble` to find.
            corners.push(match vertex_of(word).parse::<isize>() {
                Ok(back @ ..0) => positions.len().wrapping_add_signed(back),
                Ok(number) => (number as usize).wrapping_sub(1),
                Err(_) => {
                    return Err(statement.breaks("a face needs whole numbers, like `f 1 2 3`"));
                }
            });
        }
        starts.push(corners.len());
    }
    let faces = starts.array_windows().map(|&[start, end]| corners[start..end].iter().copied());
    assemble(&positions, faces, &Lines(text))
}

/// A face's corner reads `vertex/texture/normal`.
fn vertex_of(corner: &str) -> &str {
    corner.split_once('/').map_or(corner, |(vertex, _)| vertex)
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

    fn breaks(&self, rule: &str) -> Error {
        let cause = format!("{rule}; found `{}`", files::text::quoted(&self.text).escape_debug());
        Error::Unreadable { place: format!("line {}", self.line), cause }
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
        word.map(vertex_of).unwrap_or_default().into()
    }
}
