//! Normals that bend across a mesh's triangles, and so hide them.

use meshes::Mesh;
use nalgebra_glm::Vec3;

use crate::hit::Hit;

/// Whether any triangle has normals to blend.
pub fn is_curved(mesh: &Mesh) -> bool {
    mesh.triangles.iter().any(|&triangle| differing_normals(mesh, triangle).is_some())
}

/// The normals at a triangle's corners, unless they are all the same.
#[inline]
fn differing_normals(mesh: &Mesh, [a, b, c]: [u32; 3]) -> Option<[Vec3; 3]> {
    let [a, b, c] = [mesh.normals[a as usize], mesh.normals[b as usize], mesh.normals[c as usize]];
    (a != b || b != c).then_some([a, b, c])
}

pub fn blended_normal(mesh: &Mesh, hit: &Hit) -> Vec3 {
    let triangle = mesh.triangles[hit.triangle as usize];
    let Some(normals) = differing_normals(mesh, triangle) else { return hit.normal };
    // A corner's weight is the area that the point makes with the other two.
    let [a, b, c] = mesh.corners(triangle);
    let [a, b, c] = [a - hit.point, b - hit.point, c - hit.point];
    let area = |p: Vec3, q: Vec3| p.cross(&q).dot(&hit.normal);
    let areas = Vec3::new(area(b, c), area(c, a), area(a, b));
    let blend =
        (normals[0] * areas.x + normals[1] * areas.y + normals[2] * areas.z) * areas.sum().recip();
    let smooth = blend * blend.norm().copysign(blend.dot(&hit.normal)).recip();
    if smooth.x.is_finite() { smooth } else { hit.normal }
}
