use glkit::prelude::*;

/// A window onto a depth texture, in the picture's top right corner.
pub struct Inset {
    program: Program,
    square: Mesh,
}

impl Inset {
    /// Its side and its margin, as shares of the picture's shorter side.
    const SIDE: f32 = 0.34;
    const MARGIN: f32 = 0.025;

    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            program: Program::new(
                gl,
                shader!("map/scene", "inset.vert"),
                shader!("map/scene", "inset.frag"),
            )?,
            square: Mesh::new(gl).attribute(0, &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),
        })
    }

    /// Shows the texture on unit 0, from black for near to white for far.
    #[track_caller]
    pub fn draw(&self, frame: &Frame) {
        let shorter_side = frame.extent().map(|side| 2.0 / side) * frame.extent().min();
        self.program.set("corner", Vec2::repeat(1.0) - shorter_side * (Self::SIDE + Self::MARGIN));
        self.program.set("size", shorter_side * Self::SIDE);
        self.square.draw(glow::TRIANGLE_STRIP);
    }
}
