//! The scene's triangles. Each prop is there to show something that a shadow can get wrong.

use std::f32::consts::{FRAC_PI_2, TAU};

use glkit::prelude::*;
use meshes::{Bounds, Mesh};

/// The box that the bouncing mesh is fitted into.
const PLACE: Bounds = Bounds { min: Vec3::new(-1.2, 0.0, -1.2), max: Vec3::new(1.2, 2.4, 1.2) };

const SAND: Vec3 = Vec3::new(0.89, 0.85, 0.79);
const CHALK: Vec3 = Vec3::new(0.90, 0.90, 0.92);
const CORAL: Vec3 = Vec3::new(0.98, 0.42, 0.30);
const TEAL: Vec3 = Vec3::new(0.16, 0.68, 0.66);
const GOLD: Vec3 = Vec3::new(1.0, 0.76, 0.24);
const BLUE: Vec3 = Vec3::new(0.36, 0.56, 0.92);

/// A mesh with a colour for each vertex.
#[derive(Default)]
pub struct Part {
    pub mesh: Mesh,
    pub colours: Vec<Vec3>,
}

impl Part {
    fn with(mut self, mesh: Mesh, colour: Vec3) -> Self {
        self.mesh.append(&mesh);
        self.colours.resize(self.mesh.positions.len(), colour);
        self
    }
}

pub struct Shapes {
    /// A disc in the plane y = 0.
    pub floor: Part,
    /// What stands still.
    pub props: Part,
    /// What bounces, before its [`pose`](Self::pose).
    pub jumper: Part,
}

impl Shapes {
    pub fn new(jumper: Option<&Source>) -> Result<Self> {
        let jumper = match jumper {
            Some(file) => read_jumper(file)?,
            None => meshes::knot(144, 16).fitted(PLACE),
        };
        Ok(Self {
            floor: Part::default().with(disc(21.0), SAND),
            props: props(),
            jumper: Part::default().with(jumper, CORAL),
        })
    }

    /// The jumper's model matrix. It turns slowly, and touches the floor every two seconds.
    pub fn pose(time: f32) -> Mat4 {
        let flight = (time / 2.0).rem_euclid(1.0);
        let height = 4.0 * flight * (1.0 - flight);
        glm::translation(&vec3(0.0, height, 0.0)) * glm::rotation(-0.5 * time, &Vec3::y())
    }

    /// Every triangle in the world at `time`.
    pub fn meshes_at(&self, time: f32) -> [Mesh; 3] {
        let jumper = self.jumper.mesh.clone().transformed(&Self::pose(time));
        [self.floor.mesh.clone(), self.props.mesh.clone(), jumper]
    }
}

/// A user's mesh may fill the corners of its box, which the knot does not. It is kept slim enough
/// to turn without touching the props or passing behind the inset.
fn read_jumper(file: &Source) -> Result<Mesh> {
    const RADIUS: f32 = 1.0;
    let up = file.setting("up")?.unwrap_or_default();
    let mesh = file.parse(meshes::MAX_FILE_BYTES, |bytes| Ok(meshes::load(bytes)?))?;
    let mesh = mesh.upright(up).fitted(PLACE);
    let radius = mesh.positions.iter().map(|position| position.xz().norm()).fold(RADIUS, f32::max);
    Ok(mesh.transformed(&glm::scaling(&Vec3::repeat(RADIUS / radius))))
}

fn props() -> Part {
    let block =
        |min: [f32; 3], max: [f32; 3]| meshes::cuboid(Bounds { min: min.into(), max: max.into() });
    let place = |x: f32, y: f32, z: f32, turn: f32, scale: f32| {
        glm::translation(&vec3(x, y, z))
            * glm::rotation(turn, &Vec3::y())
            * glm::scaling(&Vec3::repeat(scale))
    };
    let mut props = Part::default();

    // Stairs, for shadows that fall on something other than the floor.
    for step in [0.0, 1.0, 2.0, 3.0] {
        let stair = block([0.5 * step, 0.0, -1.4], [0.5 * (step + 1.0), 0.24 * (step + 1.0), 1.4]);
        props = props.with(stair.transformed(&place(1.5, 0.0, -0.35, 0.4, 1.0)), CHALK);
    }
    // A tall gate, whose shadow is sharp at its feet and soft at its top.
    let gate = [
        block([-1.0, 0.0, -0.13], [-0.74, 2.5, 0.13]),
        block([0.74, 0.0, -0.13], [1.0, 2.5, 0.13]),
        block([-1.25, 2.5, -0.17], [1.25, 2.76, 0.17]),
    ];
    for beam in gate {
        props = props.with(beam.transformed(&place(-2.35, 0.0, -0.5, 0.95, 1.0)), TEAL);
    }
    // A ring, which shadows itself, and a ball, which meets the light at every angle.
    let upright = place(-1.5, 0.62, 2.4, -0.85, 0.62)
        * glm::rotation(FRAC_PI_2, &Vec3::x())
        * glm::scaling(&vec3(1.0, 0.5, 1.0));
    props
        .with(meshes::ring(48).transformed(&upright), BLUE)
        .with(meshes::sphere(48).transformed(&place(1.5, 0.52, 2.35, 0.0, 0.52)), GOLD)
}

fn disc(radius: f32) -> Mesh {
    const CORNERS: u32 = 12;
    let angles = (0..CORNERS).map(|corner| TAU * corner as f32 / CORNERS as f32);
    let rim: Vec<_> = angles.map(|angle| vec3(angle.sin(), 0.0, angle.cos()) * radius).collect();
    let fan: Vec<_> = (2..CORNERS).map(|corner| [0, corner - 1, corner]).collect();
    Mesh::new(&rim, &fan)
}
