//! Normals that bend across a mesh's triangles, and so hide them.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use meshes::Mesh;
use nalgebra_glm::Vec3;

use crate::hit::Hits;
use crate::lanes::{LANES, Row};
use crate::view::{Points, dot, load};

/// Whether any triangle has normals to blend.
pub fn is_curved(mesh: &Mesh) -> bool {
    let differ = |[a, b, c]: [Vec3; 3]| a != b || b != c;
    mesh.triangles.iter().any(|triangle| differ(triangle.map(|it| mesh.normals[it as usize])))
}

/// `curved` gives a shape's mesh, if that has normals to blend.
#[inline(always)]
pub fn normals<'a, S: Simd>(
    simd: S,
    hits: &Hits,
    curved: impl Fn(u32) -> Option<&'a Mesh>,
) -> [Row; 3] {
    let nothing = [[f32x16::splat(simd, 0.0); 3]; 3];
    let (mut corners, mut normals, mut any) = (nothing, nothing, false);
    // Neighbours mostly meet the same few triangles, so each is fetched once for all its rays.
    let mut left = hits.met;
    while left != 0 {
        let lane = left.trailing_zeros() as usize % LANES;
        let (shape, triangle) = (hits.shape[lane], hits.triangle[lane]);
        let mut its: mask32x16<S> = u32x16::simd_from(simd, hits.shape).simd_eq(shape);
        if let Some(mesh) = curved(shape) {
            its &= u32x16::simd_from(simd, hits.triangle).simd_eq(triangle);
            for (corner, &vertex) in mesh.triangles[triangle as usize].iter().enumerate() {
                put(&mut corners[corner], its, &mesh.positions[vertex as usize]);
                put(&mut normals[corner], its, &mesh.normals[vertex as usize]);
            }
            any = true;
        }
        left &= !its.to_bitmask();
    }
    if !any {
        return hits.normal;
    }
    let [x, y, z] = blend(corners, normals, load(simd, &hits.point), load(simd, &hits.normal));
    [x.into(), y.into(), z.into()]
}

#[inline(always)]
fn put<S: Simd>(points: &mut Points<S>, lanes: mask32x16<S>, value: &Vec3) {
    for (part, &value) in points.iter_mut().zip(value.as_slice()) {
        *part = lanes.select(f32x16::splat(part.simd, value), *part);
    }
}

/// Unit normals on the same side as the `flat` ones, which stand in where there is nothing to blend.
#[inline(always)]
fn blend<S: Simd>(
    mut corners: [Points<S>; 3],
    normals: [Points<S>; 3],
    point: Points<S>,
    flat: Points<S>,
) -> Points<S> {
    for [x, y, z] in &mut corners {
        (*x, *y, *z) = (*x - point[0], *y - point[1], *z - point[2]);
    }
    // A corner's weight is the area that the point makes with the other two.
    let ([a, b, c], one) = (corners, f32x16::splat(point[0].simd, 1.0));
    let areas = [area(b, c, flat), area(c, a, flat), area(a, b, flat)];
    let share = one / (areas[0] + areas[1] + areas[2]);
    let mut blend = flat;
    for (axis, part) in blend.iter_mut().enumerate() {
        *part = dot([normals[0][axis], normals[1][axis], normals[2][axis]], areas) * share;
    }
    let length = dot(blend, blend).sqrt();
    let scale = one / length.copysign(dot(blend, flat));
    let is_sound = length.simd_gt(0.0) & length.simd_lt(f32::INFINITY);
    for (part, flat) in blend.iter_mut().zip(flat) {
        *part = is_sound.select(*part * scale, flat);
    }
    blend
}

#[inline(always)]
fn area<S: Simd>([a, b, c]: Points<S>, [x, y, z]: Points<S>, normal: Points<S>) -> f32x16<S> {
    dot([b * z - c * y, c * x - a * z, a * y - b * x], normal)
}
