//! Clearing and drawing.

use std::ops::Deref;

use glow::HasContext;

use crate::Gl;
use crate::gl::checks;

/// The arguments of any draw call.
#[derive(Clone, Copy)]
pub struct DrawCall {
    pub mode: u32,
    /// The first vertex; or with indices, where they begin, in bytes.
    pub start: i32,
    pub count: i32,
    pub index_type: Option<u32>,
    pub instances: i32,
}

impl Gl {
    /// `glBindFramebuffer`. `None` is the screen, as usual, even where there is no window.
    #[track_caller]
    pub unsafe fn bind_framebuffer(&self, target: u32, framebuffer: Option<glow::Framebuffer>) {
        unsafe { self.deref().bind_framebuffer(target, framebuffer.or(self.0.screen.get())) }
    }

    #[track_caller]
    pub unsafe fn clear(&self, mask: u32) {
        unsafe { self.deref().clear(mask) };
        self.capture_clear(mask);
    }

    #[track_caller]
    pub unsafe fn draw_arrays(&self, mode: u32, first: i32, count: i32) {
        unsafe { self.draw_arrays_instanced(mode, first, count, 1) }
    }

    #[track_caller]
    pub unsafe fn draw_arrays_instanced(&self, mode: u32, first: i32, count: i32, instances: i32) {
        self.draw(DrawCall { mode, start: first, count, index_type: None, instances });
    }

    #[track_caller]
    pub unsafe fn draw_elements(&self, mode: u32, count: i32, element_type: u32, offset: i32) {
        unsafe { self.draw_elements_instanced(mode, count, element_type, offset, 1) }
    }

    #[track_caller]
    pub unsafe fn draw_elements_instanced(
        &self,
        mode: u32,
        count: i32,
        element_type: u32,
        offset: i32,
        instances: i32,
    ) {
        let index_type = Some(element_type);
        self.draw(DrawCall { mode, start: offset, count, index_type, instances });
    }

    #[track_caller]
    fn draw(&self, call: DrawCall) {
        let gl = self.deref();
        if let Err(fault) = checks::before_draw(self, call) {
            self.report(fault);
        } else if self.is_capturing() {
            self.capture_draw(call);
        } else {
            call.issue(gl);
        }
    }
}

impl DrawCall {
    pub fn issue(self, gl: &glow::Context) {
        let Self { mode, start, count, index_type, instances } = self;
        unsafe {
            match (index_type, instances) {
                (None, 1) => gl.draw_arrays(mode, start, count),
                (None, _) => gl.draw_arrays_instanced(mode, start, count, instances),
                (Some(kind), 1) => gl.draw_elements(mode, count, kind, start),
                (Some(kind), _) => gl.draw_elements_instanced(mode, count, kind, start, instances),
            }
        }
    }

    /// How many bytes an index has, if there are indices of a type that GL takes.
    pub fn index_bytes(self) -> Option<usize> {
        match self.index_type? {
            glow::UNSIGNED_BYTE => Some(1),
            glow::UNSIGNED_SHORT => Some(2),
            glow::UNSIGNED_INT => Some(4),
            _ => None,
        }
    }

    /// Whether the arguments are ones that GL takes. It will complain of any others itself.
    pub fn is_valid(self) -> bool {
        self.mode <= glow::TRIANGLE_FAN
            && self.start.min(self.count).min(self.instances) >= 0
            && self.index_type.is_some() == self.index_bytes().is_some()
    }

    /// The vertices that it draws, in order.
    pub fn vertices(self, gl: &glow::Context) -> Vec<u32> {
        let Some(width) = self.index_bytes() else {
            return (self.start as u32..).take(self.count as usize).collect();
        };
        let mut words = vec![0_u32; (self.count as usize * width).div_ceil(4)];
        let bytes = &mut bytemuck::cast_slice_mut(&mut words)[..self.count as usize * width];
        if !bytes.is_empty() {
            unsafe { gl.get_buffer_sub_data(glow::ELEMENT_ARRAY_BUFFER, self.start, bytes) };
        }
        match width {
            1 => bytes.iter().map(|&index| index.into()).collect(),
            2 => bytemuck::cast_slice(bytes).iter().map(|&index: &u16| index.into()).collect(),
            _ => words,
        }
    }
}
