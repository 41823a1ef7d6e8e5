//! Similar triangles, step 2: each triangle of a mesh casts a triangle on the ground.

mod shadow;

use glkit::prelude::*;
use scene::Stage;

params! {
    /// How high the light is above the ground; it goes no lower than 2
    light_y: f32 = 4.0, 2.0..=8.0;
    /// Show the similar triangles of the figure's highest point
    guide: bool = true;
    /// An OBJ or PLY mesh to stand in the stag's place
    mesh: Option<Source> = None;
}

struct Ratio {
    stage: Stage,
    props: Mesh,
    shadows: Mesh,
}

impl Lesson for Ratio {
    type Params = Params;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let stage = Stage::new(gl, &params.mesh)?;
        let props = scene::mesh_of(gl, &stage.props);
        Ok(Self { stage, props, shadows: Mesh::new(gl) })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let light = scene::lamp(frame.time, params.light_y);
        let shadows: Vec<scene::Triangle> = Vec::new();
        // The light has moved, so the GPU needs the corners afresh.
        self.shadows.set_attribute(0, shadows.as_flattened());

        unsafe {
            gl.clear_color(scene::NIGHT.x, scene::NIGHT.y, scene::NIGHT.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            // A shadow is exactly as far away as its ground, so no test could choose between them.
            gl.disable(glow::DEPTH_TEST);
        }
        self.stage.draw_ground(frame, light);
        self.stage.draw_shadows(frame, light, &self.shadows);

        // Solid things do need it: at each pixel, the nearest surface wins.
        unsafe { gl.enable(glow::DEPTH_TEST) }
        self.stage.draw_figure(frame, light);
        self.stage.draw_props(frame, light, &self.props, false);

        if params.guide {
            self.stage.draw_guide(frame, light, |point| vec3(point.x, 0.0, point.z));
        }
        self.stage.draw_lamp(frame, light);
    }
}

fn main() -> ExitCode {
    glkit::run::<Ratio>()
}
