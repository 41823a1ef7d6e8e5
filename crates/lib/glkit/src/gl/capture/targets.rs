//! What a frame draws into, and the textures that it reads.

use std::collections::{BTreeMap, HashMap};

use glow::*;
use probe::capture::{self, Area, Buffers, Target};

use super::tools::{Scratch, Tools, read};
use crate::gl::ledger::Attachment;
use crate::gl::{active, names};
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
        let active::Sampler { name, unit, target, texture, parameters, .. } = sampler;
        let texture = texture.map(|texture| match self.seen.get(&texture) {
            Some(&index) if side == 0 || !self.textures[index].thumbnail.is_empty() => index,
            _ => {
                self.textures.push(self.look_at(
                    tools,
                    texture,
                    if target == TEXTURE_2D { side } else { 0 },
                ));
                self.seen.insert(texture, self.textures.len() - 1);
                self.textures.len() - 1
            }
        });
        let words = |(name, value)| (names::sampling(name).into(), names::sampling(value).into());
        capture::Sampler {
            name,
            unit,
            texture,
            parameters: parameters.into_iter().map(words).collect(),
        }
    }

    fn look_at(&self, tools: &Tools, texture: Texture, side: u32) -> capture::Texture {
        let storage = self.gl.ledger().textures.get(&texture).copied();
        let size = storage.map(|storage| storage.size);
        let small = size.map_or(Size::new(side, side), |size| {
            let shrink = |pixels: u32| {
                (pixels * side).div_ceil(size.width.max(size.height).max(side).max(1))
            };
            Size::new(shrink(size.width), shrink(size.height))
        });
        let has_it =
            |it: &&Surface| it.attachments.values().any(|it| it.texture() == Some(texture));
        let thumbnail =
            (small.area() > 0).then(|| self.gl.aside(|| self.thumbnail(tools, texture, small)));
        capture::Texture {
            size,
            drawn_as: self.surfaces.iter().rfind(has_it).map(|surface| surface.target.number),
            is_depth: storage.is_some_and(|storage| storage.is_depth),
            thumbnail: thumbnail.flatten().unwrap_or_default(),
            thumbnail_width: small.width as usize,
        }
    }

    fn thumbnail(&self, tools: &Tools, texture: Texture, size: Size) -> Option<Vec<[u8; 4]>> {
        let (gl, (width, height)) = (self.gl.raw(), size.signed());
        let scratch = Scratch::new(gl, size)?;
        let texels = scratch.painted(gl, whole(size), || unsafe {
            tools.copy.bind(gl, 0.0);
            gl.bind_texture(TEXTURE_2D, Some(texture));
            gl.bind_sampler(0, Some(tools.nearest));
            gl.bind_vertex_array(Some(tools.empty));
            gl.viewport(0, 0, width, height);
            gl.draw_arrays(TRIANGLES, 0, 3);
        });
        scratch.delete(gl);
        Some(texels.into_iter().map(|texel| texel.map(super::level)).collect())
    }

    pub fn whole_buffers(&self, target: Target) -> Option<(Size, Buffers)> {
        target.size.and_then(|size| Some((size, self.buffers(target, whole(size))?)))
    }

    /// What an area of a target holds. WebGL lets neither depth nor stencil be read.
    pub fn buffers(&self, target: Target, area: Area) -> Option<Buffers> {
        let (gl, surface, size) = (self.gl.raw(), self.surface(target), target.size?);
        let has = |point| {
            let is_there = |point| surface.attachments.contains_key(point);
            !gl.version().is_embedded && (is_there(&point) || is_there(&DEPTH_STENCIL_ATTACHMENT))
        };
        (area.within(whole(size)) == area).then(|| {
            self.gl.aside(|| {
                unsafe { gl.bind_framebuffer(READ_FRAMEBUFFER, surface.framebuffer) };
                let mut buffers = Buffers::default();
                if surface.has_colour() {
                    buffers.colour = read(gl, area, size, RGBA, UNSIGNED_BYTE);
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
    pub fn has_colour(&self) -> bool {
        self.attachments.keys().any(|&point| is_colour(point))
    }
}

fn is_colour(point: u32) -> bool {
    ![DEPTH_ATTACHMENT, STENCIL_ATTACHMENT, DEPTH_STENCIL_ATTACHMENT].contains(&point)
}

fn whole(Size { width, height }: Size) -> Area {
    Area { left: 0, top: 0, width, height }
}
