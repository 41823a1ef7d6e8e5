//! What the sun steps use and do not teach: the avenue, and its sky.

use glkit::asset;
use glkit::prelude::*;

pub use meshes::Bounds;
pub use stage::Stage;

/// Two rows of trees under a low sun, and a camera that strolls between them.
pub const AVENUE: Source = asset!("scenes/avenue.toml");

pub struct Sky {
    program: Program,
    screen: Mesh,
}

impl Sky {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("sun/scene", "sky.vert");
        Ok(Self {
            program: Program::new(gl, vertex_shader, shader!("sun/scene", "sky.frag"))?,
            screen: Mesh::new(gl).attribute(0, &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]),
        })
    }

    /// Fills what the depth buffer says is still empty.
    #[track_caller]
    pub fn draw(&self, stage: &Stage, frame: &Frame) {
        if frame.is_mask {
            return;
        }
        let camera = stage.camera_at(frame);
        let up = (camera.fov / 2.0).to_radians().tan();
        let lens = glm::diagonal3x3(&vec3(up * frame.size.aspect(), up, -1.0));
        stage.set_surroundings(&self.program, frame);
        self.program.set("to_world", glm::mat4_to_mat3(&camera.view()).transpose() * lens);
        self.program.set("to_sun", stage.to_sun(frame));
        self.program.set("sunlight", stage.lights(frame)[0].colour);
        self.screen.draw(glow::TRIANGLES);
    }
}
