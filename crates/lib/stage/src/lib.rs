//! A scene file on the GPU: what `volume`, `lamp` and `sun` all use, and none of them teaches.

mod caster;
mod part;
mod set;
mod surface;

use std::borrow::Cow;
use std::cell::OnceCell;

use glkit::anyhow::ensure;
use glkit::prelude::*;
use meshes::Bounds;
use scenes::{Colour, Model, Motion, Scene};
use set::Set;

pub use caster::{Caster, Edge, Face};

/// The most ways in which a scene's meshes may move. Each is a draw in every pass.
const MOST_MOTIONS: usize = 1000;
/// The most lights that get a glow.
const MOST_GLOWS: usize = 16;
/// How far a simplified mesh may stray, as a share of the height of the camera's first view: one
/// pixel of the window as it opens.
const ROUGHNESS: f32 = 1.0 / 720.0;

/// A point light, at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position: Vec3,
    pub colour: Colour,
    /// At a distance d, its colour is divided by 1 + (`fade` · d)².
    pub fade: f32,
}

impl Light {
    /// A light that gives nothing, from nowhere that matters.
    pub const OFF: Self =
        Self { position: Vec3::new(0.0, 1e9, 0.0), colour: Vec3::new(0.0, 0.0, 0.0), fade: 0.0 };
}

/// The scene's meshes, lights and surroundings.
///
/// A vertex has its position at location 0, its normal at 1 and its colour at 2. At 3 it has how
/// bright its highlight is, and how small.
pub struct Stage {
    /// Where the camera starts. Its near and far planes suit the scene.
    pub camera: Camera,
    /// Holds every mesh, wherever it moves.
    pub bounds: Bounds,
    scene: Scene,
    exact: Set,
    /// What a hurried frame draws instead, if any mesh is large.
    rough: OnceCell<Option<Set>>,
    glow: Program,
    square: Mesh,
}

impl Stage {
    /// Reads a scene file. If `mesh` is given, it takes the place of the file's first mesh.
    pub fn new(gl: &Gl, file: &Source, mesh: Option<&Source>) -> Result<Self> {
        let mut scene = Scene::load(file, mesh)?;
        // The spheres are cut into triangles, of which about two million are shared out.
        let segments = (2e6 / scene.spheres.len() as f32).sqrt().clamp(6.0, 48.0);
        let ball = meshes::sphere(segments as u32);
        scene.models.extend(scene.spheres.drain(..).map(|sphere| {
            let place =
                glm::translation(&sphere.center) * glm::scaling(&Vec3::repeat(sphere.radius));
            let mesh = ball.clone().transformed(&place);
            Model { mesh, material: sphere.material, motion: Motion::default() }
        }));
        ensure!(!scene.models.is_empty(), "{file} has no [[mesh]] and no [[sphere]] to draw");
        let mut motions = Vec::new();
        for Model { motion, .. } in &scene.models {
            motions.extend(Some(motion).filter(|it| !motions.contains(it)));
            ensure!(
                motions.len() <= MOST_MOTIONS,
                "{file} has over {MOST_MOTIONS} different motions"
            );
        }

        let exact = Set::new(gl, std::mem::take(&mut scene.models));
        let bounds = exact.parts.iter().fold(Bounds::EMPTY, |all, part| all.union(part.bounds));

        let Camera { eye, target, .. } = scene.camera;
        let distance = eye.metric_distance(&target);
        let everything =
            distance + scene.camera_motion.range(target) + bounds.farthest_from(target);
        let far = everything.min(scene.haze.unwrap_or(f32::MAX));
        Ok(Self {
            camera: Camera { near: 0.02 * distance.min(far), far, ..scene.camera },
            bounds,
            scene,
            exact,
            rough: OnceCell::new(),
            glow: Program::new(gl, shader!("stage", "glow.vert"), shader!("stage", "glow.frag"))?,
            square: Mesh::new(gl).attribute(0, &[[-1., -1.], [1., -1.], [-1., 1.], [1., 1.]]),
        })
    }

    /// The frame's camera, where the scene's motion has taken it.
    pub fn camera_at(&self, frame: &Frame) -> Camera {
        let carry = |point| self.scene.camera_motion.carry(point, frame.time);
        Camera { eye: carry(frame.camera.eye), target: carry(frame.camera.target), ..frame.camera }
    }

    /// There is at least one, and in a mask only one.
    pub fn lights(&self, frame: &Frame) -> Vec<Light> {
        let lamps = self.scene.lamps.iter().take(if frame.is_mask { 1 } else { usize::MAX });
        let light = |lamp: &scenes::Lamp| Light {
            position: lamp.motion.carry(lamp.light.position, frame.time),
            colour: lamp.light.colour,
            fade: lamp.reach.map_or(0.0, f32::recip),
        };
        lamps.map(light).collect()
    }

    /// The first light as a sun: the direction to it from the file's origin, of length 1.
    pub fn to_sun(&self, frame: &Frame) -> Vec3 {
        let position = self.lights(frame)[0].position.cast::<f64>() + self.scene.origin;
        position.try_normalize(0.0).map_or(Vec3::y(), |way| way.cast())
    }

    /// The colour to clear the screen to.
    pub fn background(&self, frame: &Frame) -> Vec3 {
        // The curve is that of `film`, in the lessons' shaders.
        let film = |light: f32| 1.0 - (-2.5 * light).exp();
        if frame.is_mask { Vec3::repeat(128.0 / 255.0) } else { self.scene.background.map(film) }
    }

    /// Sets the uniforms `eye`, `sky_light`, `background`, `haze` and `mask`.
    #[track_caller]
    pub fn set_surroundings(&self, program: &Program, frame: &Frame) {
        program.set("eye", self.camera_at(frame).eye);
        program.set("sky_light", self.scene.ambient);
        program.set("background", self.scene.background);
        program.set("haze", self.scene.haze.map_or(0.0, f32::recip));
        program.set("mask", frame.is_mask);
    }

    /// Draws the meshes as they stand in this frame. This binds `program`, and sets its `camera_matrix`,
    /// which is from the world to clip space, and its `model`.
    #[track_caller]
    pub fn draw(&self, program: &Program, camera_matrix: Mat4, frame: &Frame) {
        program.set("camera_matrix", camera_matrix);
        let Set { parts, .. } = self.set(frame);
        for part in parts.iter().filter(|part| !part.is_culled_by(camera_matrix)) {
            program.set("model", part.motion.at(frame.time));
            part.mesh.draw(glow::TRIANGLES);
        }
    }

    /// The points, faces and edges of what [`Self::draw`] draws.
    pub fn caster(&self, frame: &Frame) -> Cow<'_, Caster> {
        self.set(frame).caster(&self.scene.lamps).at(frame.time)
    }

    fn set(&self, frame: &Frame) -> &Set {
        let Camera { eye, target, fov, .. } = self.camera;
        let height = 2.0 * eye.metric_distance(&target) * (fov / 2.0).to_radians().tan();
        let rough = || self.rough.get_or_init(|| self.exact.simplified(ROUGHNESS * height));
        frame.hurried.then(rough).and_then(Option::as_ref).unwrap_or(&self.exact)
    }

    /// Draws a glow round each of these lights that fades. It leaves `BLEND` off.
    #[track_caller]
    pub fn draw_glows(&self, gl: &Gl, frame: &Frame, camera_matrix: Mat4, lights: &[Light]) {
        let fading = lights.iter().filter(|light| light.fade > 0.0 && !frame.is_mask);
        let (balls, colours): (Vec<_>, Vec<_>) = (fading.take(MOST_GLOWS))
            .map(|light| (light.position.push(0.3 / light.fade), light.colour))
            .unzip();
        if balls.is_empty() {
            return;
        }
        self.glow.set("camera_matrix", camera_matrix);
        self.glow.set("axes", glm::mat4_to_mat3(&self.camera_at(frame).view()).transpose());
        self.glow.set("balls", &balls[..]);
        self.glow.set("colours", &colours[..]);
        unsafe {
            let wrote_depth = gl.get_parameter_bool(glow::DEPTH_WRITEMASK);
            gl.depth_mask(false);
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_COLOR);
            gl.bind_vertex_array(Some(self.square.id()));
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, balls.len() as i32);
            gl.disable(glow::BLEND);
            gl.depth_mask(wrote_depth);
        }
    }
}
