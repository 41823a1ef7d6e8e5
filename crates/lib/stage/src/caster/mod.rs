//! The scene as shadow volumes need it: which faces meet at each edge.

mod backs;

use std::borrow::Cow;
use std::ops::Range;

use glkit::prelude::*;
use meshes::{Bounds, Mesh};
use scenes::{Lamp, Model, Motion};

use crate::surface::{pieces, welded};

/// The surfaces that cast shadows. A sheet has a face on each side.
#[derive(Clone)]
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
    /// And of the one whose corners run the other way. On a border, that is a face with no size.
    pub right: usize,
}

impl Face {
    /// The first of the faces, which lies beyond every border. No light is ever in front of it.
    const NOTHING: Self = Self { corners: [0; 3], normal: Vec3::new(0.0, 0.0, 0.0) };
}

/// A caster that follows its meshes as they move.
pub struct MovingCaster {
    /// As it is at time 0.
    start: Caster,
    movers: Vec<Mover>,
}

/// A run of the caster's points and faces that move together.
struct Mover {
    motion: Motion,
    points: Range<usize>,
    faces: Range<usize>,
}

impl MovingCaster {
    pub fn of(models: &[Model], lamps: &[Lamp]) -> Self {
        let paths = lamps.iter().flat_map(|lamp| lamp.motion.path(lamp.light.position));
        let lights: Vec<Bounds> = paths.collect();
        let corners = models.iter().flat_map(|it| it.mesh.bounds().corners().map(|to| (it, to)));
        let all = corners.flat_map(|(it, corner)| it.motion.path(corner)).chain(lights.clone());
        let ground = all.fold(Bounds::EMPTY, Bounds::union).min.y;

        let (points, faces) = (vec![Vec3::zeros()], vec![Face::NOTHING]);
        let (mut start, mut movers) = (Caster { points, faces, edges: Vec::new() }, Vec::new());
        for &Model { ref mesh, motion, .. } in models {
            // A floor under everything has nothing to shade, and its volume would fill the screen.
            let is_floor = mesh.bounds().max.y <= ground;
            if motion != Motion::default() {
                let (point, face) = (start.points.len(), start.faces.len());
                start.add(mesh, &[Bounds::EVERYWHERE]);
                let (points, faces) = (point..start.points.len(), face..start.faces.len());
                movers.push(Mover { motion, points, faces });
            } else if !is_floor {
                start.add(mesh, &lights);
            }
        }
        Self { start, movers }
    }

    pub fn at(&self, time: f32) -> Cow<'_, Caster> {
        let mut now = Cow::Borrowed(&self.start);
        for mover in &self.movers {
            let (matrix, Caster { points, faces, .. }) = (mover.motion.at(time), now.to_mut());
            for point in &mut points[mover.points.clone()] {
                *point = (matrix * point.push(1.0)).xyz();
            }
            for Face { normal, .. } in &mut faces[mover.faces.clone()] {
                *normal = (matrix * normal.push(0.0)).xyz();
            }
        }
        now
    }
}

impl Caster {
    /// `lights` hold every place that a light may be in.
    fn add(&mut self, mesh: &Mesh, lights: &[Bounds]) {
        let (points, triangles) = welded(mesh);
        let first = self.points.len() as u32;
        self.points.extend(&points);
        for piece in pieces(triangles, points.len()) {
            let face = |triangle: &[u32; 3]| {
                let normal = Mesh::face_normal(triangle.map(|it| points[it as usize]))?;
                Some(Face { corners: triangle.map(|it| first + it), normal })
            };
            let faces: Vec<_> = piece.iter().filter_map(face).collect();
            let first_edge = self.edges.len();
            self.add_faces(&faces);
            self.add_faces(&backs::of(&self.points, &faces, &self.edges[first_edge..], lights));
        }
    }

    /// Pairs these faces along their edges, with one another or else with [`Face::NOTHING`].
    fn add_faces(&mut self, faces: &[Face]) {
        let mut sides = Vec::new();
        for (left, &Face { corners: [a, b, c], .. }) in (self.faces.len()..).zip(faces) {
            let side = |(from, to)| Edge { from, to, left, right: 0 };
            sides.extend([(a, b), (b, c), (c, a)].map(side));
        }
        self.faces.extend(faces);
        let ends = |edge: &Edge| (edge.from.min(edge.to), edge.from.max(edge.to));
        sides.sort_by_key(|side| (ends(side), side.from));

        for along in sides.chunk_by(|a, b| ends(a) == ends(b)) {
            let (up, down) = along.split_at(along.partition_point(|side| side.from < side.to));
            let pairs = up.len().min(down.len());
            let shared = up.iter().zip(down).map(|(up, down)| Edge { right: down.left, ..*up });
            self.edges.extend(shared);
            self.edges.extend(up[pairs..].iter().chain(&down[pairs..]));
        }
    }
}
