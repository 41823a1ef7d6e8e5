//! A small picture of what a sampler reads.

use super::tools::{Scratch, Tools, UNTOUCHED, whole};
use crate::gl::active::Sampler;
use crate::gl::ledger::Storage;
use crate::{Gl, Size};

/// An array's later layers are left out.
const MOST_LAYERS: u32 = 8;

/// Its texels, and its width. Each layer or face has at most `side` of them each way.
pub fn of(
    gl: &Gl,
    tools: &Tools,
    sampler: &Sampler,
    storage: Option<Storage>,
    side: u32,
) -> Option<(Vec<[u8; 4]>, usize)> {
    let (Size { width, height }, layers) =
        storage.map_or((Size::new(side, side), 1), |it| (it.size, it.layers.min(MOST_LAYERS)));
    let shrink = |pixels: u32| (pixels * side).div_ceil(width.max(height).max(side).max(1));
    let size = Size::new(layers * shrink(width), shrink(height));
    let texture = (sampler.target, sampler.texture.filter(|_| size.area() > 0)?);
    let texels = gl.aside(|| {
        let gl = gl.raw();
        let scratch = Scratch::new(gl, size)?;
        let texels = scratch.painted(gl, whole(size), || tools.cover(gl, texture, layers, size));
        scratch.delete(gl);
        Some(texels).filter(|texels| texels[0][0] != UNTOUCHED)
    })?;
    Some((texels.into_iter().map(|texel| texel.map(super::level)).collect(), size.width as usize))
}
