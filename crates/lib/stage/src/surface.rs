//! A mesh as a surface: what hangs together, and what can be left out.

use disjoint::DisjointSet;
use glkit::prelude::*;
use meshes::Mesh;
use optimesh::indexgenerator::generate_position_remap;
use optimesh::simplifier::{SIMPLIFY_ERROR_ABSOLUTE, SimplifyTarget, VertexData, simplify};

type Triangle = [u32; 3];

/// A mesh has several vertices along a crease, one for each normal. Here they are one point.
pub fn welded(mesh: &Mesh) -> (Vec<Vec3>, Vec<Triangle>) {
    let VertexData { positions, count, stride } = vertices(&mesh.positions);
    let mut numbers = vec![0; count];
    // That gives each vertex the first that is in the same place.
    generate_position_remap(&mut numbers, positions, count, stride);
    let mut points = Vec::new();
    for (vertex, &position) in mesh.positions.iter().enumerate() {
        numbers[vertex] = match numbers[vertex] as usize {
            first if first < vertex => numbers[first],
            _ => {
                points.push(position);
                points.len() as u32 - 1
            }
        };
    }
    let renumbered = |triangle: &Triangle| triangle.map(|vertex| numbers[vertex as usize]);
    (points, mesh.triangles.iter().map(renumbered).collect())
}

/// Triangles over this many points, in the groups that hang together.
pub fn pieces(mut triangles: Vec<Triangle>, points: usize) -> Vec<Vec<Triangle>> {
    let mut joined = DisjointSet::with_len(points);
    for [a, b, c] in triangles.iter().map(|triangle| triangle.map(|it| it as usize)) {
        joined.join(a, b);
        joined.join(a, c);
    }
    let piece = |triangle: &Triangle| joined.root_of(triangle[0] as usize);
    triangles.sort_by_cached_key(piece);
    triangles.chunk_by(|a, b| piece(a) == piece(b)).map(Vec::from).collect()
}

/// The same shape in fewer triangles, which stray from it by about `error`.
pub fn simplified(mesh: &Mesh, error: f32) -> Mesh {
    let (points, triangles) = welded(mesh);
    let mut kept = vec![0; 3 * triangles.len()];
    let options = SIMPLIFY_ERROR_ABSOLUTE;
    let target = SimplifyTarget { target_index_count: 0, target_error: error, options };
    let (count, _) = simplify(&mut kept, triangles.as_flattened(), &vertices(&points), &target);
    Mesh::new(&points, kept[..count].as_chunks().0)
}

fn vertices(points: &[Vec3]) -> VertexData<'_> {
    let positions = bytemuck::cast_slice(points);
    VertexData { positions, count: points.len(), stride: size_of::<Vec3>() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_simplified_ball_is_still_round_and_whole() {
        let (ball, error) = (meshes::sphere(256), 0.004);
        let rough = simplified(&ball, error);
        assert!(rough.triangles.len() * 10 < ball.triangles.len(), "{}", rough.triangles.len());
        let middle = |&triangle| rough.corners(triangle).iter().sum::<Vec3>() / 3.0;
        let deepest = rough.triangles.iter().map(|it| 1.0 - middle(it).norm()).fold(0.0, f32::max);
        assert!(deepest < 2.0 * error, "{deepest}");
        // Euler's formula, for a surface with no hole and no handle.
        let (points, triangles) = welded(&rough);
        assert_eq!(2 * points.len(), triangles.len() + 4);
    }

    #[test]
    fn two_boxes_are_two_pieces_of_eight_points() {
        let cube = |from: f32| {
            meshes::cuboid(meshes::Bounds {
                min: Vec3::repeat(from),
                max: Vec3::repeat(from + 1.0),
            })
        };
        let mut both = cube(0.0);
        both.append(&cube(0.5));
        let (points, triangles) = welded(&both);
        let sizes = Vec::from_iter(pieces(triangles, points.len()).iter().map(Vec::len));
        assert_eq!((points.len(), sizes), (16, vec![12, 12]));
    }
}
