use std::collections::BTreeMap;
use std::ops::Range;

use glow::HasContext;
use nalgebra_glm::{Vec2, Vec3, Vec4};

use super::Gl;

/// What one vertex has of an attribute: one to four floats.
pub trait Attribute: bytemuck::Pod {}

impl Attribute for f32 {}
impl Attribute for [f32; 2] {}
impl Attribute for [f32; 3] {}
impl Attribute for [f32; 4] {}
impl Attribute for Vec2 {}
impl Attribute for Vec3 {}
impl Attribute for Vec4 {}

/// A vertex array with its buffers: one for each attribute, and perhaps one of indices.
pub struct Mesh {
    gl: Gl,
    id: glow::VertexArray,
    attributes: BTreeMap<u32, Buffer>,
    indices: Option<Buffer>,
}

#[derive(Clone, Copy)]
struct Buffer {
    id: glow::Buffer,
    length: usize,
}

impl Mesh {
    /// A mesh with no vertices yet.
    #[track_caller]
    pub fn new(gl: &Gl) -> Self {
        gl.note_wrapper("Mesh", "`create_vertex_array` and `create_buffer`");
        let id = unsafe { gl.create_vertex_array() }.expect("a live context");
        Self { gl: gl.clone(), id, attributes: BTreeMap::new(), indices: None }
    }

    /// Adds the values, one a vertex, for the vertex shader's `layout(location = …)`.
    #[track_caller]
    pub fn attribute<T: Attribute>(mut self, location: u32, values: &[T]) -> Self {
        self.set_attribute(location, values);
        self
    }

    /// Adds indices: the vertices to draw, in order.
    #[track_caller]
    pub fn indices(mut self, indices: &[u32]) -> Self {
        self.set_indices(indices);
        self
    }

    /// Replaces an attribute's values, for vertices that change from frame to frame.
    #[track_caller]
    pub fn set_attribute<T: Attribute>(&mut self, location: u32, values: &[T]) {
        self.set_floats(location, size_of::<T>() / size_of::<f32>(), bytemuck::cast_slice(values));
    }

    #[track_caller]
    fn set_floats(&mut self, location: u32, width: usize, floats: &[f32]) {
        let old = self.attributes.get(&location).copied();
        let id = self.fill(glow::ARRAY_BUFFER, old, bytemuck::cast_slice(floats));
        self.attributes.insert(location, Buffer { id, length: floats.len() / width });
        unsafe {
            self.gl.vertex_attrib_pointer_f32(location, width as i32, glow::FLOAT, false, 0, 0);
            self.gl.enable_vertex_attrib_array(location);
        }
    }

    /// Replaces the indices.
    #[track_caller]
    pub fn set_indices(&mut self, indices: &[u32]) {
        let id = self.fill(glow::ELEMENT_ARRAY_BUFFER, self.indices, bytemuck::cast_slice(indices));
        self.indices = Some(Buffer { id, length: indices.len() });
    }

    #[track_caller]
    fn fill(&self, target: u32, old: Option<Buffer>, bytes: &[u8]) -> glow::Buffer {
        let gl = &self.gl;
        unsafe {
            let (id, usage) = match old {
                Some(buffer) => (buffer.id, glow::DYNAMIC_DRAW),
                None => (gl.raw().create_buffer().expect("a live context"), glow::STATIC_DRAW),
            };
            gl.bind_vertex_array(Some(self.id));
            gl.bind_buffer(target, Some(id));
            gl.buffer_data_u8_slice(target, bytes, usage);
            id
        }
    }

    /// The vertex array's name in GL calls.
    pub fn id(&self) -> glow::VertexArray {
        self.id
    }

    /// Draws the whole mesh as `glow::TRIANGLES`, `glow::LINES` or the like.
    #[track_caller]
    pub fn draw(&self, mode: u32) {
        self.draw_range(mode, 0..self.length());
    }

    /// `glDrawElements` for some of the indices; or `glDrawArrays`, where there are none.
    #[track_caller]
    pub fn draw_range(&self, mode: u32, range: Range<usize>) {
        let gl = &self.gl;
        let (first, count) = (range.start as i32, range.len() as i32);
        unsafe {
            gl.bind_vertex_array(Some(self.id));
            match self.indices {
                Some(_) => gl.draw_elements(mode, count, glow::UNSIGNED_INT, first * 4),
                None => gl.draw_arrays(mode, first, count),
            }
        }
    }

    /// How many indices there are, or else how many vertices.
    fn length(&self) -> usize {
        self.indices.or(self.attributes.values().next().copied()).map_or(0, |buffer| buffer.length)
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        let gl = self.gl.raw();
        unsafe {
            gl.delete_vertex_array(self.id);
            self.attributes.values().chain(&self.indices).for_each(|it| gl.delete_buffer(it.id));
        }
    }
}
