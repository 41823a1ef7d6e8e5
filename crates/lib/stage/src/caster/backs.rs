//! A face needs its back too, if light can come at that. Each back costs walls, so most go without.

use glkit::prelude::*;
use meshes::Bounds;

use super::{Edge, Face};

/// The backs that one connected piece needs, for lights that keep within these boxes.
pub fn of(points: &[Vec3], faces: &[Face], edges: &[Edge], lights: &[Bounds]) -> Vec<Face> {
    let corners = |face: &Face| face.corners.map(|it| points[it as usize]);
    let around = faces.iter().map(|face| Bounds::around(&corners(face)));
    let Bounds { min, max } = around.fold(Bounds::EMPTY, Bounds::union);
    let borders = edges.iter().filter(|edge| edge.right == 0);
    let rim = borders.map(|edge| points[edge.from as usize].y).reduce(f32::max);

    // Light from outside cannot get into a solid. Nor, from higher up, can it get under a closed
    // roof over the highest border, as a statue with an open base is.
    let is_clear = |light: &Bounds| {
        !(light.min < max && min < light.max) && rim.is_none_or(|rim| light.min.y > rim)
    };
    let is_roof = |rim| faces.iter().map(|face| room_under(corners(face), rim)).sum::<f32>() > 0.0;
    let is_shut = lights.iter().all(is_clear) && rim.is_none_or(is_roof);
    let is_exposed = |face: &&Face| {
        !is_shut || rim.is_some_and(|rim| corners(face).iter().any(|corner| corner.y <= rim))
    };
    let back = |&Face { corners: [a, b, c], normal }| Face { corners: [a, c, b], normal: -normal };
    faces.iter().filter(is_exposed).map(back).collect()
}

/// In proportion to the volume between a level and a face above it; negative if that faces down.
fn room_under([a, b, c]: [Vec3; 3], level: f32) -> f32 {
    (b - a).cross(&(c - a)).y * ((a.y + b.y + c.y) / 3.0 - level).max(0.0)
}
