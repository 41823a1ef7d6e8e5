//! The trees, footprints and vector code, held against textbook formulas in double precision.

use fastrand::Rng;
use fearless_simd::{Level, Simd};
use meshes::Mesh;
use nalgebra_glm::{DVec3, Vec3, vec2};
use raytrace::{Camera, Shape, Tile, World};

/// Every t at which the line meets a shape, with the shapes swollen or shrunk by the share `slack`.
fn crossings(shapes: &[Shape], start: Vec3, direction: DVec3, slack: f64) -> Vec<f64> {
    let from_start = |point: Vec3| point.cast::<f64>() - start.cast();
    let mut found = Vec::new();
    for shape in shapes {
        match shape {
            Shape::Sphere { center, radius } => {
                let (center, radius) = (from_start(*center), f64::from(*radius) * (1.0 + slack));
                let (a, b) = (direction.dot(&direction), direction.dot(&center));
                let root = (b * b - a * (center.dot(&center) - radius * radius)).sqrt();
                found.extend([(b - root) / a, (b + root) / a]);
            }
            Shape::Mesh(mesh) => found.extend(mesh.triangles.iter().filter_map(|&triangle| {
                let [a, b, c] = mesh.corners(triangle).map(from_start);
                let volumes = [a.cross(&b), b.cross(&c), c.cross(&a)].map(|n| n.dot(&direction));
                let whole: f64 = volumes.iter().sum();
                let inside = volumes.iter().all(|volume| volume / whole > -slack);
                inside.then(|| a.dot(&b.cross(&c)) / whole)
            })),
        }
    }
    found
}

fn point(random: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from_fn(|_, _| (random.f32() * 2.0 - 1.0) * reach)
}

/// Triangles and spheres of very mixed sizes, and enough for a tree three nodes deep.
fn clutter(random: &mut Rng) -> Vec<Shape> {
    let mut corners = Vec::new();
    let count = [1, 17, 90, 600][random.usize(..4)];
    for _ in 0..count {
        let (center, size) = (point(random, 2.0), 0.1 + 3.0 * random.f32().powi(20));
        corners.extend([(); 3].map(|()| center + point(random, size)));
    }
    let triangles: Vec<_> = (0..count).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    let mut shapes = vec![Shape::Mesh(Mesh::new(&corners, &triangles))];
    for _ in 0..random.usize(..40) {
        let radius = 0.05 + random.f32().powi(8);
        shapes.push(Shape::Sphere { center: point(random, 2.0), radius });
    }
    shapes
}

/// The same shapes, traced with each set of vector instructions that this processor has.
fn worlds(shapes: &[Shape]) -> Vec<World> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let middle = [best.as_avx2().map(Simd::level), best.as_sse4_2().map(Simd::level)];
    #[cfg(not(target_arch = "x86_64"))]
    let middle = [None; 0];
    let levels = [best, Level::baseline()].into_iter().chain(middle.into_iter().flatten());
    levels.map(|level| World::new(shapes.to_vec()).with_level(level)).collect()
}

/// A tile's worth of neighbours, followed by rays in all directions.
fn directions(random: &mut Rng, eye: Vec3) -> Vec<Vec3> {
    let camera = Camera::new(eye, point(random, 1.0), 5.0 + 100.0 * random.f32(), [15, 13]);
    let mut directions = camera.directions(Tile::cover([15, 13])[0], vec2(0.5, 0.5));
    directions.extend((0..random.usize(..100)).map(|_| point(random, 3.0)));
    directions
}

const SLACK: f64 = 1e-4;

#[test]
fn first_hits_are_the_nearest_of_all_crossings() {
    let mut random = Rng::with_seed(1);
    let mut hit_count = 0;
    for _ in 0..30 {
        let (shapes, eye) = (clutter(&mut random), point(&mut random, 3.0));
        let directions = directions(&mut random, eye);
        let answers: Vec<_> =
            worlds(&shapes).iter().map(|w| w.first_hits(eye, &directions)).collect();
        for (ray, direction) in directions.iter().enumerate() {
            let [earliest, latest] = [SLACK, -SLACK].map(|slack| {
                let all = crossings(&shapes, eye, direction.cast().normalize(), slack);
                all.into_iter().filter(|&t| t > 0.0).fold(f64::INFINITY, f64::min)
            });
            for hits in &answers {
                let distance = hits[ray].map_or(f64::INFINITY, |hit| hit.distance.into());
                // From inside a sphere, the swollen one is the further.
                assert!(earliest.min(latest) - 1e-4 <= distance, "{distance} < {earliest}");
                assert!(distance <= latest.max(earliest) + 1e-4, "{distance} > {latest}");
                let Some(hit) = hits[ray] else { continue };
                assert!(hit.normal.dot(direction) <= 0.0);
                let own = &shapes[hit.shape as usize..][..1];
                let heights = crossings(own, hit.point, hit.normal.cast(), 0.0);
                assert!(heights.iter().any(|height| height.abs() < hit.error.into()), "{hit:?}");
                hit_count += 1;
            }
        }
    }
    assert!(hit_count > 3000);
}

#[test]
fn a_light_is_blocked_by_any_crossing_before_it() {
    let mut random = Rng::with_seed(2);
    let mut counts = [0; 2];
    for round in 0..30 {
        let (shapes, eye) = (clutter(&mut random), point(&mut random, 3.0));
        // In among the shapes, outside them, and as far off as a sun.
        let light = point(&mut random, [2.0, 10.0, 1e7][round % 3]);
        let along = |direction: &Vec3| eye + direction * [0.5, 2.5][random.usize(..2)];
        let points: Vec<Vec3> =
            directions(&mut Rng::with_seed(round as u64), eye).iter().map(along).collect();
        let answers: Vec<_> = worlds(&shapes).iter().map(|w| w.blocked(&points, light)).collect();
        for (ray, &point) in points.iter().enumerate() {
            let [swollen, shrunk] = [SLACK, -SLACK].map(|slack| {
                let all = crossings(&shapes, point, light.cast() - point.cast(), slack);
                all.into_iter().any(|t| 0.0 < t && t < 1.0)
            });
            for blocked in &answers {
                assert!(
                    blocked[ray] == swollen || blocked[ray] == shrunk,
                    "{point:?} to {light:?}"
                );
                counts[usize::from(blocked[ray])] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
}

#[test]
fn no_ray_slips_through_a_shared_edge_or_vertex() {
    let mut random = Rng::with_seed(3);
    let cube = meshes::Bounds { min: Vec3::repeat(-1.0), max: Vec3::repeat(1.0) };
    for mesh in [meshes::sphere(48), meshes::sphere(4), meshes::cuboid(cube)] {
        let mut targets = mesh.positions.clone();
        for &triangle in &mesh.triangles {
            let [a, b, c] = mesh.corners(triangle);
            targets.extend([a.lerp(&b, 0.5), b.lerp(&c, random.f32()), c.lerp(&a, random.f32())]);
        }
        targets.extend([Vec3::x(), Vec3::y(), Vec3::z()].iter().flat_map(|&axis| [axis, -axis]));
        for world in worlds(&[Shape::Mesh(mesh.clone())]) {
            for inside in [Vec3::zeros(), point(&mut random, 0.3), point(&mut random, 0.3)] {
                let directions: Vec<Vec3> = targets.iter().map(|target| target - inside).collect();
                let hits = world.first_hits(inside, &directions);
                assert!(hits.iter().all(|hit| hit.is_some_and(|hit| hit.distance.is_finite())));
                for beyond in [3.0, 1000.0] {
                    let outside: Vec<Vec3> =
                        directions.iter().map(|d| inside + d * beyond).collect();
                    assert!(world.blocked(&outside, inside).iter().all(|&blocked| blocked));
                }
            }
        }
    }
}
