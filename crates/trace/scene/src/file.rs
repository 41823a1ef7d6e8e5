//! Scene files. `docs/formats/scenes.md` describes them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use glkit::anyhow::{Context, bail, ensure};
use glkit::glm::DVec3;
use glkit::prelude::*;
use meshes::{Bounds, MAX_COORDINATE, Mesh};
use raytrace::{Shape, World};
use serde::Deserialize;
use toml::Spanned;

use crate::values::{Amount, Angle, Exponent, Length, Point, Rgb, Scale, Share};
use crate::{Beam, Light, Material, Scene, stand_in};

const MOST_LIGHTS: usize = 1000;
const MOST_TRIANGLES: usize = 30_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneFile {
    ambient: Option<Rgb>,
    background: Option<Rgb>,
    camera: CameraEntry,
    #[serde(default)]
    light: Vec<Spanned<LightEntry>>,
    #[serde(default)]
    sphere: Vec<SphereEntry>,
    #[serde(default)]
    mesh: Vec<Spanned<MeshEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraEntry {
    eye: Point,
    target: Option<Point>,
    fov: Option<Angle>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LightEntry {
    position: Point,
    #[serde(alias = "colour")]
    color: Option<Rgb>,
    intensity: Option<Amount>,
    radius: Option<Amount>,
    beam: Option<BeamEntry>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct BeamEntry {
    target: Point,
    width: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SphereEntry {
    #[serde(alias = "centre")]
    center: Point,
    radius: Length,
    #[serde(default)]
    material: MaterialEntry,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MeshEntry {
    file: Option<PathBuf>,
    shape: Option<BuiltIn>,
    scale: Option<Scale>,
    rotate: Option<Point>,
    position: Option<Point>,
    #[serde(default)]
    material: MaterialEntry,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum BuiltIn {
    Floor,
    Box,
    Ring,
    Knot,
    Stag,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct MaterialEntry {
    #[serde(alias = "colour")]
    color: Option<Rgb>,
    specular: Option<Share>,
    shininess: Option<Exponent>,
}

impl Scene {
    /// Reads a scene file. If `mesh` is given, it takes the place of the file's first mesh.
    pub fn load(source: &Source, mesh: Option<&Source>) -> Result<Self> {
        let text = source.text()?;
        let folder = source.path().and_then(Path::parent).unwrap_or(Path::new(""));
        let stand_in = mesh.map(stand_in::read).transpose()?;
        let build = || files::text::toml::<SceneFile>(&text)?.build(&text, folder, stand_in);
        build().with_context(|| format!("cannot read {source}"))
    }
}

/// The mesh files beside a scene. Each is read once, however many copies stand in the scene.
struct Shelf<'a> {
    folder: &'a Path,
    read: HashMap<PathBuf, (Mesh, DVec3)>,
}

impl Shelf<'_> {
    /// A mesh, and where its origin is in its file's coordinates.
    fn take(&mut self, file: &Path) -> Result<(Mesh, DVec3)> {
        Ok(match self.read.entry(file.into()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let load = |bytes: &[u8]| Ok(meshes::load_with_origin(bytes)?);
                new.insert(
                    Source::file(self.folder.join(file)).parse(meshes::MAX_FILE_BYTES, load)?,
                )
                .clone()
            }
        })
    }
}

impl SceneFile {
    fn build(self, text: &str, folder: &Path, mut stand_in: Option<Mesh>) -> Result<Scene> {
        let line = |start: usize| files::text::line_number(text, start);
        let origin = self.camera.origin();
        let camera = self.camera.build(origin)?;
        ensure!(
            (1..=MOST_LIGHTS).contains(&self.light.len()),
            "a scene needs from 1 to {MOST_LIGHTS} [[light]] tables, and this has {}",
            self.light.len()
        );
        let lights = self.light.iter().map(|entry| {
            let place = || format!("the [[light]] at line {}", line(entry.span().start));
            entry.get_ref().build(origin).with_context(place)
        });
        let lights = lights.collect::<Result<_>>()?;

        let (mut shapes, mut materials, mut triangles) = (Vec::new(), Vec::new(), 0);
        let mut shelf = Shelf { folder, read: HashMap::new() };
        for entry in &self.mesh {
            let place = || format!("the [[mesh]] at line {}", line(entry.span().start));
            let mut mesh = entry.get_ref().build(&mut shelf, origin).with_context(place)?;
            if let Some(stand_in) = stand_in.take() {
                mesh = stand_in::in_place_of(&mesh, stand_in, &camera);
            }
            triangles += mesh.triangles.len();
            ensure!(triangles <= MOST_TRIANGLES, "it has more than {MOST_TRIANGLES} triangles");
            shapes.push(Shape::Mesh(mesh));
            materials.push(entry.get_ref().material.build());
        }
        drop(shelf);
        ensure!(stand_in.is_none(), "it has no [[mesh]] whose place --mesh could take");
        for SphereEntry { center, radius, material } in &self.sphere {
            shapes.push(Shape::Sphere { center: place(*center, origin), radius: radius.0 as f32 });
            materials.push(material.build());
        }

        Ok(Scene {
            camera,
            lights,
            ambient: self.ambient.unwrap_or(Rgb::grey(0.1)).colour(),
            background: self.background.unwrap_or(Rgb::grey(0.02)).colour(),
            world: World::new(shapes),
            materials,
            ray_time: Default::default(),
        })
    }
}

fn place(point: Point, origin: DVec3) -> Vec3 {
    (point.vector() - origin).cast()
}

impl CameraEntry {
    fn target(&self) -> Point {
        self.target.unwrap_or(Point::ZERO)
    }

    /// Far from the origin an `f32` takes coarse steps, so a scene out there is moved to it. The
    /// move is itself an `f32`, so that it takes a mesh's corners along exactly.
    fn origin(&self) -> DVec3 {
        let (eye, target) = (self.eye.vector(), self.target().vector());
        let far = target.amax() > 16.0 * (eye - target).amax();
        if far { target.cast::<f32>().cast() } else { DVec3::zeros() }
    }

    fn build(&self, origin: DVec3) -> Result<Camera> {
        let (eye, target) = (place(self.eye, origin), place(self.target(), origin));
        ensure!((eye - target).amax() > 1e-15, "[camera]: `eye` and `target` are the same point");
        Ok(Camera {
            eye,
            target,
            fov: self.fov.map_or(45.0, |fov| fov.0 as f32),
            ..Camera::DEFAULT
        })
    }
}

impl LightEntry {
    fn build(&self, origin: DVec3) -> Result<Light> {
        let position = place(self.position, origin);
        let beam = self.beam.map(|BeamEntry { target, width }| Beam {
            target: place(target, origin),
            width: width.0 as f32,
        });
        ensure!(
            beam.is_none_or(|beam| beam.target.z != position.z),
            "a beam's square faces along z, so its `target` needs another z than the light's"
        );
        let intensity = self.intensity.map_or(1.0, |intensity| intensity.0 as f32);
        let colour = self.color.unwrap_or(Rgb::grey(1.0)).colour() * intensity;
        Ok(Light { position, colour, radius: self.radius.map_or(0.0, |it| it.0 as f32), beam })
    }
}

impl MeshEntry {
    fn build(&self, shelf: &mut Shelf, origin: DVec3) -> Result<Mesh> {
        let (mesh, own_origin) = match (&self.file, self.shape) {
            (Some(file), None) => shelf.take(file)?,
            (None, Some(shape)) => (shape.mesh(), DVec3::zeros()),
            _ => bail!("it needs a `file` or a `shape`, and not both"),
        };
        let scale = self.scale.map_or(DVec3::repeat(1.0), Scale::vector);
        ensure!(scale.amin() > 0.0, "a `scale` of 0 would leave nothing of it");
        let angles = self.rotate.unwrap_or(Point::ZERO).vector().map(f64::to_radians);
        let turn = |axis: usize| glm::rotation(angles[axis], &DVec3::ith(axis, 1.0));
        let shift = self.position.unwrap_or(Point::ZERO).vector() - origin;
        let matrix = glm::translation(&shift) * turn(2) * turn(1) * turn(0) * glm::scaling(&scale);

        let mesh = mesh.transformed(&glm::translate(&matrix, &own_origin).cast());
        let Bounds { min, max } = mesh.bounds();
        let within = min.amax().max(max.amax()) <= MAX_COORDINATE;
        ensure!(within, "once scaled and moved, it reaches beyond ±{MAX_COORDINATE:e}");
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
        }
    }
}

impl MaterialEntry {
    fn build(&self) -> Material {
        let specular = self.specular.map_or(0.0, |share| share.0 as f32);
        // A matt surface's highlight is multiplied by 0, so it may as well be quick to work out.
        let usual = if specular > 0.0 { 40 } else { 1 };
        let shininess = self.shininess.map_or(usual, |exponent| exponent.0.round() as i32);
        Material { colour: self.color.unwrap_or(Rgb::grey(0.8)).colour(), specular, shininess }
    }
}
