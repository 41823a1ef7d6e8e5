//! From a file's bytes to a mesh. Each format finds vertices and faces, and this checks them.

mod ply;
mod ply_text;
mod wavefront;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use encoding_rs::{Encoding, UTF_8};
use nalgebra_glm::{DVec3, Vec3};

use crate::{MAX_COORDINATE, Mesh};

/// The largest file that a caller should read for [`load`].
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// The most corners that one face may have. Cutting it up can take the square of this in time.
const MAX_CORNERS: usize = 20_000;

/// A mesh is far from the origin at this many times its own size. An `f32` has then spent six of
/// its bits on the way there.
const FAR: f64 = 64.0;

/// Why a file is not a mesh. A `place` reads like "line 12" or "face 7".
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{place}: {cause}")]
    Unreadable { place: String, cause: String },
    #[error("{place}: the coordinate {value:e} is not a finite number within ±{MAX_COORDINATE:e}")]
    Coordinate { place: String, value: f64 },
    #[error("{place}: vertex index {index} is out of range: the file has {count} vertices")]
    Index { place: String, index: String, count: usize },
    #[error("{place}: a face may have up to {MAX_CORNERS} corners, and this one has {count}")]
    Corners { place: String, count: usize },
    #[error("{place}: the file goes on after all the rows that its header declares")]
    Surplus { place: String },
    #[error("there is no face with any area in it; a mesh is an OBJ or PLY file with faces")]
    NoFaces,
}

/// Reads an OBJ file, or a PLY file in text or binary. The contents say which it is.
///
/// A mesh that lies far from the origin, as a survey's does, is moved there: out where it was, an
/// `f32` would round its slopes into terraces.
pub fn load(bytes: &[u8]) -> Result<Mesh, Error> {
    Ok(load_with_origin(bytes)?.0)
}

/// As [`load`], and also where the mesh's origin is in the file's coordinates.
pub fn load_with_origin(bytes: &[u8]) -> Result<(Mesh, DVec3), Error> {
    let (mesh, origin) = if bytes.starts_with(b"ply") {
        ply::read(bytes)?
    } else {
        let (text, ..) = UTF_8.decode(bytes);
        if Encoding::for_bom(bytes).is_some() && text.starts_with("ply") {
            ply::read(text.as_bytes())?
        } else {
            wavefront::read(&text)?
        }
    };
    if mesh.triangles.is_empty() { Err(Error::NoFaces) } else { Ok((mesh, origin)) }
}

/// How a format names the things that can be wrong. All the numbers passed in count from 0.
trait Names {
    fn vertex(&self, vertex: usize) -> String;
    fn face(&self, face: usize) -> String;
    fn index(&self, face: usize, corner: usize) -> String;
}

/// Checks vertices and faces, and cuts the faces into triangles.
fn assemble(
    positions: &[DVec3],
    faces: impl Iterator<Item = impl Iterator<Item = usize>>,
    names: &dyn Names,
) -> Result<(Mesh, DVec3), Error> {
    let (mut min, mut max) = (DVec3::repeat(f64::MAX), DVec3::repeat(f64::MIN));
    let (mut triangles, mut polygon) = (Vec::new(), Vec::new());
    for (face, indices) in faces.enumerate() {
        polygon.clear();
        for (corner, index) in indices.enumerate() {
            if index >= positions.len() {
                let (place, index) = (names.face(face), names.index(face, corner));
                return Err(Error::Index { place, index, count: positions.len() });
            }
            // Scanners write NaN where they saw nothing, so only a vertex in use must be sound.
            let position = &positions[index];
            if let Some(&value) =
                position.iter().find(|x| x.is_nan() || x.abs() > MAX_COORDINATE.into())
            {
                return Err(Error::Coordinate { place: names.vertex(index), value });
            }
            (min, max) = (min.zip_map(position, f64::min), max.zip_map(position, f64::max));
            polygon.push(index as u32);
        }
        match polygon.len() {
            ..3 => {}
            3 => triangles.push([polygon[0], polygon[1], polygon[2]]),
            4..=MAX_CORNERS => cut_up(&polygon, positions, &mut triangles),
            count => return Err(Error::Corners { place: names.face(face), count }),
        }
    }
    let middle = (min + max) / 2.0;
    let origin = if middle.amax() > FAR * (max - min).amax() { middle } else { DVec3::zeros() };
    let positions: Vec<Vec3> =
        positions.iter().map(|position| (position - origin).map(|x| x as f32)).collect();
    Ok((Mesh::new(&positions, &triangles), origin))
}

/// A fan from the first corner does for most faces. It folds over itself on some that are not
/// convex, and those go to ear clipping.
fn cut_up(polygon: &[u32], positions: &[DVec3], triangles: &mut Vec<[u32; 3]>) {
    let at = |index: u32| positions[index as usize];
    let fan = polygon[1..].array_windows().map(|&[b, c]| [polygon[0], b, c]);
    let normals = fan.clone().map(|[a, b, c]| (at(b) - at(a)).cross(&(at(c) - at(a))));
    let mut normals = normals.filter(|normal| *normal != DVec3::zeros());
    if normals.next().is_some_and(|first| normals.any(|other| other.dot(&first) < 0.0)) {
        let corners: Vec<[f64; 3]> =
            polygon.iter().map(|&i| (at(i) - at(polygon[0])).into()).collect();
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
