//! The sun's cascades, step 2: the map covers only what the camera sees nearby.

mod fit;
#[path = "../../1-ortho/src/shadow_map.rs"]
mod shadow_map;

use glkit::prelude::*;
use scene::Stage;
use shadow_map::ShadowMap;

params! {
    /// A TOML file with a camera, lights, spheres and meshes
    scene: Source = scene::AVENUE;
    /// An OBJ or PLY file, to take the place of the scene's first mesh
    mesh: Option<Source> = None;
    /// The shadow map's side, in texels
    resolution: u32 = 1024, [128, 256, 512, 1024, 2048];
    /// How far each surface is pushed from the sun, in texels' worth of slope
    bias: f32 = 2.0, 0.0..=20.0;
    /// Blend the answers of the four nearest texels
    smooth: bool = true;
    /// How far ahead there are shadows, as a share of the way to the far plane
    range: f32 = 0.1, 0.02..=1.0;
}

struct Avenue {
    stage: Stage,
    sky: scene::Sky,
    lit: Program,
    shadow_map: ShadowMap,
}

impl Lesson for Avenue {
    type Params = Params;
    const MASK: bool = true;

    fn new(gl: &Gl, params: &Params) -> Result<Self> {
        let lit_vertex = shader!("stage", "lit.vert");
        let lit_fragment = shader!("sun/2-fit", "lit.frag");
        Ok(Self {
            stage: Stage::new(gl, &params.scene, params.mesh.as_ref())?,
            sky: scene::Sky::new(gl)?,
            lit: Program::new(gl, lit_vertex, lit_fragment)?,
            shadow_map: ShadowMap::new(gl)?,
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(self.stage.camera)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, params: &Params) {
        let (camera, to_sun) = (self.stage.camera_at(frame), self.stage.to_sun(frame));
        let slice = fit::slice(&camera, frame.size, camera.near, params.range * camera.far);
        let sun_matrix = fit::sun_matrix(to_sun, self.stage.bounds, &camera, slice);
        unsafe { gl.enable(glow::DEPTH_TEST) };
        self.shadow_map.bind(gl, params.resolution, params.smooth);
        self.shadow_map.draw(gl, &self.stage, frame, sun_matrix, params.bias);
        self.lit.set("shadow_map", 0);
        self.lit.set("sun_matrix", sun_matrix);
        self.draw_from_camera(gl, frame, &camera, to_sun);
    }
}

impl Avenue {
    fn draw_from_camera(&self, gl: &Gl, frame: &Frame, camera: &Camera, to_sun: Vec3) {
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
        self.lit.set("to_sun", to_sun);
        self.lit.set("sunlight", self.stage.lights(frame)[0].colour);
        self.stage.draw(&self.lit, camera_matrix, frame);
        self.sky.draw(&self.stage, frame);
    }
}

fn main() -> ExitCode {
    glkit::run::<Avenue>()
}
