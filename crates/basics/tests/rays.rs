//! The theatre by ray casting, with the numbers that the tasks give, and no matrix.

use nalgebra_glm::{Vec2, Vec3, vec2, vec3};
use probe::Probe;
use scene::{Paper, Vertex};

pub const SHADOW: Vec3 = Vec3::new(0.3, 0.26, 0.5);

/// Each corner's position and colour.
pub type Triangle = [(Vec3, Vec3); 3];

pub fn corner([x, y, z, red, green, blue]: Vertex) -> (Vec3, Vec3) {
    (vec3(x, y, z), vec3(red, green, blue))
}

pub fn triangles(paper: &Paper) -> Vec<Triangle> {
    let (threes, _) = paper.indices.as_chunks::<3>();
    threes.iter().map(|three| three.map(|it| corner(paper.vertices[usize::from(it)]))).collect()
}

/// The fox with each corner changed.
pub fn fox(change: impl Fn(Vec3, Vec3) -> (Vec3, Vec3)) -> Vec<Triangle> {
    let fox = triangles(&scene::fox()).into_iter();
    fox.map(|triangle| triangle.map(|(position, colour)| change(position, colour))).collect()
}

pub fn leaping_fox(time: f32) -> Vec<Triangle> {
    fox(|point, colour| (leap(point * 0.75, time) + vec3(-0.55, 0.75, 0.1), colour))
}

pub fn leaping_shadow(time: f32) -> Vec<Triangle> {
    fox(|point, _| (leap(point, time) + vec3(0.35, 1.35, -0.98), SHADOW))
}

fn leap(point: Vec3, time: f32) -> Vec3 {
    let (sin, cos) = (0.15 * (2.0 * time).cos()).sin_cos();
    let rise = 0.1 * (2.0 * time).sin();
    vec3(point.x * cos - point.y * sin, point.x * sin + point.y * cos + rise, point.z)
}

/// How far along a ray it meets a triangle's front, and the colour there.
fn meet(origin: Vec3, direction: Vec3, triangle: &Triangle) -> Option<(f32, Vec3)> {
    let [a, b, c] = triangle.map(|(position, _)| position);
    let normal = (b - a).cross(&(c - a));
    let distance = (a - origin).dot(&normal) / direction.dot(&normal);
    let point = origin + direction * distance;
    let share = |from: Vec3, to: Vec3| (from - point).cross(&(to - point)).dot(&normal);
    let shares = vec3(share(b, c), share(c, a), share(a, b));
    // A sliver has no area to speak of, and no normal to trust.
    (direction.dot(&normal) < -1e-7 && shares.min() >= 0.0).then(|| {
        let colour: Vec3 = (0..3).map(|it| triangle[it].1 * shares[it]).sum();
        (distance, colour / shares.sum())
    })
}

/// The nearest triangle's distance and colour.
pub fn nearest(origin: Vec3, direction: Vec3, world: &[Triangle]) -> Option<(f32, Vec3)> {
    world.iter().filter_map(|it| meet(origin, direction, it)).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The colour of the last triangle that lies over a point, looking straight down −z.
pub fn topmost(point: Vec2, world: &[Triangle]) -> Option<Vec3> {
    let origin = vec3(point.x, point.y, 1.0);
    Some(world.iter().rev().find_map(|it| meet(origin, -Vec3::z(), it))?.1)
}

/// The eye, and the way from it through a point of the picture, which runs from −1 to 1.
pub fn through(probe: &Probe, point: Vec2) -> (Vec3, Vec3) {
    let (target, offset) = (scene::CAMERA.target, scene::CAMERA.eye - scene::CAMERA.target);
    let heading = offset.x.atan2(offset.z) + probe.orbit[0].to_radians();
    let height = (offset.y / offset.norm()).asin() + probe.orbit[1].to_radians();
    let back = vec3(height.cos() * heading.sin(), height.sin(), height.cos() * heading.cos());
    let right = vec3(heading.cos(), 0.0, -heading.sin());
    let lens = vec2(point.x * probe.size.aspect(), point.y) * 16_f32.to_radians().tan();
    (target + back * offset.norm(), right * lens.x + back.cross(&right) * lens.y - back)
}
