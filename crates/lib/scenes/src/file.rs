//! A scene file as it is written, and the [`Scene`] that it makes.

use std::path::Path;

use glkit::anyhow::{Context, ensure};
use glkit::glm::DVec3;
use glkit::prelude::*;
use meshes::Mesh;
use serde::Deserialize;
use toml::Spanned;

use crate::mesh_entry::{MOST_TRIANGLES, MeshEntry, Shelf};
use crate::values::{Amount, Angle, Length, MaterialEntry, MotionEntry, Point, Rgb};
use crate::{Beam, Lamp, Light, Model, Scene, Sphere, stand_in};

const MOST_LIGHTS: usize = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneFile {
    ambient: Option<Rgb>,
    background: Option<Rgb>,
    haze: Option<Length>,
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
    #[serde(default)]
    motion: MotionEntry,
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
    reach: Option<Length>,
    #[serde(default)]
    motion: MotionEntry,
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
        let lamps = self.light.iter().map(|entry| {
            let place = || format!("the [[light]] at line {}", line(entry.span().start));
            entry.get_ref().build(origin).with_context(place)
        });
        let lamps = lamps.collect::<Result<_>>()?;

        let (mut shelf, mut models, mut room) = (Shelf::new(folder), Vec::new(), MOST_TRIANGLES);
        for entry in &self.mesh {
            let place = || format!("the [[mesh]] at line {}", line(entry.span().start));
            let entry = entry.get_ref();
            let mut mesh = entry.build(&mut shelf, origin).with_context(place)?;
            if let Some(stand_in) = stand_in.take() {
                mesh = stand_in::in_place_of(&mesh, stand_in, &camera);
            }
            let mesh = entry.repeat(mesh, origin, room).with_context(place)?;
            room -= mesh.triangles.len();
            let (material, motion) = (entry.material.build(), entry.motion.build(origin));
            models.push(Model { mesh, material, motion });
        }
        ensure!(stand_in.is_none(), "it has no [[mesh]] whose place --mesh could take");
        let spheres = self.sphere.iter().map(|SphereEntry { center, radius, material }| Sphere {
            center: center.placed(origin),
            radius: radius.0 as f32,
            material: material.build(),
        });

        Ok(Scene {
            camera,
            camera_motion: self.camera.motion.build(origin),
            lamps,
            ambient: self.ambient.unwrap_or(Rgb::grey(0.1)).colour(),
            background: self.background.unwrap_or(Rgb::grey(0.02)).colour(),
            haze: self.haze.map(|haze| haze.0 as f32),
            models,
            spheres: spheres.collect(),
            origin,
        })
    }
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
        let (eye, target) = (self.eye.placed(origin), self.target().placed(origin));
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
    fn build(&self, origin: DVec3) -> Result<Lamp> {
        let position = self.position.placed(origin);
        let beam = self.beam.map(|BeamEntry { target, width }| Beam {
            target: target.placed(origin),
            width: width.0 as f32,
        });
        ensure!(
            beam.is_none_or(|beam| beam.target.z != position.z),
            "a beam's square faces along z, so its `target` needs another z than the light's"
        );
        let intensity = self.intensity.map_or(1.0, |intensity| intensity.0 as f32);
        let colour = self.color.unwrap_or(Rgb::grey(1.0)).colour() * intensity;
        let radius = self.radius.map_or(0.0, |radius| radius.0 as f32);
        Ok(Lamp {
            light: Light { position, colour, radius, beam },
            reach: self.reach.map(|reach| reach.0 as f32),
            motion: self.motion.build(origin),
        })
    }
}
