//! Shapes, and the two questions that can be asked about them.

use fearless_simd::{Level, dispatch};
use meshes::{Bounds, Mesh};
use nalgebra_glm::Vec3;

use crate::block::Leaf;
use crate::bundle::RAYS;
use crate::lanes::LANES;
use crate::spheres::Spheres;
use crate::split::Item;
use crate::trace::{Outcome, trace};
use crate::tree::Tree;
use crate::triangles::Triangles;

/// Something that rays can hit, from either side. Its coordinates must be finite, and no larger
/// than [`meshes::MAX_COORDINATE`].
#[derive(Clone, Debug)]
pub enum Shape {
    Sphere { center: Vec3, radius: f32 },
    Mesh(Mesh),
}

/// Where a ray meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub point: Vec3,
    /// The true surface's unit normal, on the side that the ray came from.
    pub normal: Vec3,
    /// From the start of the ray.
    pub distance: f32,
    /// Rounding leaves `point` above or below the surface, by less than this. A shadow ray that
    /// starts this far along `normal` is clear of the surface, whatever the scene's scale.
    pub error: f32,
    /// The shape's place in the list that the world was made from.
    pub shape: u32,
    /// Which of a mesh's triangles; 0 for a sphere.
    pub triangle: u32,
}

/// Shapes, sorted into trees so that a ray meets few of them.
pub struct World {
    shapes: Vec<Shape>,
    /// For each shape, whether any of its triangles has normals to blend.
    is_curved: Vec<bool>,
    triangles: Tree<Triangles>,
    spheres: Tree<Spheres>,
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
        let all =
            triangles.iter().chain(&spheres).fold(Bounds::EMPTY, |all, it| all.union(it.bounds));
        let spare = all.size().max();
        Self {
            surroundings: Bounds {
                min: all.min.add_scalar(-spare),
                max: all.max.add_scalar(spare),
            },
            triangles: Tree::new(triangles, |items| Triangles::new(items, corners)),
            spheres: Tree::new(spheres, |items| Spheres::new(items, sphere)),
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
        let mut hits = Vec::with_capacity(directions.len());
        for directions in directions.chunks(RAYS) {
            let outcome = self.trace::<false>(eye, directions);
            hits.extend(directions.iter().enumerate().map(|(ray, &direction)| {
                let (block, lane) = (ray / LANES % LANES, ray % LANES);
                (outcome.met[block] >> lane & 1 == 1).then(|| {
                    let point = eye + direction * outcome.t[block][lane];
                    self.describe(
                        point,
                        direction,
                        outcome.distance[block][lane],
                        outcome.id[block][lane],
                    )
                })
            }));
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
            for met in self.trace::<true>(light, points).met {
                blocked.extend((0..LANES).map(|lane| met as u16 & 1 << lane != 0));
            }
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
    #[inline]
    pub fn smooth_normal(&self, hit: &Hit) -> Vec3 {
        match &self.shapes[hit.shape as usize] {
            Shape::Mesh(mesh) if self.is_curved[hit.shape as usize] => blended_normal(mesh, hit),
            _ => hit.normal,
        }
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

    fn trace<const SHADOW: bool>(&self, shared: Vec3, rays: &[Vec3]) -> Outcome {
        let Self { triangles, spheres, .. } = self;
        dispatch!(self.level, simd => trace::<_, SHADOW>(simd, triangles, spheres, shared, rays))
    }

    #[inline]
    fn describe(&self, point: Vec3, direction: Vec3, distance: f32, id: u32) -> Hit {
        let (leaf, lane) = ((id & !Spheres::TAG) as usize / LANES, id as usize % LANES);
        let surface = match id & Spheres::TAG {
            0 => self.triangles.leaves[leaf].surface(lane),
            _ => self.spheres.leaves[leaf].surface(lane, point),
        };
        // A float is off by a share of its own size. The point's coordinates are rounded twice,
        // here and when it is moved off the surface; the lengths in the tests, several times more.
        let lengths =
            2.0 * point.abs().dot(&surface.normal.abs()) + 8.0 * (distance + surface.extent);
        Hit {
            point,
            normal: surface.normal * 1f32.copysign(-surface.normal.dot(&direction)),
            distance,
            error: lengths * f32::EPSILON,
            shape: surface.shape,
            triangle: surface.part,
        }
    }
}

fn is_curved(shape: &Shape) -> bool {
    let Shape::Mesh(mesh) = shape else { return false };
    mesh.triangles.iter().any(|&triangle| differing_normals(mesh, triangle).is_some())
}

/// The normals at a triangle's corners, unless they are all the same.
#[inline]
fn differing_normals(mesh: &Mesh, [a, b, c]: [u32; 3]) -> Option<[Vec3; 3]> {
    let [a, b, c] = [mesh.normals[a as usize], mesh.normals[b as usize], mesh.normals[c as usize]];
    (a != b || b != c).then_some([a, b, c])
}

#[inline]
fn blended_normal(mesh: &Mesh, hit: &Hit) -> Vec3 {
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
