//! The other way to the same answers: follow a ray, and see what it hits. No proportion is used.

use fastrand::Rng;
use glkit::prelude::*;
use scene::Triangle;

/// Where the line through `from` and `to` meets a triangle: 0 at `from`, and 1 at `to`.
pub fn hit(from: Vec3, to: Vec3, triangle: Triangle) -> Option<f64> {
    let [a, b, c] = triangle.map(|corner| corner.cast::<f64>());
    let (from, to) = (from.cast::<f64>(), to.cast::<f64>());
    // Solve a + u (b − a) + v (c − a) = from + t (to − from).
    let sides = glm::DMat3::from_columns(&[b - a, c - a, from - to]);
    let [u, v, t] = (sides.try_inverse()? * (from - a)).into();
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0).then_some(t)
}

/// Whether anything lies between the light and a point, short of the point's own surface.
pub fn blocked(light: Vec3, point: Vec3, casters: &[Triangle]) -> bool {
    casters.iter().filter_map(|&it| hit(light, point, it)).any(|t| 0.0 < t && t < 0.9999)
}

/// A point that the camera sees through the middle of a pixel.
pub fn seen_through(camera: &Camera, size: Size, x: u32, y: u32) -> Vec3 {
    let forward = (camera.target - camera.eye).normalize();
    let right = forward.cross(&Vec3::y()).normalize();
    let per_pixel = 2.0 * (camera.fov.to_radians() / 2.0).tan() / size.height as f32;
    let across = x as f32 + 0.5 - size.width as f32 / 2.0;
    let down = y as f32 + 0.5 - size.height as f32 / 2.0;
    camera.eye + forward + (right * across - right.cross(&forward) * down) * per_pixel
}

/// A point within `spread` of the y axis, and from `low` to `high`.
pub fn random_point(random: &mut Rng, spread: f32, low: f32, high: f32) -> Vec3 {
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    vec3(between(-spread, spread), between(low, high), between(-spread, spread))
}
