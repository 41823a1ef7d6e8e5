use std::collections::HashMap;

use glkit::prelude::*;
use meshes::{Bounds, Mesh};
use scenes::{Lamp, Scene};

/// The surfaces that cast shadows. A sheet has a face on each side.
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

impl Caster {
    pub(crate) fn of(scene: &Scene) -> Self {
        let bounds: Vec<_> = scene.models.iter().map(|model| model.mesh.bounds()).collect();
        let ground = bounds.iter().fold(f32::MAX, |lowest, it| lowest.min(it.min.y));
        let heights = scene.lamps.iter().map(|lamp| lamp.motion.lowest(lamp.light.position));
        let lowest_light = heights.fold(f32::MAX, f32::min);

        let (points, faces) = (vec![Vec3::zeros()], vec![Face::NOTHING]);
        let mut caster = Self { points, faces, edges: Vec::new() };
        for (model, Bounds { min, max }) in scene.models.iter().zip(bounds) {
            // A floor under everything has nothing to shade, and its volume would fill the screen.
            if max.y > ground || lowest_light < ground {
                let is_within =
                    |lamp: &Lamp| min < lamp.light.position && lamp.light.position < max;
                let may_hold_a_light = scene.lamps.iter().any(is_within);
                caster.add(&model.mesh, if may_hold_a_light { f32::MIN } else { lowest_light });
            }
        }
        caster
    }

    /// A face needs its back too, if light can come at that. Light from above `lowest_light` cannot,
    /// where the mesh is a closed roof over its highest border, as a statue with an open base is.
    fn add(&mut self, mesh: &Mesh, lowest_light: f32) {
        let faces = self.add_points(mesh);
        let first_edge = self.edges.len();
        self.add_faces(faces.iter().copied());

        let height = |point: u32| self.points[point as usize].y;
        let borders = self.edges[first_edge..].iter().filter(|edge| edge.right == 0);
        let rim = borders.map(|edge| height(edge.from)).fold(f32::MIN, f32::max);
        let is_roof = lowest_light > rim && (rim == f32::MIN || self.room_under(&faces, rim) > 0.0);
        let is_exposed =
            |face: &&Face| !is_roof || face.corners.iter().any(|&it| height(it) <= rim);
        let back =
            |&Face { corners: [a, b, c], normal }| Face { corners: [a, c, b], normal: -normal };
        let backs: Vec<_> = faces.iter().filter(is_exposed).map(back).collect();
        self.add_faces(backs.into_iter());
    }

    /// In proportion to the volume between a level and the faces above it; negative if they face in.
    fn room_under(&self, faces: &[Face], level: f32) -> f32 {
        let column = |face: &Face| {
            let [a, b, c] = face.corners.map(|it| self.points[it as usize]);
            (b - a).cross(&(c - a)).y * ((a.y + b.y + c.y) / 3.0 - level).max(0.0)
        };
        faces.iter().map(column).sum()
    }

    /// A mesh has several vertices along a crease, one for each normal. Here they are one point.
    fn add_points(&mut self, mesh: &Mesh) -> Vec<Face> {
        let mut numbers = HashMap::with_capacity(mesh.positions.len());
        let point = |&position: &Vec3| {
            // Adding 0 turns −0 into 0.
            *numbers.entry(position.map(|it| (it + 0.0).to_bits())).or_insert_with(|| {
                self.points.push(position);
                self.points.len() as u32 - 1
            })
        };
        let points: Vec<u32> = mesh.positions.iter().map(point).collect();
        let face = |&triangle: &[u32; 3]| {
            let normal = Mesh::face_normal(mesh.corners(triangle))?;
            Some(Face { corners: triangle.map(|vertex| points[vertex as usize]), normal })
        };
        mesh.triangles.iter().filter_map(face).collect()
    }

    /// Pairs these faces along their edges, with one another or else with [`Face::NOTHING`].
    fn add_faces(&mut self, faces: impl Iterator<Item = Face>) {
        let mut sides = Vec::new();
        for face @ Face { corners: [a, b, c], .. } in faces {
            let left = self.faces.len();
            sides.extend([(a, b), (b, c), (c, a)].map(|(from, to)| Edge {
                from,
                to,
                left,
                right: 0,
            }));
            self.faces.push(face);
        }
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
