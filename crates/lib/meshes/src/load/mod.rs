//! From a file's bytes to a mesh. Libraries read the formats; this checks what they found.

mod ply;
mod wavefront;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use encoding_rs::{Encoding, UTF_8};
use nalgebra_glm::Vec3;

use crate::{MAX_COORDINATE, Mesh};

/// The largest file that a caller should read for [`load`].
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// The most corners that one face may have. Cutting it up can take the square of this in time.
const MAX_CORNERS: usize = 20_000;

/// Why a file is not a mesh. A `place` reads like "line 12" or "face 7".
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{place}: {cause}")]
    Unreadable { place: String, cause: String },
    #[error("{place}: the coordinate {value:e} is not a finite number within ±{MAX_COORDINATE:e}")]
    Coordinate { place: String, value: f32 },
    #[error("{place}: vertex index {index} is out of range: the file has {count} vertices")]
    Index { place: String, index: String, count: usize },
    #[error("{place}: a face needs from 3 to {MAX_CORNERS} corners, and this one has {count}")]
    Corners { place: String, count: usize },
    #[error("there is no face with any area in it; a mesh is an OBJ or PLY file with faces")]
    NoFaces,
}

/// Reads an OBJ file, or a PLY file in text or binary. The contents say which it is.
pub fn load(bytes: &[u8]) -> Result<Mesh, Error> {
    let mesh = if bytes.starts_with(b"ply") {
        ply::read(bytes)?
    } else {
        let (text, ..) = UTF_8.decode(bytes);
        if Encoding::for_bom(bytes).is_some() && text.starts_with("ply") {
            ply::read(text.as_bytes())?
        } else {
            wavefront::read(&text)?
        }
    };
    if mesh.triangles.is_empty() { Err(Error::NoFaces) } else { Ok(mesh) }
}

/// How a format names the things that can be wrong. All the numbers passed in count from 0.
trait Names {
    fn vertex(&self, vertex: usize) -> String;
    fn face(&self, face: usize) -> String;
    fn index(&self, face: usize, corner: usize) -> String;
}

/// Checks vertices and faces, and cuts the faces into triangles.
fn assemble(
    positions: &[Vec3],
    faces: impl Iterator<Item = impl Iterator<Item = usize>>,
    names: &dyn Names,
) -> Result<Mesh, Error> {
    for (vertex, position) in positions.iter().enumerate() {
        if let Some(&value) = position.iter().find(|x| x.is_nan() || x.abs() > MAX_COORDINATE) {
            return Err(Error::Coordinate { place: names.vertex(vertex), value });
        }
    }
    let (mut triangles, mut polygon) = (Vec::new(), Vec::new());
    for (face, indices) in faces.enumerate() {
        polygon.clear();
        for (corner, index) in indices.enumerate() {
            if index >= positions.len() {
                let (place, index) = (names.face(face), names.index(face, corner));
                return Err(Error::Index { place, index, count: positions.len() });
            }
            polygon.push(index as u32);
        }
        if !(3..=MAX_CORNERS).contains(&polygon.len()) {
            return Err(Error::Corners { place: names.face(face), count: polygon.len() });
        }
        cut_up(&polygon, positions, &mut triangles);
    }
    Ok(Mesh::new(positions, &triangles))
}

/// A fan from the first corner does for most faces. It folds over itself on some that are not
/// convex, and those go to ear clipping.
fn cut_up(polygon: &[u32], positions: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    let at = |index: u32| positions[index as usize];
    let fan = polygon[1..].array_windows().map(|&[b, c]| [polygon[0], b, c]);
    let mut normals = fan.clone().filter_map(|triangle| Mesh::face_normal(triangle.map(at)));
    let folds = polygon.len() > 3
        && normals.next().is_some_and(|first| normals.any(|other| other.dot(&first) < 0.0));
    if folds {
        let corners: Vec<[f64; 3]> = polygon.iter().map(|&i| at(i).map(f64::from).into()).collect();
        let (mut flat, mut ears) = (Vec::new(), Vec::<u32>::new());
        if project3d_to_2d(&corners, corners.len(), &mut flat) {
            Earcut::new().earcut(flat, &[], &mut ears);
            let ears = ears.as_chunks::<3>().0.iter();
            triangles.extend(ears.map(|ear| ear.map(|corner| polygon[corner as usize])));
            return;
        }
    }
    triangles.extend(fan);
}
