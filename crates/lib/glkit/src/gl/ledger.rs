//! What the lesson has told GL about its objects, where GL cannot be asked on every platform.
//!
//! A call on a bare `glow::Context` goes unseen. So nothing is concluded from what is not here.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use glow::HasContext;

use super::glsl::Glsl;
use super::names;
use crate::Size;

/// A line of the lesson.
#[derive(Clone, Copy, PartialEq)]
pub struct Line(&'static Location<'static>);

#[derive(Default)]
pub struct Ledger {
    pub shaders: HashMap<glow::Shader, Rc<Glsl>>,
    pub programs: HashMap<glow::Program, Linked>,
    /// By the attribute's location.
    pub pointers: HashMap<glow::VertexArray, BTreeMap<u32, Pointer>>,
    pub textures: HashMap<glow::Texture, Storage>,
    pub renderbuffers: HashMap<glow::Renderbuffer, Size>,
    /// By the point of attachment.
    pub framebuffers: HashMap<glow::Framebuffer, BTreeMap<u32, Attachment>>,
}

#[derive(Default)]
pub struct Linked {
    pub attached: Vec<glow::Shader>,
    pub shaders: Vec<Rc<Glsl>>,
    /// Whether transform feedback gives its `gl_Position`; none, until anyone has said what it gives.
    pub tells_positions: Option<bool>,
    /// The uniforms that the lesson has looked up, each with the line that last set it.
    pub uniforms: HashMap<String, (glow::UniformLocation, Option<Line>)>,
}

/// One call of `vertex_attrib_pointer`. All lengths are in bytes.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub line: Line,
    pub buffer: glow::Buffer,
    /// Of one number, and of all that a vertex has.
    pub unit: usize,
    pub length: usize,
    pub stride: usize,
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub struct Storage {
    pub line: Line,
    pub size: Size,
    /// Or a cube map's faces.
    pub layers: u32,
    /// The internal format.
    pub format: u32,
    pub is_depth: bool,
    pub mipmaps: Mipmaps,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mipmaps {
    None,
    Fresh,
    /// The first level has been drawn into since they were made.
    Stale,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attachment {
    Texture { texture: glow::Texture, target: u32, level: i32 },
    Layer { texture: glow::Texture, level: i32, layer: i32 },
    Renderbuffer(glow::Renderbuffer),
}

/// An object that has just been created. GL gives a deleted object's name out again.
pub enum Created {
    Framebuffer(glow::Framebuffer),
    Program(glow::Program),
    Texture(glow::Texture),
    VertexArray(glow::VertexArray),
}

impl Line {
    #[track_caller]
    pub fn here() -> Self {
        Self(Location::caller())
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.0.file(), self.0.line())
    }
}

impl Ledger {
    pub fn forget(&mut self, object: Created) {
        match object {
            Created::Framebuffer(it) => _ = self.framebuffers.remove(&it),
            Created::Program(it) => _ = self.programs.remove(&it),
            Created::Texture(it) => _ = self.textures.remove(&it),
            Created::VertexArray(it) => _ = self.pointers.remove(&it),
        }
    }

    pub fn attachments(&self, framebuffer: Option<glow::Framebuffer>) -> BTreeMap<u32, Attachment> {
        framebuffer.and_then(|it| self.framebuffers.get(&it)).cloned().unwrap_or_default()
    }

    pub fn note_draw_into(&mut self, framebuffer: Option<glow::Framebuffer>) {
        for attachment in self.attachments(framebuffer).into_values() {
            let storage = attachment.texture().and_then(|it| self.textures.get_mut(&it));
            if let Some(storage) = storage.filter(|it| it.mipmaps != Mipmaps::None) {
                // Whoever draws into a later level is making the mipmaps by hand.
                let is_first = attachment.level() == 0;
                storage.mipmaps = if is_first { Mipmaps::Stale } else { Mipmaps::Fresh };
            }
        }
    }

    pub fn size_of(&self, attachment: Attachment) -> Option<Size> {
        match attachment {
            Attachment::Renderbuffer(buffer) => self.renderbuffers.get(&buffer).copied(),
            Attachment::Texture { texture, level, .. }
            | Attachment::Layer { texture, level, .. } => {
                let Size { width, height } = self.textures.get(&texture)?.size;
                let side = |pixels: u32| pixels.unbounded_shr(level as u32).max(1);
                Some(Size::new(side(width), side(height)))
            }
        }
    }
}

impl Linked {
    /// The uniforms that its shaders declare, whether or not the compiler has kept them.
    pub fn declared(&self) -> Vec<String> {
        self.shaders.iter().flat_map(|shader| shader.uniforms.clone()).collect()
    }

    pub fn shader(&self, is_vertex: bool) -> Option<&Rc<Glsl>> {
        self.shaders.iter().find(|shader| shader.is_vertex == is_vertex)
    }
}

impl Attachment {
    pub fn texture(self) -> Option<glow::Texture> {
        match self {
            Self::Texture { texture, .. } | Self::Layer { texture, .. } => Some(texture),
            Self::Renderbuffer(_) => None,
        }
    }

    pub fn level(self) -> i32 {
        match self {
            Self::Texture { level, .. } | Self::Layer { level, .. } => level,
            Self::Renderbuffer(_) => 0,
        }
    }

    /// Which part of its texture it is, if that has several.
    pub fn part(self) -> Option<String> {
        match self {
            Self::Texture { target, .. } if names::is_face(target) => {
                Some(format!("the face `{}`", names::face(target)))
            }
            Self::Layer { layer, .. } => Some(format!("layer {layer}")),
            _ => None,
        }
    }

    /// Attaches this to the framebuffer that is bound to `binding`.
    pub unsafe fn attach(self, gl: &glow::Context, binding: u32, point: u32) {
        unsafe {
            match self {
                Self::Texture { texture, target, level } => {
                    gl.framebuffer_texture_2d(binding, point, target, Some(texture), level)
                }
                Self::Layer { texture, level, layer } => {
                    gl.framebuffer_texture_layer(binding, point, Some(texture), level, layer)
                }
                Self::Renderbuffer(buffer) => {
                    gl.framebuffer_renderbuffer(binding, point, glow::RENDERBUFFER, Some(buffer))
                }
            }
        }
    }
}
