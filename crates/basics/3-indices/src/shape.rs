//! Triangles in the GPU's memory.

use glkit::prelude::*;
use scene::Paper;

pub struct Shape {
    vertex_array: glow::VertexArray,
    count: i32,
}

impl Shape {
    pub fn new(gl: &Gl, paper: &Paper) -> Result<Self> {
        unsafe {
            // Bound first, so that it remembers what follows.
            let vertex_array = gl.create_vertex_array()?;
            gl.bind_vertex_array(Some(vertex_array));

            let vertex_buffer = gl.create_buffer()?;
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertex_buffer));
            let bytes = bytemuck::cast_slice(&paper.vertices);
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STATIC_DRAW);

            // A buffer is only bytes. These say where each attribute lies among them.
            let float = size_of::<f32>() as i32;
            gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 6 * float, 0);
            gl.vertex_attrib_pointer_f32(1, 3, glow::FLOAT, false, 6 * float, 3 * float);
            gl.enable_vertex_attrib_array(0);
            gl.enable_vertex_attrib_array(1);

            // This binding is itself a part of the vertex array.
            let element_buffer = gl.create_buffer()?;
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(element_buffer));
            let bytes = bytemuck::cast_slice(&paper.indices);
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW);

            Ok(Self { vertex_array, count: paper.indices.len() as i32 })
        }
    }

    /// Draws with whichever program is in use.
    pub fn draw(&self, gl: &Gl) {
        unsafe {
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.draw_elements(glow::TRIANGLES, self.count, glow::UNSIGNED_SHORT, 0);
        }
    }
}
