use std::collections::HashMap;

use glkit::prelude::*;
use meshes::{Bounds, Mesh};
use scenes::Scene;

/// The surfaces that cast shadows. Every edge has exactly two faces: a sheet has one on each side.
#[derive(Default)]
pub struct Caster {
    pub points: Vec<Vec3>,
    pub faces: Vec<Face>,
    pub edges: Vec<Edge>,
}

/// A triangle.
#[derive(Clone, Copy)]
pub struct Face {
    /// Indices into `points`, counter-clockwise when seen from outside.
    pub corners: [u32; 3],
    /// Points outwards.
    pub normal: Vec3,
}

/// Where two faces meet.
#[derive(Clone, Copy)]
pub struct Edge {
    /// Indices into `points`.
    pub from: u32,
    pub to: u32,
    /// The index of the face whose corners run from `from` to `to`.
    pub left: usize,
    /// And of the one whose corners run the other way.
    pub right: usize,
}

impl Caster {
    pub(crate) fn of(scene: &Scene) -> Self {
        let bounds: Vec<_> = scene.models.iter().map(|model| model.mesh.bounds()).collect();
        let ground = bounds.iter().fold(f32::MAX, |lowest, it| lowest.min(it.min.y));
        let lights = || scene.lamps.iter().map(|lamp| lamp.light.position);
        let mut caster = Self::default();
        for (model, Bounds { min, max }) in scene.models.iter().zip(bounds) {
            // A floor under everything has nothing to shade, and its volume would fill the screen.
            if max.y > ground || lights().any(|light| light.y < ground) {
                let may_hold_a_light = lights().any(|light| min < light && light < max);
                caster.add(&model.mesh, may_hold_a_light);
            }
        }
        caster
    }

    /// A surface needs its back too, unless it is closed and every light is outside it.
    fn add(&mut self, mesh: &Mesh, may_hold_a_light: bool) {
        let (first_face, first_edge) = (self.faces.len(), self.edges.len());
        self.add_faces(mesh);
        let borders = self.join_faces(first_face);
        if borders.is_empty() && !may_hold_a_light {
            return;
        }
        let (faces, edges) = (self.faces.len(), self.edges.len());
        let back_of = |face: usize| face + faces - first_face;
        self.faces.extend_from_within(first_face..);
        for Face { corners, normal } in &mut self.faces[faces..] {
            corners.swap(1, 2);
            *normal = -*normal;
        }
        self.edges.extend_from_within(first_edge..);
        for Edge { left, right, .. } in &mut self.edges[edges..] {
            (*left, *right) = (back_of(*right), back_of(*left));
        }
        self.edges.extend(borders.into_iter().map(|it| Edge { right: back_of(it.left), ..it }));
    }

    /// A mesh has several vertices along a crease, one for each normal. Here they are one point.
    fn add_faces(&mut self, mesh: &Mesh) {
        let mut numbers = HashMap::with_capacity(mesh.positions.len());
        let point = |&position: &Vec3| {
            // Adding 0 turns −0 into 0.
            *numbers.entry(position.map(|it| (it + 0.0).to_bits())).or_insert_with(|| {
                self.points.push(position);
                self.points.len() as u32 - 1
            })
        };
        let points: Vec<u32> = mesh.positions.iter().map(point).collect();
        self.faces.extend(mesh.triangles.iter().filter_map(|&triangle| {
            let normal = Mesh::face_normal(mesh.corners(triangle))?;
            Some(Face { corners: triangle.map(|vertex| points[vertex as usize]), normal })
        }));
    }

    /// Pairs the faces from `first` on along their edges. Returns the edges that have no partner.
    fn join_faces(&mut self, first: usize) -> Vec<Edge> {
        let mut sides = Vec::new();
        for (left, &Face { corners: [a, b, c], .. }) in (first..).zip(&self.faces[first..]) {
            sides.extend([(a, b), (b, c), (c, a)].map(|(from, to)| Edge {
                from,
                to,
                left,
                right: left,
            }));
        }
        let ends = |edge: &Edge| (edge.from.min(edge.to), edge.from.max(edge.to));
        sides.sort_by_key(|side| (ends(side), side.from));

        let mut borders = Vec::new();
        for along in sides.chunk_by(|a, b| ends(a) == ends(b)) {
            let (up, down) = along.split_at(along.partition_point(|side| side.from < side.to));
            let pairs = up.len().min(down.len());
            self.edges
                .extend(up.iter().zip(down).map(|(up, down)| Edge { right: down.left, ..*up }));
            borders.extend(up[pairs..].iter().chain(&down[pairs..]));
        }
        borders
    }
}
