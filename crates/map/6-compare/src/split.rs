//! Two pictures behind a divider that the mouse can drag.

use glkit::prelude::*;

use crate::picture::{Picture, TOLERANCE};

/// The radius of the divider's handle, as a share of the picture's height.
const HANDLE: f32 = 0.028;

pub struct Split {
    program: Program,
    square: Mesh,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
struct Drag {
    from: Vec2,
    to: Vec2,
    holds_divider: bool,
}

/// The corners that `rectangle.vert` stretches, as a triangle strip.
pub fn square(gl: &Gl) -> Mesh {
    Mesh::new(gl).attribute(0, &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
}

impl Split {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("map/6-compare", "rectangle.vert");
        let program = Program::new(gl, vertex_shader, shader!("map/6-compare", "split.frag"))?;
        Ok(Self { program, square: square(gl), drag: None })
    }

    /// A drag that begins on the divider moves it. Any other is left to the camera.
    pub fn drag(&mut self, frame: &Frame, from: Vec2, divider: &mut f32) {
        let [width, height] = frame.extent().into();
        let holds_divider = match self.drag {
            Some(drag) if drag.from == from => drag.holds_divider,
            _ => (from.x - divider.clamp(0.0, 1.0) * width).abs() <= HANDLE * height,
        };
        self.drag = Some(Drag { from, to: frame.pointer, holds_divider });
        if holds_divider {
            *divider = (frame.pointer.x / width).clamp(0.0, 1.0);
            frame.keep_camera();
        }
    }

    /// `pictures` are the left one, the right one and the truth.
    pub fn draw(
        &mut self,
        gl: &Gl,
        frame: &Frame,
        pictures: [&Picture; 3],
        divider: f32,
        errors: bool,
    ) {
        // A mouse that has moved without dragging has let go.
        self.drag.take_if(|drag| drag.to != frame.pointer);

        for ((unit, sampler), picture) in (0..).zip(["left", "right", "truth"]).zip(pictures) {
            unsafe {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, Some(picture.colour.id()));
            }
            self.program.set(sampler, unit);
        }
        let size = frame.extent();
        self.program.set("screen", size);
        self.program.set("corner", Vec2::zeros());
        self.program.set("size", size);
        // With one picture on both sides there is nothing to divide, so it stands out of sight.
        let is_split = !std::ptr::eq(pictures[0], pictures[1]);
        self.program.set("divider", if is_split { divider.clamp(0.0, 1.0) } else { 2.0 });
        self.program.set("handle", HANDLE * size.y);
        self.program.set("errors", errors);
        self.program.set("tolerance", (f32::from(TOLERANCE) + 0.5) / 255.0);
        self.square.draw(glow::TRIANGLE_STRIP);
    }
}
