//! The floor and the walls that never move.
//!
//! A million lines would take far longer to draw than the light takes to find. So they are drawn
//! once, into a texture, and again only when the window changes size.

use glkit::prelude::*;
use glow::{COLOR_BUFFER_BIT, FRAMEBUFFER, SRC_ALPHA, SRC_COLOR, TEXTURE_2D};
use scene::Room;

/// Up to this size of window, there are two texels to a pixel each way, which smooths the lines.
const LONGEST_SMOOTHED: u32 = 2048;

pub struct Floor {
    pub program: Program,
    quad: Mesh,
    parquet: Texture,
    pen: Program,
    lines: Mesh,
    walls: Texture,
    /// The window that `walls` was drawn for.
    window: Size,
}

impl Floor {
    pub fn new(gl: &Gl, room: &Room) -> Result<Self> {
        let vertex_shader = || shader!("sight/0-scene", "room.vert");
        Ok(Self {
            program: Program::new(gl, vertex_shader(), shader!("sight/6-exact", "floor.frag"))?,
            quad: Mesh::new(gl).attribute(0, &room.floor()),
            parquet: Texture::from_image(gl, &scene::parquet())?,
            pen: Program::new(gl, vertex_shader(), shader!("sight/0-scene", "paint.frag"))?,
            lines: Mesh::new(gl).attribute(0, &room.lines(room.inner_walls())),
            walls: Texture::new(gl, Format::R8, (1, 1))?,
            window: Size::new(0, 0),
        })
    }

    /// Makes sure that the texture of walls suits a window of this size.
    pub fn fit(&mut self, gl: &Gl, window: Size, projection: Mat4) -> Result<()> {
        let scale = if window.width.max(window.height) <= LONGEST_SMOOTHED { 2 } else { 1 };
        let size = Size::new(window.width * scale, window.height * scale);
        if window == self.window {
            return Ok(());
        }
        self.walls = Texture::new(gl, Format::R8, size)?;
        self.window = window;
        let framebuffer = Framebuffer::new(gl, Some(&self.walls), None)?;
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer.id()));
            gl.viewport(0, 0, size.signed().0, size.signed().1);
            gl.clear_color(0.0, 0.0, 0.0, 0.0);
            gl.clear(COLOR_BUFFER_BIT);
        }
        self.pen.set("projection", projection);
        self.pen.set("paint", [1.0; 3]);
        self.lines.draw(glow::LINES);
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, None);
            gl.viewport(0, 0, window.signed().0, window.signed().1);
        }
        Ok(())
    }

    /// Multiplies the floor by the light that is there, and adds the walls, which need no light.
    pub fn draw(&self, gl: &Gl, show_walls: bool) {
        unsafe {
            gl.blend_func_separate(SRC_ALPHA, SRC_COLOR, glow::ZERO, glow::ONE);
            gl.active_texture(glow::TEXTURE1);
            gl.bind_texture(TEXTURE_2D, Some(self.walls.id()));
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(TEXTURE_2D, Some(self.parquet.id()));
        }
        self.program.set("image", 0);
        self.program.set("walls", 1);
        self.program.set("window", vec2(self.window.width as f32, self.window.height as f32));
        self.program.set("paint", crate::WALL);
        self.program.set("show_walls", show_walls);
        self.quad.draw(glow::TRIANGLE_FAN);
    }
}
