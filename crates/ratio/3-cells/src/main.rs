//! Similar triangles, step 3: cut into cells, any surface can receive a shadow.

mod cells;
#[path = "../../2-mesh/src/shadow.rs"]
mod shadow;

use glkit::prelude::*;
use scene::{Stage, Triangle};

params! {
    /// How high the light is above the ground; it goes no lower than 2
    light_y: f32 = 4.0, 2.0..=8.0;
    /// Show the similar triangles of the figure's highest point
    guide: bool = true;
    /// How many times each of the props' triangles is cut into four
    cuts: u32 = 3, 0..=5;
    /// Show the cells' edges
    outlines: bool = false;
    /// An OBJ or PLY mesh to stand in the stag's place
    mesh: Option<Source> = None;
}

struct Ratio {
    stage: Stage,
    cells: Vec<Triangle>,
    props: Mesh,
    shadows: Mesh,
}

impl Lesson for Ratio {
    type Params = Params;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let stage = Stage::new(gl, &params.mesh)?;
        Ok(Self { stage, cells: Vec::new(), props: Mesh::new(gl), shadows: Mesh::new(gl) })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let light = scene::lamp(frame.time, params.light_y);
        let shadows: Vec<_> = frame.time_shadow(|| {
            let casters = self.stage.casters.iter();
            casters.flat_map(|&caster| shadow::of_triangle(light, caster)).collect()
        });
        // The light has moved, so the GPU needs the corners afresh.
        self.shadows.set_attribute(0, shadows.as_flattened());

        // The cells stay as they are until the slider asks for another number of them.
        if self.cells.len() != self.stage.props.len() * 4_usize.pow(params.cuts) {
            self.cells = cells::cut(&self.stage.props, params.cuts);
            self.props = scene::mesh_of(gl, &self.cells);
        }
        let lit = frame.time_shadow(|| cells::lit(light, &self.cells, &self.stage.casters));
        // An attribute has a value for each vertex, so a cell's answer is given three times.
        let lit: Vec<f32> = lit.into_iter().flat_map(|lit| [f32::from(lit); 3]).collect();
        self.props.set_attribute(scene::LIT, &lit);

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
        self.stage.draw_props(frame, light, &self.props, params.outlines);

        if params.guide {
            self.stage.draw_guide(frame, light, |point| shadow::of_point(light, point));
        }
        self.stage.draw_lamp(frame, light);
    }
}

fn main() -> ExitCode {
    glkit::run::<Ratio>()
}
