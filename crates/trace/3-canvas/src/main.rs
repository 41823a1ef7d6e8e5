//! Shadow rays, step 3: spotlights with square beams paint a canvas in light and shadow.

use glkit::prelude::*;
use scene::{Colour, Film, Hit, Light, Scene};

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::CANVAS;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
    /// How far off the surface a shadow ray starts, in multiples of the hit's rounding error
    bias: f32 = 1.0, 0.001..=100_000.0;
}

/// How much of one light a surface sends to the eye.
fn phong(hit: &Hit, light: &Light) -> Colour {
    let to_light = (light.position - hit.point).normalize();

    // Light that arrives at a slant is spread over more of the surface.
    let facing = hit.smooth_normal.dot(&to_light);
    if facing <= 0.0 {
        return Colour::zeros();
    }
    let diffuse = hit.material.colour * facing;

    // The highlight is where a mirror would throw the light straight at the eye.
    let mirrored = hit.smooth_normal * (2.0 * facing) - to_light;
    let highlight = mirrored.dot(&hit.to_eye).max(0.0).powi(hit.material.shininess);

    diffuse.add_scalar(hit.material.specular * highlight).component_mul(&light.colour)
}

/// Whether a point is inside a light's beam.
fn in_beam(point: Vec3, light: &Light) -> bool {
    let Some(beam) = &light.beam else { return true };
    let (to_point, to_target) = (point - light.position, beam.target - light.position);

    // Similar triangles: halfway to its square, the beam is half as wide. Behind the light the
    // share is negative, so nothing is inside.
    let share = to_point.z / to_target.z;
    let (off_centre, reach) = (to_point - to_target * share, beam.width / 2.0 * share);
    off_centre.x.abs() < reach && off_centre.y.abs() < reach
}

/// For each hit, whether the light reaches it.
fn lit(scene: &Scene, hits: &[Hit], light: &Light, bias: f32) -> Vec<bool> {
    // Rounding may have put the hit just under its own surface, which would then shade it.
    let start = |hit: &Hit| hit.point + hit.normal * (bias * hit.error);
    let starts: Vec<Vec3> = hits.iter().map(start).collect();
    let blocked = scene.blocked(&starts, light.position);
    hits.iter().zip(blocked).map(|(hit, blocked)| !blocked && in_beam(hit.point, light)).collect()
}

/// A colour for each hit. They come a few hundred at a time, from neighbouring pixels.
fn shade(scene: &Scene, hits: &[Hit], bias: f32) -> Vec<Colour> {
    let ambient = |hit: &Hit| hit.material.colour.component_mul(&scene.ambient);
    let mut colours: Vec<Colour> = hits.iter().map(ambient).collect();

    // Where one light is blocked, the others still arrive: its shadow takes their colour.
    for light in &scene.lights {
        // Most tiles are outside most beams, and need no rays for them.
        if !hits.iter().any(|hit| in_beam(hit.point, light)) {
            continue;
        }
        let lit = lit(scene, hits, light, bias);
        for (i, hit) in hits.iter().enumerate() {
            if lit[i] {
                colours[i] += phong(hit, light);
            }
        }
    }
    colours
}

struct Trace {
    scene: Scene,
    film: Film,
}

impl Lesson for Trace {
    type Params = Params;

    // OpenGL draws no edges here: it only shows the finished picture.
    const ANTIALIAS: bool = false;
    const EXPORT: Option<&str> = Scene::MASK;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        Ok(Self { scene: Scene::load(&params.scene, params.mesh.as_ref())?, film: Film::new(gl)? })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(self.scene.camera)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let scene = &self.scene;
        self.film.show(gl, frame, scene, &|hits| shade(scene, hits, params.bias));
        scene.export(frame, &|hits, light| lit(scene, hits, light, params.bias));
    }
}

fn main() -> ExitCode {
    glkit::run::<Trace>()
}
