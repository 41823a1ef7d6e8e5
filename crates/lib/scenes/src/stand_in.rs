//! `--mesh`: a user's mesh, in the place of one of the scene's own.

use glkit::prelude::*;
use meshes::{Bounds, Mesh};

/// The share of the way from its foot to the edge of a square picture that the mesh may take.
const REACH: f32 = 0.9;

pub fn read(file: &Source) -> Result<Mesh> {
    let up = file.setting("up")?.unwrap_or_default();
    file.parse(meshes::MAX_FILE_BYTES, |bytes| Ok(meshes::load(bytes)?.upright(up)))
}

/// `mesh`, standing where `original` does, and no larger than the camera can see whole.
pub fn in_place_of(original: &Mesh, mesh: Mesh, camera: &Camera) -> Mesh {
    let room = room_of(original);
    let mut mesh = mesh.fitted(room);
    let foot = vec3(room.center().x, room.min.y, room.center().z);

    // How far a point is inside each side of the picture. Each changes evenly along a line.
    let (view, slope) = (camera.view(), (camera.fov / 2.0).to_radians().tan());
    let margins = |point: &Vec3| {
        let seen = view * point.push(1.0);
        vec4(seen.x, -seen.x, seen.y, -seen.y).add_scalar(-seen.z * slope)
    };
    let at_foot = margins(&foot);
    // If the scene keeps this place out of view, no size would help.
    if at_foot.min() > 0.0 {
        let overshoot = |point| (at_foot - margins(point)).component_div(&at_foot).max() / REACH;
        let excess = mesh.positions.iter().map(overshoot).fold(1.0, f32::max);
        mesh.positions.iter_mut().for_each(|point| *point = foot + (*point - foot) / excess);
    }
    mesh
}

/// The room that a mesh takes up, made as deep as it is wide so that a thin one leaves enough.
fn room_of(mesh: &Mesh) -> Bounds {
    let (center, size) = (mesh.bounds().center(), mesh.bounds().size());
    let width = size.xz().max();
    let min = center - vec3(width, size.y, width) / 2.0;
    Bounds { min, max: min + vec3(width, if size.y > 0.0 { size.y } else { width }, width) }
}
