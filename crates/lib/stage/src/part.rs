use glkit::prelude::*;
use meshes::Bounds;
use scenes::{Material, Model, Motion};

/// Whether a mesh is worth simplifying, and worth a draw of its own, which a view may skip.
pub fn is_large(model: &Model) -> bool {
    model.mesh.triangles.len() >= 20_000
}

/// One large mesh, or all the small ones that move together.
pub struct Part {
    pub mesh: Mesh,
    pub motion: Motion,
    /// Holds it at any time.
    pub bounds: Bounds,
    is_large: bool,
}

impl Part {
    pub fn all(gl: &Gl, models: &[Model]) -> Vec<Self> {
        let (large, mut models): (Vec<_>, Vec<_>) = models.iter().partition(|it| is_large(it));
        let alone =
            |it: &Model| Self { is_large: true, ..Self::new(gl, it.motion, [it].into_iter()) };
        let mut parts: Vec<_> = large.into_iter().map(alone).collect();
        while let Some(&&Model { motion, .. }) = models.first() {
            parts.push(Self::new(gl, motion, models.extract_if(.., |it| it.motion == motion)));
        }
        parts
    }

    /// Whether it is large, and lies wholly beyond one side of a view: *frustum culling*.
    pub fn is_culled_by(&self, camera_matrix: Mat4) -> bool {
        let corners = self.bounds.corners().map(|it| camera_matrix * it.push(1.0));
        let beyond = |axis: usize, way: f32| corners.iter().all(|it| way * it[axis] > it.w);
        self.is_large && (0..2).any(|axis| beyond(axis, -1.0) || beyond(axis, 1.0))
    }

    fn new<'a>(gl: &Gl, motion: Motion, models: impl Iterator<Item = &'a Model>) -> Self {
        let (mut all, mut paints, mut glosses) = (meshes::Mesh::default(), Vec::new(), Vec::new());
        for &Model { ref mesh, material: Material { colour, specular, shininess }, .. } in models {
            all.append(mesh);
            paints.resize(all.positions.len(), colour);
            glosses.resize(all.positions.len(), [specular, shininess as f32]);
        }
        let bounds @ Bounds { min, max } = all.bounds();
        let range = bounds.corners().map(|it| motion.range(it)).into_iter().fold(0.0, f32::max);
        // A little more, so that nothing lies in the very sides of the box.
        let range = range + 0.001 * (max - min).norm();
        let mesh = Mesh::new(gl)
            .attribute(0, &all.positions)
            .attribute(1, &all.normals)
            .attribute(2, &paints)
            .attribute(3, &glosses)
            .indices(all.triangles.as_flattened());
        Self {
            mesh,
            motion,
            bounds: Bounds { min: min.add_scalar(-range), max: max.add_scalar(range) },
            is_large: false,
        }
    }
}
