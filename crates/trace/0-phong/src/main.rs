//! Shadow rays, step 0: a ray through each pixel, and Phong shading where it hits.

use glkit::prelude::*;
use scene::{Colour, Film, Hit, Light, Scene};

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::STILL_LIFE;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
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

/// A colour for each hit. They come a few hundred at a time, from neighbouring pixels.
fn shade(scene: &Scene, hits: &[Hit]) -> Vec<Colour> {
    let ambient = |hit: &Hit| hit.material.colour.component_mul(&scene.ambient);
    let mut colours: Vec<Colour> = hits.iter().map(ambient).collect();

    let light = &scene.lights[0];
    for (i, hit) in hits.iter().enumerate() {
        colours[i] += phong(hit, light);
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

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        Ok(Self { scene: Scene::load(&params.scene, params.mesh.as_ref())?, film: Film::new(gl)? })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(self.scene.camera)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        let scene = &self.scene;
        self.film.show(gl, frame, scene, &|hits| shade(scene, hits));
    }
}

fn main() -> ExitCode {
    glkit::run::<Trace>()
}
