//! Smooth lines and dots, drawn over the picture. All is in pixels from the bottom left.

use glkit::prelude::*;

/// How a line or a dot looks.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: Vec3,
    pub opacity: f32,
    pub width: f32,
    /// How far it glows beyond its edge.
    pub halo: f32,
    /// The length of a dash and its gap, or 0 for none.
    pub dash: f32,
}

impl Stroke {
    pub fn solid(colour: Vec3, width: f32) -> Self {
        Self { colour, opacity: 1.0, width, halo: 0.0, dash: 0.0 }
    }

    pub fn dashed(self) -> Self {
        Self { dash: 5.0 * self.width, ..self }
    }

    pub fn scaled(self, by: f32) -> Self {
        Self { width: self.width * by, halo: self.halo * by, dash: self.dash * by, ..self }
    }
}

pub struct Pen(Overlay);

impl Pen {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self(Overlay::new(gl, shader!("ratio/scene", "stroke.frag"))?))
    }

    pub fn line(&self, frame: &Frame, [start, end]: [Vec2; 2], stroke: Stroke) {
        let direction = (end - start).try_normalize(0.0).unwrap_or(Vec2::x());
        let along = direction * (stroke.width / 2.0 + stroke.halo + 1.0);
        let across = vec2(-along.y, along.x);
        let (back, front) = (start - along, end + along);
        let corners = [back - across, front - across, front + across, back + across];
        self.ink(frame, corners, [start, end], stroke);
    }

    pub fn dot(&self, frame: &Frame, centre: Vec2, stroke: Stroke) {
        self.line(frame, [centre; 2], stroke);
    }

    /// Tints a triangle, as the part of a very large dot that lies within it.
    pub fn tint(&self, frame: &Frame, [a, b, c]: [Vec2; 3], colour: Vec3, opacity: f32) {
        self.ink(frame, [a, b, c, c], [a; 2], Stroke { opacity, ..Stroke::solid(colour, 1e9) });
    }

    fn ink(&self, frame: &Frame, corners: [Vec2; 4], [start, end]: [Vec2; 2], stroke: Stroke) {
        self.0.draw(frame, corners, |program| {
            program.set("start", start);
            program.set("end", end);
            program.set("radius", stroke.width / 2.0);
            program.set("halo", stroke.halo);
            program.set("dash", stroke.dash);
            program.set("ink", stroke.colour.push(stroke.opacity));
        });
    }
}

/// Blends quads over whatever has been drawn.
pub struct Overlay {
    gl: Gl,
    program: Program,
    no_buffers: Mesh,
}

impl Overlay {
    pub fn new(gl: &Gl, fragment_shader: Source) -> Result<Self> {
        let program = Program::new(gl, shader!("ratio/scene", "quad.vert"), fragment_shader)?;
        Ok(Self { gl: gl.clone(), program, no_buffers: Mesh::new(gl) })
    }

    /// A quad that has gone off to infinity is left out.
    pub fn draw(&self, frame: &Frame, corners: [Vec2; 4], set_uniforms: impl FnOnce(&Program)) {
        if !corners.iter().flatten().all(|number| number.is_finite()) {
            return;
        }
        set_uniforms(&self.program);
        self.program.set("corners", &corners[..]);
        self.program.set("picture_size", frame.extent());
        let gl = &self.gl;
        unsafe {
            // The depth test is the lesson's, so it is put back as it was.
            let tests_depth = gl.is_enabled(glow::DEPTH_TEST);
            gl.disable(glow::DEPTH_TEST);
            gl.enable(glow::BLEND);
            gl.blend_func_separate(
                glow::SRC_ALPHA,
                glow::ONE_MINUS_SRC_ALPHA,
                glow::ZERO,
                glow::ONE,
            );
            self.no_buffers.draw_range(glow::TRIANGLE_FAN, 0..4);
            gl.disable(glow::BLEND);
            if tests_depth {
                gl.enable(glow::DEPTH_TEST);
            }
        }
    }
}
