//! What a frame draws into, and the textures that it reads.

use std::collections::{BTreeMap, HashMap};

use glow::*;
use probe::capture::{self, Area, Buffers, Target};

use super::tools::{Scratch, Tools, read, whole};
use super::{sampling, thumbnail, unreadable};
use crate::gl::active;
use crate::gl::ledger::Attachment;
use crate::{Gl, Size};

/// A framebuffer, with what is attached to it just now.
pub struct Surface {
    pub target: Target,
    framebuffer: Option<Framebuffer>,
    attachments: BTreeMap<u32, Attachment>,
    /// Shares its depth and stencil buffers. There is none if that cannot be done.
    pub scratch: Option<Scratch>,
}

pub struct Targets {
    gl: Gl,
    /// By their targets' numbers.
    surfaces: Vec<Surface>,
    pub textures: Vec<capture::Texture>,
    /// Which of those each texture looks like, until it is next drawn into.
    seen: HashMap<Texture, usize>,
}

impl Targets {
    pub fn new(gl: &Gl) -> Self {
        let mut targets = Self {
            gl: gl.clone(),
            surfaces: Vec::new(),
            textures: Vec::new(),
            seen: HashMap::new(),
        };
        targets.draw_into(gl.0.screen.get());
        targets
    }

    /// Notes that a framebuffer is being drawn into.
    pub fn draw_into(&mut self, framebuffer: Option<Framebuffer>) -> Target {
        let attachments = self.gl.ledger().attachments(framebuffer);
        for texture in attachments.values().filter_map(|attachment| attachment.texture()) {
            self.seen.remove(&texture);
        }
        let is_it = |it: &&Surface| it.framebuffer == framebuffer && it.attachments == attachments;
        if let Some(known) = self.surfaces.iter().find(is_it) {
            return known.target;
        }
        let size = attachments.values().next().and_then(|&it| self.gl.ledger().size_of(it));
        let target = Target { number: self.surfaces.len(), size };
        let scratch =
            size.and_then(|size| self.gl.aside(|| self.scratch_beside(size, &attachments)));
        self.surfaces.push(Surface { target, framebuffer, attachments, scratch });
        target
    }

    fn scratch_beside(
        &self,
        size: Size,
        attachments: &BTreeMap<u32, Attachment>,
    ) -> Option<Scratch> {
        let gl = self.gl.raw();
        let scratch = Scratch::new(gl, size)?;
        for (&point, attachment) in attachments.iter().filter(|(point, _)| !is_colour(**point)) {
            unsafe { attachment.attach(gl, FRAMEBUFFER, point) };
        }
        if unsafe { gl.check_framebuffer_status(FRAMEBUFFER) } != FRAMEBUFFER_COMPLETE {
            scratch.delete(gl);
            return None;
        }
        Some(scratch)
    }

    pub fn surface(&self, target: Target) -> &Surface {
        &self.surfaces[target.number]
    }

    /// What a sampler reads, with a thumbnail of at most `side` texels each way.
    pub fn sample(
        &mut self,
        tools: &Tools,
        sampler: active::Sampler,
        side: u32,
    ) -> capture::Sampler {
        let storage = sampler.texture.and_then(|it| self.gl.ledger().textures.get(&it).copied());
        let texture = sampler.texture.map(|texture| match self.seen.get(&texture) {
            Some(&index) if side == 0 || !self.textures[index].thumbnail.is_empty() => index,
            _ => {
                let has_it =
                    |it: &&Surface| it.attachments.values().any(|it| it.texture() == Some(texture));
                let (thumbnail, thumbnail_width) =
                    thumbnail::of(&self.gl, tools, &sampler, storage, side).unwrap_or_default();
                self.textures.push(capture::Texture {
                    size: storage.map(|storage| storage.size),
                    drawn_as: self.surfaces.iter().rfind(has_it).map(|it| it.target.number),
                    is_depth: storage.is_some_and(|storage| storage.is_depth),
                    thumbnail,
                    thumbnail_width,
                });
                self.seen.insert(texture, self.textures.len() - 1);
                self.textures.len() - 1
            }
        });
        let parameters = sampling::describe(&sampler, storage);
        capture::Sampler { name: sampler.name, unit: sampler.unit, texture, parameters }
    }

    pub fn whole_buffers(&self, tools: &Tools, target: Target) -> Option<(Size, Buffers)> {
        target.size.and_then(|size| Some((size, self.buffers(tools, target, whole(size))?)))
    }

    /// What an area of a target holds.
    pub fn buffers(&self, tools: &Tools, target: Target, area: Area) -> Option<Buffers> {
        let (gl, surface, size) = (self.gl.raw(), self.surface(target), target.size?);
        let has = |point| {
            let is_there = |point| surface.attachments.contains_key(point);
            is_there(&point) || is_there(&DEPTH_STENCIL_ATTACHMENT)
        };
        (area.within(whole(size)) == area).then(|| {
            self.gl.aside(|| {
                unsafe { gl.bind_framebuffer(READ_FRAMEBUFFER, surface.framebuffer) };
                let mut buffers = Buffers::default();
                if surface.attachments.contains_key(&COLOR_ATTACHMENT0) {
                    buffers.colour = colours(gl, area, size);
                }
                if gl.version().is_embedded {
                    let both = |it| unreadable::depth_and_stencil(gl, tools, it, area);
                    (buffers.depth, buffers.stencil) =
                        surface.scratch.as_ref().and_then(both).unwrap_or_default();
                    return buffers;
                }
                if has(DEPTH_ATTACHMENT) {
                    buffers.depth = read(gl, area, size, DEPTH_COMPONENT, FLOAT);
                }
                if has(STENCIL_ATTACHMENT) {
                    buffers.stencil = read(gl, area, size, STENCIL_INDEX, UNSIGNED_BYTE);
                }
                buffers
            })
        })
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        self.surfaces.iter().flat_map(|it| &it.scratch).for_each(|it| it.delete(self.gl.raw()));
    }
}

impl Surface {
    /// The face or the layer that it draws into.
    pub fn part(&self) -> Option<String> {
        self.attachments.values().find_map(|attachment| attachment.part())
    }

    pub fn has_colour(&self) -> bool {
        self.attachments.keys().any(|&point| is_colour(point))
    }
}

/// An area of the framebuffer that is bound for reading, which its lesson may never have meant to read.
fn colours(gl: &Context, area: Area, size: Size) -> Vec<[u8; 4]> {
    unsafe {
        let (chosen, ask) =
            (gl.get_parameter_i32(READ_BUFFER), FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
        let kind =
            gl.get_framebuffer_attachment_parameter_i32(READ_FRAMEBUFFER, COLOR_ATTACHMENT0, ask);
        gl.read_buffer(COLOR_ATTACHMENT0);
        // WebGL gives floats only as floats.
        let colours = match kind as u32 {
            FLOAT => read(gl, area, size, RGBA, FLOAT)
                .into_iter()
                .map(|it: [f32; 4]| it.map(super::level))
                .collect(),
            _ => read(gl, area, size, RGBA, UNSIGNED_BYTE),
        };
        gl.read_buffer(chosen as u32);
        colours
    }
}

fn is_colour(point: u32) -> bool {
    ![DEPTH_ATTACHMENT, STENCIL_ATTACHMENT, DEPTH_STENCIL_ATTACHMENT].contains(&point)
}
