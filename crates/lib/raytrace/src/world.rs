//! Shapes, and the two questions that can be asked about them.

use fearless_simd::{Level, dispatch};
use meshes::{Bounds, Mesh};
use nalgebra_glm::Vec3;

use crate::bundle::RAYS;
use crate::hit::{Hit, Hits, describe};
use crate::lanes::LANES;
use crate::smooth::{self, is_curved};
use crate::spheres::Spheres;
use crate::split::Item;
use crate::trace::{Trees, rows_of};
use crate::tree::Tree;
use crate::triangles::Triangles;

/// Something that rays can hit, from either side. Its coordinates must be finite, and no larger
/// than [`meshes::MAX_COORDINATE`].
#[derive(Clone, Debug)]
pub enum Shape {
    Sphere { center: Vec3, radius: f32 },
    Mesh(Mesh),
}

/// Shapes, sorted into trees so that a ray meets few of them.
pub struct World {
    shapes: Vec<Shape>,
    /// For each shape, whether any of its triangles has normals to blend.
    is_curved: Vec<bool>,
    trees: Trees,
    /// A box around all the shapes, with as much again to spare on every side.
    surroundings: Bounds,
    level: Level,
}

impl World {
    /// Builds the trees, on all cores.
    pub fn new(shapes: Vec<Shape>) -> Self {
        let (mut triangles, mut spheres) = (Vec::new(), Vec::new());
        for (shape, contents) in (0..).zip(&shapes) {
            match *contents {
                Shape::Sphere { center, radius } => {
                    spheres.push(Item { bounds: Spheres::bounds(center, radius), shape, part: 0 });
                }
                Shape::Mesh(ref mesh) => {
                    triangles.extend(mesh.triangles.iter().enumerate().map(|(part, &triangle)| {
                        Item {
                            bounds: Bounds::around(&mesh.corners(triangle)),
                            shape,
                            part: part as u32,
                        }
                    }));
                }
            }
        }
        let corners = |item: &Item| match &shapes[item.shape as usize] {
            Shape::Mesh(mesh) => mesh.corners(mesh.triangles[item.part as usize]),
            Shape::Sphere { .. } => unreachable!("spheres have a tree of their own"),
        };
        let sphere = |item: &Item| match shapes[item.shape as usize] {
            Shape::Sphere { center, radius } => (center, radius),
            Shape::Mesh(_) => unreachable!("triangles have a tree of their own"),
        };
        let is_curved = |shape: &Shape| matches!(shape, Shape::Mesh(mesh) if is_curved(mesh));
        let all =
            triangles.iter().chain(&spheres).fold(Bounds::EMPTY, |all, it| all.union(it.bounds));
        let spare = all.size().max();
        Self {
            surroundings: Bounds {
                min: all.min.add_scalar(-spare),
                max: all.max.add_scalar(spare),
            },
            trees: Trees {
                triangles: Tree::new(triangles, |items| Triangles::new(items, corners)),
                spheres: Tree::new(spheres, |items| Spheres::new(items, sphere)),
            },
            is_curved: shapes.iter().map(is_curved).collect(),
            shapes,
            level: Level::new(),
        }
    }

    /// Uses these vector instructions in place of the best that the processor has.
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// What each ray from `eye` hits first. The directions may have any length and any order, but
    /// this is fastest when neighbours in the list are neighbours in space, as in a [`crate::Tile`].
    pub fn first_hits(&self, eye: Vec3, directions: &[Vec3]) -> Vec<Option<Hit>> {
        let mut hits = Vec::with_capacity(directions.len().next_multiple_of(LANES));
        self.first_hits_by_sixteen(eye, directions).iter().for_each(|it| hits.extend(it.each()));
        hits.truncate(directions.len());
        hits
    }

    /// The same, left in the form in which it is found.
    pub fn first_hits_by_sixteen(&self, eye: Vec3, directions: &[Vec3]) -> Vec<Hits> {
        let mut hits = Vec::with_capacity(directions.len().div_ceil(LANES));
        for directions in directions.chunks(RAYS) {
            dispatch!(self.level, simd => {
                let rows = rows_of(directions);
                let outcomes = self.trees.trace::<_, false>(simd, eye, &rows, directions.len());
                for block in 0..directions.len().div_ceil(LANES) {
                    hits.push(describe(simd, &self.trees, eye, &rows[block], &outcomes[block]));
                }
            });
        }
        hits
    }

    /// For each point, whether anything lies between it and `light`. What lies beyond the light,
    /// or behind the point, does not count. This too is fastest for neighbours.
    pub fn blocked(&self, points: &[Vec3], light: Vec3) -> Vec<bool> {
        let mut blocked = Vec::with_capacity(points.len().next_multiple_of(RAYS));
        for points in points.chunks(RAYS) {
            // Footprints are widened in step with how far apart the rays start. From very far
            // away, every ray would have to try every triangle.
            let nearer: Vec<Vec3>;
            let points = if self.surrounds(points) {
                points
            } else {
                nearer = points.iter().map(|&point| self.brought_near(point, light)).collect();
                &nearer
            };
            dispatch!(self.level, simd => {
                let rows = rows_of(points);
                for outcome in &self.trees.trace::<_, true>(simd, light, &rows, points.len()) {
                    blocked.extend((0..LANES).map(|lane| outcome.met as u16 & 1 << lane != 0));
                }
            });
        }
        blocked.truncate(points.len());
        blocked
    }

    /// [`Self::first_hits`] for one ray, which is far slower for each.
    pub fn first_hit(&self, start: Vec3, direction: Vec3) -> Option<Hit> {
        self.first_hits(start, &[direction])[0]
    }

    /// [`Self::blocked`] for one point, which is far slower for each.
    pub fn is_blocked(&self, point: Vec3, light: Vec3) -> bool {
        self.blocked(&[point], light)[0]
    }

    /// The normal to shade with: a blend of those at the triangle's corners, which hides a mesh's
    /// facets. It is on the same side as the hit's own.
    pub fn smooth_normal(&self, hit: &Hit) -> Vec3 {
        self.smooth_normals(&hit.into()).map(|row| row[0]).into()
    }

    /// The same for sixteen hits, as a row each for x, y and z.
    pub fn smooth_normals(&self, hits: &Hits) -> [[f32; LANES]; 3] {
        let curved = |shape: u32| match &self.shapes[shape as usize] {
            Shape::Mesh(mesh) if self.is_curved[shape as usize] => Some(mesh),
            _ => None,
        };
        dispatch!(self.level, simd => smooth::normals(simd, hits, curved))
    }

    /// Only speed hangs on this, and a tile's points keep together, so one of each block is asked.
    #[inline]
    fn surrounds(&self, points: &[Vec3]) -> bool {
        let Bounds { min, max } = self.surroundings;
        points.iter().step_by(LANES).all(|point| min <= *point && *point <= max)
    }

    /// Where the way from `point` to `light` enters the surroundings. If it never does, this is
    /// the light itself, and that ray meets nothing.
    fn brought_near(&self, point: Vec3, light: Vec3) -> Vec3 {
        let from_light = |to: Vec3| to.cast::<f64>() - light.cast::<f64>();
        let way = from_light(point);
        let Bounds { min, max } = self.surroundings;
        let [low, high] = [min, max].map(|corner| from_light(corner).component_div(&way));
        let near = low.zip_map(&high, f64::min).fold(0.0, f64::max);
        let far = low.zip_map(&high, f64::max).fold(1.0, f64::min);
        match far {
            _ if near > far => light,
            1.0 => point,
            _ => (light.cast::<f64>() + way * far).cast(),
        }
    }
}
