//! A perspective camera, and the mouse's orbit around its target.

use nalgebra_glm::{self as glm, Mat4, Vec3};
use serde::{Deserialize, Serialize};

/// A camera at `eye` that looks at `target`, with +y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    pub target: Vec3,
    /// The vertical field of view, in degrees.
    pub fov: f32,
    pub near: f32,
    pub far: f32,
}

impl Camera {
    /// At the origin, looking down −z.
    pub const DEFAULT: Self = Self {
        eye: Vec3::new(0.0, 0.0, 0.0),
        target: Vec3::new(0.0, 0.0, -1.0),
        fov: 45.0,
        near: 0.1,
        far: 100.0,
    };

    /// Which way is up in the picture: +y, or −z for a camera that looks straight up or down.
    pub fn up(&self) -> Vec3 {
        let forward = (self.target - self.eye).normalize();
        if forward.xz().norm() < 1e-6 { -Vec3::z() } else { Vec3::y() }
    }

    /// From the world to the camera's own space.
    pub fn view(&self) -> Mat4 {
        glm::look_at(&self.eye, &self.target, &self.up())
    }

    /// From the camera's space to clip space, for a picture `aspect` times as wide as high.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        glm::perspective(aspect, self.fov.to_radians(), self.near, self.far)
    }
}

/// How far the user has moved the camera from where the lesson put it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Orbit {
    /// Round the target, in degrees.
    pub swing: f32,
    /// Up over the target, in degrees.
    pub rise: f32,
    /// The distance is multiplied by 2 to this power.
    pub zoom: f32,
}

impl Orbit {
    /// Over the pole the picture would flip, so the camera stops just short of it.
    const HIGHEST: f32 = 89.9;

    pub fn apply(self, camera: Camera) -> Camera {
        if self == Self::default() {
            return camera;
        }
        let offset = camera.eye - camera.target;
        let heading = offset.x.atan2(offset.z) + self.swing.to_radians();
        let height = (elevation(&camera) + self.rise).clamp(-Self::HIGHEST, Self::HIGHEST);
        let (up, level) = height.to_radians().sin_cos();
        let direction = Vec3::new(level * heading.sin(), up, level * heading.cos());
        let scale = self.zoom.exp2();
        Camera {
            eye: camera.target + direction * offset.norm() * scale,
            near: camera.near * scale.min(1.0),
            far: camera.far * scale.max(1.0),
            ..camera
        }
    }

    pub fn turn(&mut self, camera: &Camera, swing: f32, rise: f32) {
        let start = elevation(camera);
        self.swing += swing;
        self.rise = (self.rise + rise).clamp(-Self::HIGHEST - start, Self::HIGHEST - start);
    }

    pub fn zoom(&mut self, doublings: f32) {
        self.zoom = (self.zoom + doublings).clamp(-5.0, 3.0);
    }
}

/// How high the eye stands, seen from the target, in degrees.
fn elevation(camera: &Camera) -> f32 {
    let offset = camera.eye - camera.target;
    offset.y.atan2(offset.xz().norm()).to_degrees()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_swing_moves_the_eye_to_the_side() {
        let eye = Orbit { swing: 90.0, ..Orbit::default() }.apply(Camera::DEFAULT).eye;
        assert!(eye.metric_distance(&Vec3::new(1.0, 0.0, -1.0)) < 1e-6, "{eye}");
    }

    #[test]
    fn any_drag_keeps_the_distance_and_a_finite_view() {
        let mut random = fastrand::Rng::with_seed(1);
        let above =
            Camera { eye: Vec3::new(0.0, 5.0, 0.0), target: Vec3::zeros(), ..Camera::DEFAULT };
        let mut orbit = Orbit::default();
        for _ in 0..500 {
            let camera = orbit.apply(above);
            assert!((camera.eye.norm() - 5.0).abs() < 1e-4);
            assert!(camera.view().iter().all(|number| number.is_finite()));
            orbit.turn(&above, random.f32() * 400.0 - 200.0, random.f32() * 400.0 - 200.0);
        }
    }
}
