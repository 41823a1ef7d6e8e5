//! Buffers and textures, and what is pointed at them.

use std::ops::Deref;

use glow::{HasContext, PixelUnpackData};

use crate::gl::ledger::{Attachment, Line, Mipmaps, Pointer, Storage};
use crate::gl::{checks, names};
use crate::{Gl, Size};

impl Gl {
    #[track_caller]
    pub unsafe fn buffer_data_u8_slice(&self, target: u32, data: &[u8], usage: u32) {
        unsafe { self.deref().buffer_data_u8_slice(target, data, usage) };
        self.0.has_filled_a_buffer.set(true);
    }

    #[track_caller]
    pub unsafe fn buffer_sub_data_u8_slice(&self, target: u32, offset: i32, data: &[u8]) {
        unsafe { self.deref().buffer_sub_data_u8_slice(target, offset, data) };
        self.0.has_filled_a_buffer.set(true);
    }

    #[track_caller]
    pub unsafe fn vertex_attrib_pointer_f32(
        &self,
        index: u32,
        size: i32,
        kind: u32,
        normalized: bool,
        stride: i32,
        offset: i32,
    ) {
        let gl = self.deref();
        let Some(array) = (unsafe { gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING) })
        else {
            return self.report_last(checks::NO_VERTEX_ARRAY);
        };
        let Some(buffer) = (unsafe { gl.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING) }) else {
            return self.report_last(
                "no buffer is bound to `ARRAY_BUFFER`, so there is none for the attribute to read",
            );
        };
        unsafe { gl.vertex_attrib_pointer_f32(index, size, kind, normalized, stride, offset) };

        let mut ledger = self.ledger();
        let pointers = ledger.pointers.entry(array).or_default();
        pointers.remove(&index);
        if let (Some(unit), 1..=4, 0.., 0..) = (names::bytes_of(kind), size, stride, offset) {
            let (length, offset) = (unit * size as usize, offset as usize);
            let stride = if stride == 0 { length } else { stride as usize };
            let line = Line::here();
            pointers.insert(index, Pointer { line, buffer, unit, length, stride, offset });
        }
    }

    #[track_caller]
    pub unsafe fn tex_image_2d(
        &self,
        target: u32,
        level: i32,
        stored: i32,
        width: i32,
        height: i32,
        border: i32,
        format: u32,
        kind: u32,
        texels: PixelUnpackData,
    ) {
        let (gl, size) = (self.deref(), Size::new(width.max(0) as u32, height.max(0) as u32));
        if let PixelUnpackData::Slice(Some(bytes)) = texels
            && let Err(fault) = checks::before_upload(gl, size, format, kind, bytes.len())
        {
            return self.report_last(fault);
        }
        unsafe {
            gl.tex_image_2d(target, level, stored, width, height, border, format, kind, texels)
        };
        let layers = if names::is_face(target) { 6 } else { 1 };
        match level {
            0 => self.note_storage(target, size, layers, stored as u32, format),
            _ => self.note_mipmaps(target),
        }
    }

    #[track_caller]
    pub unsafe fn tex_image_3d(
        &self,
        target: u32,
        level: i32,
        stored: i32,
        width: i32,
        height: i32,
        depth: i32,
        border: i32,
        format: u32,
        kind: u32,
        texels: PixelUnpackData,
    ) {
        let gl = self.deref();
        unsafe {
            gl.tex_image_3d(
                target, level, stored, width, height, depth, border, format, kind, texels,
            )
        };
        let size = Size::new(width as u32, height as u32);
        match level {
            0 => self.note_storage(target, size, depth as u32, stored as u32, format),
            _ => self.note_mipmaps(target),
        }
    }

    #[track_caller]
    pub unsafe fn generate_mipmap(&self, target: u32) {
        unsafe { self.deref().generate_mipmap(target) };
        self.note_mipmaps(target);
    }

    #[track_caller]
    fn note_storage(&self, target: u32, size: Size, layers: u32, format: u32, given: u32) {
        let Some(texture) = self.texture_bound_to(target) else {
            return self.report_last("no texture is bound to take this image. Call `bind_texture`");
        };
        let is_depth = [glow::DEPTH_COMPONENT, glow::DEPTH_STENCIL].contains(&given);
        let mut ledger = self.ledger();
        let mipmaps = ledger.textures.get(&texture).map_or(Mipmaps::None, |old| old.mipmaps);
        let storage = Storage { line: Line::here(), size, layers, format, is_depth, mipmaps };
        ledger.textures.insert(texture, storage);
    }

    fn note_mipmaps(&self, target: u32) {
        if let Some(texture) = self.texture_bound_to(target) {
            self.ledger().textures.entry(texture).and_modify(|it| it.mipmaps = Mipmaps::Fresh);
        }
    }

    fn texture_bound_to(&self, target: u32) -> Option<glow::Texture> {
        unsafe { self.raw().get_parameter_texture(names::binding_of(target)) }
    }

    #[track_caller]
    pub unsafe fn renderbuffer_storage(&self, target: u32, format: u32, width: i32, height: i32) {
        let gl = self.deref();
        unsafe { gl.renderbuffer_storage(target, format, width, height) };
        let buffer = unsafe { gl.get_parameter_renderbuffer(glow::RENDERBUFFER_BINDING) };
        let size = Size::new(width as u32, height as u32);
        self.ledger().renderbuffers.extend(buffer.map(|buffer| (buffer, size)));
    }

    #[track_caller]
    pub unsafe fn framebuffer_texture_2d(
        &self,
        binding: u32,
        point: u32,
        target: u32,
        texture: Option<glow::Texture>,
        level: i32,
    ) {
        if self.attaches(
            binding,
            point,
            texture.map(|texture| Attachment::Texture { texture, target, level }),
        ) {
            unsafe { self.deref().framebuffer_texture_2d(binding, point, target, texture, level) };
        }
    }

    #[track_caller]
    pub unsafe fn framebuffer_texture_layer(
        &self,
        binding: u32,
        point: u32,
        texture: Option<glow::Texture>,
        level: i32,
        layer: i32,
    ) {
        if self.attaches(
            binding,
            point,
            texture.map(|texture| Attachment::Layer { texture, level, layer }),
        ) {
            unsafe {
                self.deref().framebuffer_texture_layer(binding, point, texture, level, layer)
            };
        }
    }

    #[track_caller]
    pub unsafe fn framebuffer_renderbuffer(
        &self,
        binding: u32,
        point: u32,
        target: u32,
        buffer: Option<glow::Renderbuffer>,
    ) {
        if self.attaches(binding, point, buffer.map(Attachment::Renderbuffer)) {
            unsafe { self.deref().framebuffer_renderbuffer(binding, point, target, buffer) };
        }
    }

    /// Notes an attachment, and says whether it may be made. The screen's are ours, as they would
    /// be the window's in any other program.
    #[track_caller]
    fn attaches(&self, binding: u32, point: u32, attachment: Option<Attachment>) -> bool {
        let question = match binding {
            glow::READ_FRAMEBUFFER => glow::READ_FRAMEBUFFER_BINDING,
            _ => glow::DRAW_FRAMEBUFFER_BINDING,
        };
        let bound = unsafe { self.get_parameter_framebuffer(question) };
        let Some(framebuffer) = bound.filter(|_| bound != self.0.screen.get()) else {
            self.report_last(
                "the screen is bound, and nothing can be attached to it. Call `bind_framebuffer` \
                 with your own first",
            );
            return false;
        };
        let mut ledger = self.ledger();
        let attachments = ledger.framebuffers.entry(framebuffer).or_default();
        attachments.remove(&point);
        attachments.extend(attachment.map(|attachment| (point, attachment)));
        true
    }
}
