//! The one mesh type, and how its normals are made.

use nalgebra_glm::{self as glm, Mat4, Vec3, vec3};

use crate::Bounds;

/// The largest coordinate allowed. The product of two of them must still fit in an `f32`.
pub const MAX_COORDINATE: f32 = 1e15;

/// Faces that meet at more than 60° keep a sharp edge between them. This is the cosine.
const CREASE: f32 = 0.5;

/// Triangles that share vertices, in the form that `draw_elements` takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    /// A unit normal for each position.
    pub normals: Vec<Vec3>,
    /// Indices into both lists, counter-clockwise when seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Works out the normals: smooth over gentle bends, and sharp at creases, where a vertex is
    /// stored once for each side. Triangles without area and unused positions are left out.
    ///
    /// # Panics
    /// If an index is past the end of `positions`.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        /// One use of a position, by faces that lean about the same way as the first of them.
        struct Side {
            facing: Vec3,
            next: Option<u32>,
        }
        let mut mesh = Self::default();
        let mut sides: Vec<Side> = Vec::new();
        let mut newest_side = vec![None; positions.len()];

        for triangle in triangles {
            let corners = triangle.map(|index| positions[index as usize]);
            let Some(facing) = Self::face_normal(corners) else { continue };
            let vertices = triangle.map(|index| {
                let newest: &mut Option<u32> = &mut newest_side[index as usize];
                let vertex = std::iter::successors(*newest, |&side| sides[side as usize].next)
                    .find(|&side| sides[side as usize].facing.dot(&facing) > CREASE)
                    .unwrap_or_else(|| {
                        let vertex = sides.len() as u32;
                        sides.push(Side { facing, next: newest.replace(vertex) });
                        mesh.positions.push(positions[index as usize]);
                        mesh.normals.push(Vec3::zeros());
                        vertex
                    });
                mesh.normals[vertex as usize] += facing;
                vertex
            });
            mesh.triangles.push(vertices);
        }
        for normal in &mut mesh.normals {
            normal.normalize_mut();
        }
        mesh
    }

    /// The unit normal of a triangle, unless it has no area. It is worked out in double
    /// precision, so that it is right for a sliver too.
    #[inline]
    pub fn face_normal(corners: [Vec3; 3]) -> Option<Vec3> {
        let [a, b, c] = corners.map(|corner| corner.map(f64::from));
        let normal = (b - a).cross(&(c - a));
        let length = normal.norm();
        (length > 0.0 && length.is_finite()).then(|| normal.map(|part| (part / length) as f32))
    }

    /// The three corners of one of [`Self::triangles`].
    #[inline]
    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.positions[index as usize])
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.positions)
    }

    /// Moved, turned and scaled by an affine matrix. A mirror image keeps its outside out.
    pub fn transformed(mut self, matrix: &Mat4) -> Self {
        let linear = glm::mat4_to_mat3(matrix);
        let shift = matrix.column(3).xyz();
        for position in &mut self.positions {
            *position = linear * *position + shift;
        }
        // Normals follow the inverse transpose. Their length is put right afterwards, so the
        // matrix's own scale is taken out first, before it can overflow.
        let shape = linear / linear.amax();
        let for_normals = glm::inverse_transpose(shape);
        for normal in &mut self.normals {
            *normal = (for_normals * *normal).try_normalize(0.0).unwrap_or(*normal);
        }
        if shape.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        self
    }

    /// As large as fits into `place` without changing shape, standing in the middle of its floor.
    pub fn fitted(mut self, place: Bounds) -> Self {
        let foot = |bounds: Bounds| vec3(bounds.center().x, bounds.min.y, bounds.center().z);
        let bounds = self.bounds();
        // `f32::min` passes over the 0 / 0 of a flat mesh in a flat place.
        let scale = place.size().component_div(&bounds.size()).fold(f32::MAX, f32::min);
        for position in &mut self.positions {
            *position = (*position - foot(bounds)) * scale + foot(place);
        }
        self
    }

    /// Adds another mesh's triangles to this one.
    pub fn append(&mut self, other: &Self) {
        let first = self.positions.len() as u32;
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|i| first + i)));
    }
}
