//! A scene as a lesson sees it.

use glkit::prelude::*;
use raytrace::{Hits, Shape, World};
use scenes::{Colour, Light, Material, Sphere};

use crate::watch::{Ray, note, timed};

pub struct Scene {
    pub camera: Camera,
    /// There is at least one.
    pub lights: Vec<Light>,
    /// The light that reaches everywhere, standing in for all that has bounced.
    pub ambient: Colour,
    /// What a ray sees if it hits nothing.
    pub background: Colour,
    pub(crate) world: World,
    /// One for each of the world's shapes.
    pub(crate) materials: Vec<Material>,
}

/// Where a ray from the eye meets a surface. Directions are of length 1.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: Vec3,
    /// Straight out of the true surface, on the side that the eye sees.
    pub normal: Vec3,
    /// The normal to shade with. It bends across a mesh's triangles, and so hides them.
    pub smooth_normal: Vec3,
    pub to_eye: Vec3,
    /// Rounding leaves `point` above or below the surface, by less than this.
    pub error: f32,
    pub material: Material,
}

impl Scene {
    /// Reads a scene file. If `mesh` is given, it takes the place of the file's first mesh.
    pub fn load(source: &Source, mesh: Option<&Source>) -> Result<Self> {
        let scenes::Scene { camera, lamps, ambient, background, models, spheres, .. } =
            scenes::Scene::load(source, mesh)?;
        let meshes = models.into_iter().map(|model| (Shape::Mesh(model.mesh), model.material));
        let sphere =
            |Sphere { center, radius, material }| (Shape::Sphere { center, radius }, material);
        let (shapes, materials) = meshes.chain(spheres.into_iter().map(sphere)).unzip();
        Ok(Self {
            camera,
            lights: lamps.into_iter().map(|lamp| lamp.light).collect(),
            ambient,
            background,
            world: World::new(shapes),
            materials,
        })
    }

    /// For each point, whether anything lies between it and `light`.
    ///
    /// Ask about all of a tile's points at once: rays that run side by side to one place share
    /// most of their work.
    pub fn blocked(&self, points: &[Vec3], light: Vec3) -> Vec<bool> {
        let blocked = timed(|| self.world.blocked(points, light));
        let ray = |(&start, &is_blocked)| Ray { start, end: Some(light), is_blocked };
        note(points.iter().zip(&blocked).map(ray));
        blocked
    }

    /// Whether a ray from `start` hits anything, however far away.
    pub fn hits_anything(&self, start: Vec3, direction: Vec3) -> bool {
        let is_blocked = timed(|| self.world.first_hit(start, direction).is_some());
        note([Ray { start, end: None, is_blocked }].into_iter());
        is_blocked
    }

    /// For each ray from `eye`, what `answer` makes of its hit, or else `missed`.
    pub(crate) fn look<T: Copy>(
        &self,
        eye: Vec3,
        directions: &[Vec3],
        missed: T,
        answer: impl FnOnce(&[Hit]) -> Vec<T>,
    ) -> Vec<T> {
        let found = timed(|| self.world.first_hits_by_sixteen(eye, directions));
        let mut hits = Vec::with_capacity(directions.len());
        found.iter().for_each(|found| self.dress(eye, found, &mut hits));
        let answers = if hits.is_empty() { Vec::new() } else { answer(&hits) };
        if hits.len() == directions.len() && answers.len() == directions.len() {
            return answers;
        }
        let (mut all, mut answers) = (vec![missed; directions.len()], answers.into_iter());
        for (found, all) in found.iter().zip(all.chunks_mut(16)) {
            found.met().zip(&mut answers).for_each(|((ray, _), answer)| all[ray] = answer);
        }
        all
    }

    /// Adds what a lesson shades with.
    fn dress(&self, eye: Vec3, found: &Hits, hits: &mut Vec<Hit>) {
        let [x, y, z] = &self.world.smooth_normals(found);
        hits.extend(found.met().map(|(ray, hit)| Hit {
            point: hit.point,
            normal: hit.normal,
            smooth_normal: vec3(x[ray], y[ray], z[ray]),
            to_eye: (eye - hit.point) * hit.distance.recip(),
            error: hit.error,
            material: self.materials[hit.shape as usize],
        }));
    }
}
