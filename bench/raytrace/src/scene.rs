//! A mesh on a floor under three lights, as every tracer gets it.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use meshes::{Bounds, Mesh};
use nalgebra_glm::{Vec3, vec2, vec3};
use raytrace::{Camera, Tile, World};

pub const SIDE: u32 = 1024;
pub const EYE: Vec3 = Vec3::new(0.6, 1.9, 3.0);
const TARGET: Vec3 = Vec3::new(0.0, 0.85, 0.0);
const FOV: f32 = 40.0;
pub const LIGHTS: [Vec3; 3] =
    [Vec3::new(4.0, 6.0, 3.0), Vec3::new(-5.0, 4.0, 2.0), Vec3::new(0.5, 7.0, -3.0)];

pub fn on_a_floor(mesh: Mesh) -> Mesh {
    let mut mesh = mesh.fitted(Bounds { min: vec3(-1.0, 0.0, -1.0), max: vec3(1.0, 2.0, 1.0) });
    let corners = [(-8.0, 8.0), (8.0, 8.0), (8.0, -8.0), (-8.0, -8.0)];
    mesh.append(&meshes::quad(corners.map(|(x, z)| vec3(x, 0.0, z))));
    mesh
}

#[derive(Clone)]
pub struct TileRays {
    pub directions: Vec<Vec3>,
    /// Where the shadow rays start.
    pub starts: Vec<Vec3>,
}

pub fn rays(world: &World) -> Vec<TileRays> {
    let camera = Camera::new(EYE, TARGET, FOV, [SIDE; 2]);
    let rays = Tile::cover([SIDE; 2]).into_iter().map(|tile| {
        let directions = camera.directions(tile, vec2(0.5, 0.5));
        let hits = world.first_hits(EYE, &directions).into_iter().flatten();
        TileRays {
            starts: hits.map(|hit| hit.point + hit.normal * hit.error).collect(),
            directions,
        }
    });
    rays.collect()
}

/// Writes the files from which a step casts the same rays, and returns the one for `--scene`.
pub fn write(mesh: &Mesh, folder: &Path) -> Result<PathBuf> {
    let mut obj = String::new();
    for position in &mesh.positions {
        writeln!(obj, "v {} {} {}", position.x, position.y, position.z)?;
    }
    for [a, b, c] in &mesh.triangles {
        writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    fs::write(folder.join("mesh.obj"), obj)?;

    let (eye, target) = (EYE.as_slice(), TARGET.as_slice());
    let mut toml = String::from("mesh = [{ file = 'mesh.obj' }]\n");
    writeln!(toml, "camera = {{ eye = {eye:?}, target = {target:?}, fov = {FOV} }}")?;
    for light in LIGHTS {
        writeln!(toml, "[[light]]\nposition = {:?}\nintensity = 0.4", light.as_slice())?;
    }
    let file = folder.join("scene.toml");
    fs::write(&file, toml)?;
    Ok(file)
}
