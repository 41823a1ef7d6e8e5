//! A scene file's `[[mesh]]`: a shape, its place, and its copies.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use glkit::anyhow::ensure;
use glkit::glm::{DMat4, DVec3};
use glkit::prelude::*;
use meshes::{Bounds, MAX_COORDINATE, Mesh};
use serde::Deserialize;

use crate::values::{Coordinate, Count, MaterialEntry, MotionEntry, Point, Scale, Share, Sides};

pub const MOST_TRIANGLES: usize = 30_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeshEntry {
    file: Option<PathBuf>,
    shape: Option<BuiltIn>,
    lathe: Option<Lathe>,
    scale: Option<Scale>,
    rotate: Option<Point>,
    position: Option<Point>,
    copies: Option<Copies>,
    #[serde(default)]
    pub material: MaterialEntry,
    #[serde(default)]
    pub motion: MotionEntry,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum BuiltIn {
    Floor,
    Box,
    Ring,
    Knot,
    Stag,
    RoughStag,
    Lantern,
    Foliage,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lathe {
    outline: Vec<Vec<Coordinate>>,
    sides: Sides,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Copies {
    count: Count,
    shift: Option<Point>,
    turn: Option<Coordinate>,
    vary: Option<Share>,
}

/// The mesh files beside a scene. Each is read once, however many tables name it.
pub struct Shelf<'a> {
    folder: &'a Path,
    read: HashMap<PathBuf, (Mesh, DVec3)>,
}

impl<'a> Shelf<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, read: HashMap::new() }
    }

    /// A mesh, and where its origin is in its file's coordinates.
    fn take(&mut self, file: &Path) -> Result<(Mesh, DVec3)> {
        let load = |bytes: &[u8]| Ok(meshes::load_with_origin(bytes)?);
        Ok(match self.read.entry(file.into()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let source = Source::file(self.folder.join(file));
                new.insert(source.parse(meshes::MAX_FILE_BYTES, load)?).clone()
            }
        })
    }
}

impl MeshEntry {
    /// The first copy, in its place.
    pub fn build(&self, shelf: &mut Shelf, origin: DVec3) -> Result<Mesh> {
        let (mesh, own_origin) = match (&self.file, self.shape, &self.lathe) {
            (Some(file), None, None) => shelf.take(file)?,
            (None, Some(shape), None) => (shape.mesh(), DVec3::zeros()),
            (None, None, Some(lathe)) => (lathe.mesh()?, DVec3::zeros()),
            _ => bail!("it needs a `file`, a `shape` or a `lathe`, and only one of them"),
        };
        let scale = self.scale.map_or(DVec3::repeat(1.0), Scale::vector);
        ensure!(scale.amin() > 0.0, "a `scale` of 0 would leave nothing of it");
        let angles = self.rotate.unwrap_or(Point::ZERO).vector().map(f64::to_radians);
        let turn = |axis: usize| glm::rotation(angles[axis], &DVec3::ith(axis, 1.0));
        let shift = glm::translation(&(self.position() - origin));
        let matrix = shift * turn(2) * turn(1) * turn(0) * glm::scaling(&scale);
        placed(mesh, &glm::translate(&matrix, &own_origin))
    }

    /// All the copies of `first` as one mesh, of at most `room` triangles.
    pub fn repeat(&self, mut first: Mesh, origin: DVec3, room: usize) -> Result<Mesh> {
        let count = self.copies.as_ref().map_or(1, |copies| copies.count.0 as usize);
        check_size(first.triangles.len().saturating_mul(count), room)?;
        if let Some(copies) = &self.copies {
            let original = first.clone();
            for number in 1..count {
                let matrix = copies.matrix(number as f64, self.position());
                let matrix = glm::translation(&-origin) * matrix * glm::translation(&origin);
                first.append(&placed(original.clone(), &matrix)?);
            }
        }
        Ok(first)
    }

    fn position(&self) -> DVec3 {
        self.position.unwrap_or(Point::ZERO).vector()
    }
}

fn check_size(triangles: usize, room: usize) -> Result<()> {
    ensure!(triangles <= room, "with it the scene has more than {MOST_TRIANGLES} triangles");
    Ok(())
}

fn placed(mesh: Mesh, matrix: &DMat4) -> Result<Mesh> {
    let mesh = mesh.transformed(&matrix.cast());
    let Bounds { min, max } = mesh.bounds();
    let within = min.amax().max(max.amax()) <= MAX_COORDINATE;
    ensure!(within, "once scaled and moved, it reaches beyond ±{MAX_COORDINATE:e}");
    Ok(mesh)
}

impl Copies {
    /// From the first copy, whose own origin is at `foot`, to a later one.
    fn matrix(&self, number: f64, foot: DVec3) -> DMat4 {
        let upright = |angle| glm::rotation(angle, &DVec3::y());
        // The multiples of an irrational number never fall into a pattern.
        let own = self.vary.map_or(DMat4::identity(), |Share(vary)| {
            let size = (1.0 + vary).powf((number * TAU * 2f64.sqrt()).sin());
            upright(number * TAU * 0.381_966) * glm::scaling(&DVec3::repeat(size))
        });
        glm::translation(&(self.shift.unwrap_or(Point::ZERO).vector() * number))
            * upright(self.turn.map_or(0.0, |turn| turn.0.to_radians()) * number)
            * glm::translation(&foot)
            * own
            * glm::translation(&-foot)
    }
}

impl Lathe {
    fn mesh(&self) -> Result<Mesh> {
        let point = |numbers: &Vec<Coordinate>| match numbers[..] {
            [radius, height] => Ok(vec2(radius.0 as f32, height.0 as f32)),
            _ => bail!("each point of an `outline` is two numbers: a radius and a height"),
        };
        let outline = self.outline.iter().map(point).collect::<Result<Vec<_>>>()?;
        ensure!(outline.len() >= 2, "an `outline` needs at least two points");
        check_size(outline.len().saturating_mul(2 * self.sides.0 as usize), MOST_TRIANGLES)?;
        let mesh = meshes::lathe(&outline, self.sides.0 as u32);
        ensure!(!mesh.triangles.is_empty(), "its `outline` sweeps out no surface");
        Ok(mesh)
    }
}

impl BuiltIn {
    fn mesh(self) -> Mesh {
        let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        match self {
            Self::Floor => meshes::quad(corners.map(|(x, z)| vec3(x, 0.0, z))),
            Self::Box => meshes::cuboid(Bounds { min: Vec3::repeat(-1.0), max: Vec3::repeat(1.0) }),
            Self::Ring => meshes::ring(192),
            Self::Knot => meshes::knot(400, 48),
            Self::Stag => meshes::stag(),
            Self::RoughStag => meshes::rough_stag(),
            Self::Lantern => meshes::lantern(),
            Self::Foliage => meshes::foliage(),
        }
    }
}
