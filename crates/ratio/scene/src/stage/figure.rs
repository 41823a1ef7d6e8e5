//! The mesh in the middle of the stage.

use std::collections::HashMap;

use glkit::prelude::*;
use meshes::{Bounds, Mesh};

const PLACE: Bounds = Bounds { min: Vec3::new(-1.3, 0.0, -1.0), max: Vec3::new(1.3, 2.7, 1.0) };

/// The mesh in a file, or else a stag, standing in its place.
pub fn figure(file: &Option<Source>) -> Result<Mesh> {
    let mesh = match file {
        Some(file) => {
            let up = file.setting("up")?.unwrap_or_default();
            file.parse(meshes::MAX_FILE_BYTES, |bytes| Ok(meshes::load(bytes)?.upright(up)))?
        }
        // The stag is modelled for close-ups, and here each triangle is cast anew in every frame.
        None => coarsened(&meshes::stag(), 0.02),
    };
    Ok(mesh.fitted(PLACE))
}

/// Merges the vertices in each cube of side `grain` into their mean.
fn coarsened(fine: &Mesh, grain: f32) -> Mesh {
    let mut cubes = HashMap::new();
    let mut sums: Vec<(Vec4, Vec3)> = Vec::new();
    let merge = |(position, normal): (&Vec3, &Vec3)| {
        let cube = position.map(|along| (along / grain).floor() as i32);
        let merged = *cubes.entry(cube).or_insert_with(|| {
            sums.push(Default::default());
            sums.len() - 1
        });
        sums[merged].0 += position.push(1.0);
        sums[merged].1 += normal;
        merged as u32
    };
    let merged: Vec<_> = fine.positions.iter().zip(&fine.normals).map(merge).collect();
    let triangles = fine.triangles.iter().map(|corners| corners.map(|it| merged[it as usize]));
    Mesh {
        positions: sums.iter().map(|(sum, _)| sum.xyz() / sum.w).collect(),
        normals: sums.iter().map(|(_, sum)| sum.try_normalize(0.0).unwrap_or(Vec3::y())).collect(),
        triangles: triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect(),
    }
}
