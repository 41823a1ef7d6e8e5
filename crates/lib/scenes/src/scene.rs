//! What a scene file lists. All stands where it does at time 0.

use glkit::glm::DVec3;
use glkit::prelude::*;
use meshes::Mesh;

use crate::Motion;

/// Red, green and blue, in proportion to the amount of light, so that colours can be added.
/// The screen's white is (1, 1, 1).
pub type Colour = Vec3;

pub struct Scene {
    pub camera: Camera,
    pub camera_motion: Motion,
    /// There is at least one.
    pub lamps: Vec<Lamp>,
    pub ambient: Colour,
    pub background: Colour,
    /// The distance at which things have all but faded into the background.
    pub haze: Option<f32>,
    pub models: Vec<Model>,
    pub spheres: Vec<Sphere>,
    /// The point of the file that has been moved to (0, 0, 0), to keep rounding small.
    pub origin: DVec3,
}

/// A light, with what only the OpenGL worksheets ask of it.
pub struct Lamp {
    pub light: Light,
    /// The distance at which it has fallen to half, if it fades.
    pub reach: Option<f32>,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position: Vec3,
    pub colour: Colour,
    /// The lamp is a level disc of this radius, round `position`.
    pub radius: f32,
    /// Without one, it shines everywhere.
    pub beam: Option<Beam>,
}

/// A spotlight's beam: a pyramid with its tip at the light, through a square that faces along z.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The middle of the square.
    pub target: Vec3,
    /// The length of its side.
    pub width: f32,
}

pub struct Model {
    pub mesh: Mesh,
    pub material: Material,
    pub motion: Motion,
}

pub struct Sphere {
    pub center: Vec3,
    pub radius: f32,
    pub material: Material,
}

#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub colour: Colour,
    /// How bright its highlights are, from 0 to 1.
    pub specular: f32,
    /// The higher this is, the smaller they are.
    pub shininess: i32,
}
