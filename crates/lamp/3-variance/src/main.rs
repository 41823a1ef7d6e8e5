//! A lamp's cube map, step 3: a map that can be blurred, for soft shadows.

mod cube_map;

use cube_map::CubeMap;
use glkit::prelude::*;
use scene::{Light, Stage};

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::LANTERN;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
    /// The side of each face, in texels
    resolution: u32 = 512, [64, 128, 256, 512, 1024];
    /// Show the cube map, cut open and laid flat
    unfolded: bool = false;
    /// How far off the surface the map is asked about, in texels
    bias: f32 = 1.0, 0.0..=20.0;
    /// Which mipmap is read: each is twice as blurred as the one before
    softness: f32 = 1.5, 0.0..=4.0;
    /// Any less light than this is taken for none, against light bleeding
    cut: f32 = 0.4, 0.0..=0.9;
}

struct Room {
    stage: Stage,
    lit: Program,
    cube_map: CubeMap,
    unfolded: scene::Unfolded,
}

impl Lesson for Room {
    type Params = Params;
    const MASK: bool = true;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let lit_vertex = shader!("stage", "lit.vert");
        let lit_fragment = shader!("lamp/3-variance", "lit.frag");
        Ok(Self {
            stage: Stage::new(gl, &params.scene, params.mesh.as_ref())?,
            lit: Program::new(gl, lit_vertex, lit_fragment)?,
            cube_map: CubeMap::new(gl)?,
            unfolded: scene::Unfolded::new(gl)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(self.stage.camera)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let light = self.stage.lights(frame)[0];
        let far = self.stage.bounds.farthest_from(light.position);
        unsafe { gl.enable(glow::DEPTH_TEST) };
        self.cube_map.resize(params.resolution);
        self.cube_map.draw(&self.stage, frame, light.position, far);
        self.lit.set("cube_map", 0);
        self.lit.set("far", far);
        self.lit.set("bias", params.bias);
        self.lit.set("softness", params.softness);
        self.lit.set("cut", params.cut);
        self.draw_from_camera(gl, frame, light);
        if params.unfolded {
            self.unfolded.draw(frame);
        }
    }
}

impl Room {
    fn draw_from_camera(&self, gl: &Gl, frame: &Frame, light: Light) {
        let camera = self.stage.camera_at(frame);
        let camera_matrix = camera.projection(frame.size.aspect()) * camera.view();
        let background = self.stage.background(frame);
        let (width, height) = frame.size.signed();
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, width, height);
            gl.clear_color(background.x, background.y, background.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.stage.set_surroundings(&self.lit, frame);
        self.lit.set("light", light.position);
        self.lit.set("light_colour", light.colour);
        self.lit.set("fade", light.fade);
        self.stage.draw(&self.lit, camera_matrix, frame);
        self.stage.draw_glows(gl, frame, camera_matrix, &[light]);
    }
}

fn main() -> ExitCode {
    glkit::run::<Room>()
}
