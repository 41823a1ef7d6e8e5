//! The scene in 3D: a figure, some props and the ground, under a swinging lamp.

mod annotation;
mod figure;
mod props;

use glkit::prelude::*;
use glkit::{Items, Numbers};

use crate::pen::Pen;
use crate::{Triangle, rgb};
pub use figure::figure;
pub use props::props;

pub const CAMERA: Camera = Camera {
    eye: Vec3::new(3.2, 6.0, 10.4),
    target: Vec3::new(0.3, 1.45, -0.4),
    fov: 30.0,
    ..Camera::DEFAULT
};

/// The sky's colour, into which the ground fades.
pub const NIGHT: Vec3 = rgb(0x141b2d);

/// The location of the attribute that is 1 where the lamp reaches a vertex, and 0 where it does not.
pub const LIT: u32 = 2;

const SAND: Vec3 = rgb(0xe2d5bf);
const MARBLE: Vec3 = rgb(0xffffff);
const LACQUER: Vec3 = rgb(0xf03e3e);

/// Where the lamp is. It swings to and fro in front of the figure, and hangs no lower than 2,
/// which is above every prop.
pub fn lamp(time: f32, height: f32) -> Vec3 {
    let angle = 0.05 - 0.8 * (0.5 * time).cos();
    vec3(3.2 * angle.sin(), height.max(2.0), 3.2 * angle.cos())
}

/// A mesh for [`Stage::draw_props`], with three vertices of its own for each triangle, in order.
pub fn mesh_of(gl: &Gl, triangles: &[Triangle]) -> Mesh {
    let normal = |&triangle| [meshes::Mesh::face_normal(triangle).unwrap_or(Vec3::y()); 3];
    let normals: Vec<_> = triangles.iter().flat_map(normal).collect();
    Mesh::new(gl).attribute(0, triangles.as_flattened()).attribute(1, &normals)
}

pub struct Stage {
    /// Every triangle that casts a shadow: the figure's and the props'.
    pub casters: Vec<Triangle>,
    /// The triangles of the stairs and the ball.
    pub props: Vec<Triangle>,
    gl: Gl,
    program: Program,
    pen: Pen,
    ground: Mesh,
    figure: Mesh,
    /// The figure's highest point.
    tip: Vec3,
}

impl Stage {
    pub fn new(gl: &Gl, file: &Option<Source>) -> Result<Self> {
        let (figure, props) = (figure(file)?, props());
        let ground = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        let highest = triangles_of(&figure).flatten().max_by(|a, b| a.y.total_cmp(&b.y));
        Ok(Self {
            casters: triangles_of(&figure).chain(props.iter().copied()).collect(),
            props,
            gl: gl.clone(),
            program: Program::new(
                gl,
                shader!("ratio/scene", "surface.vert"),
                shader!("ratio/scene", "surface.frag"),
            )?,
            pen: Pen::new(gl)?,
            ground: Mesh::new(gl).attribute(0, &ground.map(|(x, z)| vec3(x, 0.0, z) * 20.0)),
            figure: Mesh::new(gl)
                .attribute(0, &figure.positions)
                .attribute(1, &figure.normals)
                .indices(figure.triangles.as_flattened()),
            tip: highest.unwrap_or_default(),
        })
    }

    /// Draws the ground, all lit.
    #[track_caller]
    pub fn draw_ground(&self, frame: &Frame, light: Vec3) {
        self.choose(frame, light, Surface::Ground { lit: true });
        self.ground.draw(glow::TRIANGLE_FAN);
    }

    /// Draws triangles in the colour of unlit ground. Attribute 0 holds their corners.
    #[track_caller]
    pub fn draw_shadows(&self, frame: &Frame, light: Vec3, shadows: &Mesh) {
        self.choose(frame, light, Surface::Ground { lit: false });
        shadows.draw(glow::TRIANGLES);
        frame.describe(|_| {
            let crosses = |it: &&Triangle| {
                it.iter().any(|it| it.y < light.y) && it.iter().any(|it| it.y >= light.y)
            };
            let crossing = self.casters.iter().find(crosses).map(|caster| {
                let corners = caster.map(|corner| Numbers(corner.as_slice()).to_string());
                format!(" A caster that crosses its height has the corners {}.", corners.join(", "))
            });
            let light = format!("The light is at {}.", Numbers(light.as_slice()));
            Some(Items::about("light", light + &crossing.unwrap_or_default()))
        });
    }

    #[track_caller]
    pub fn draw_figure(&self, frame: &Frame, light: Vec3) {
        self.choose(frame, light, Surface::Figure);
        self.figure.draw(glow::TRIANGLES);
    }

    /// Draws a mesh from [`mesh_of`] in marble. It is all lit, unless it has the attribute [`LIT`].
    #[track_caller]
    pub fn draw_props(&self, frame: &Frame, light: Vec3, props: &Mesh, outlines: bool) {
        self.choose(frame, light, Surface::Props { outlines });
        props.draw(glow::TRIANGLES);
    }

    fn choose(&self, frame: &Frame, light: Vec3, surface: Surface) {
        let world_to_clip = world_to_clip(frame);
        let paint = match surface {
            Surface::Ground { .. } => SAND,
            Surface::Figure => LACQUER,
            Surface::Props { .. } => MARBLE,
        };
        self.program.set("world_to_clip", world_to_clip);
        self.program.set("clip_to_world", glm::inverse(&world_to_clip));
        self.program.set("picture_size", frame.extent());
        self.program.set("eye", frame.camera.eye);
        self.program.set("lamp", light);
        self.program.set("night", NIGHT);
        self.program.set("paint", paint);
        self.program.set("is_ground", matches!(surface, Surface::Ground { .. }));
        self.program.set("outlines", surface == Surface::Props { outlines: true });
        // An attribute that a mesh has no buffer for takes this value at every vertex.
        let lit = surface != Surface::Ground { lit: false };
        unsafe { self.gl.vertex_attrib_1_f32(LIT, f32::from(lit)) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Ground { lit: bool },
    Figure,
    Props { outlines: bool },
}

/// The camera's matrix. A narrow picture shows the stage smaller, so that the lamp stays in it.
fn world_to_clip(frame: &Frame) -> Mat4 {
    let shrink = (frame.size.aspect() / 1.4).min(1.0);
    glm::scaling(&vec3(shrink, shrink, 1.0)) * frame.projection() * frame.view()
}

fn triangles_of(mesh: &meshes::Mesh) -> impl Iterator<Item = Triangle> {
    mesh.triangles.iter().map(|&triangle| mesh.corners(triangle))
}
