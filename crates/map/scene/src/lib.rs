//! What the shadow-map steps use and do not teach.

mod inset;
mod shapes;

use glkit::prelude::*;

pub use inset::Inset;
pub use shapes::{Part, Shapes};

pub const CAMERA: Camera = Camera {
    eye: Vec3::new(0.2, 7.4, 10.8),
    target: Vec3::new(0.2, 0.85, 0.0),
    fov: 30.0,
    near: 0.5,
    far: 100.0,
};

/// The background, which the floor fades into.
pub const SKY: Vec3 = Vec3::new(0.86, 0.89, 0.94);

/// The light circles the scene, 9 above the floor, about once in 20 seconds.
pub fn light_position(time: f32) -> Vec3 {
    let angle = 0.3 * time - 1.55;
    vec3(7.5 * angle.sin(), 9.0, 7.5 * angle.cos())
}

/// The [`Shapes`] on the GPU. A vertex has its position at location 0, its normal at 1 and its
/// colour at 2.
pub struct Stage {
    pub shapes: Shapes,
    floor: Mesh,
    props: Mesh,
    jumper: Mesh,
}

impl Stage {
    /// `jumper` is the file of a mesh to bounce in place of the knot.
    pub fn new(gl: &Gl, jumper: Option<&Source>) -> Result<Self> {
        let shapes = Shapes::new(jumper)?;
        let [floor, props, jumper] = [&shapes.floor, &shapes.props, &shapes.jumper].map(|part| {
            Mesh::new(gl)
                .attribute(0, &part.mesh.positions)
                .attribute(1, &part.mesh.normals)
                .attribute(2, &part.colours)
                .indices(part.mesh.triangles.as_flattened())
        });
        Ok(Self { shapes, floor, props, jumper })
    }

    /// Draws everything as it stands at `time`. This binds `program`, and sets its `model`.
    #[track_caller]
    pub fn draw(&self, program: &Program, time: f32) {
        // The floor comes last, so that the depth test saves shading what the objects hide.
        self.draw_objects(program, time);
        program.set("model", Mat4::identity());
        self.floor.draw(glow::TRIANGLES);
    }

    /// The same without the floor.
    #[track_caller]
    pub fn draw_objects(&self, program: &Program, time: f32) {
        program.set("model", Shapes::pose(time));
        self.jumper.draw(glow::TRIANGLES);
        program.set("model", Mat4::identity());
        self.props.draw(glow::TRIANGLES);
    }
}
