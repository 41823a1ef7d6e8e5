//! WebGL lets neither depth nor stencil be read. But depth can be copied to a texture, which a
//! shader can read, and each bit of the stencil can decide whether a draw leaves a mark.

use glow::*;
use probe::capture::Area;

use super::tools::{Scratch, Tools, UNTOUCHED, from_the_bottom};
use crate::Size;

/// The depth and the stencil in an area of the framebuffer that `scratch` shares them with. One
/// that it lacks is empty. The state must be a new context's, and is not put back.
pub fn depth_and_stencil(
    gl: &Context,
    tools: &Tools,
    scratch: &Scratch,
    area: Area,
) -> Option<(Vec<f32>, Vec<u8>)> {
    let (format, has_stencil) = unsafe { format_of(gl, scratch) }?;
    let size = Size::new(area.width, area.height);
    let (copy, texture) = (Scratch::new(gl, size)?, unsafe { gl.create_texture() }.ok()?);
    let [x, y, width, height] = from_the_bottom(area, scratch.size);
    unsafe {
        let point = if has_stencil { DEPTH_STENCIL_ATTACHMENT } else { DEPTH_ATTACHMENT };
        gl.bind_texture(TEXTURE_2D, Some(texture));
        gl.tex_storage_2d(TEXTURE_2D, 1, format, width, height);
        gl.framebuffer_texture_2d(FRAMEBUFFER, point, TEXTURE_2D, Some(texture), 0);
        gl.bind_framebuffer(READ_FRAMEBUFFER, Some(scratch.framebuffer));
        let (right, top) = (x + width, y + height);
        gl.blit_framebuffer(x, y, right, top, 0, 0, width, height, DEPTH_BUFFER_BIT, NEAREST);
        gl.framebuffer_texture_2d(FRAMEBUFFER, point, TEXTURE_2D, None, 0);
    }
    let whole = Area { left: 0, top: 0, ..area };
    let depth = copy.painted(gl, whole, || tools.cover(gl, (TEXTURE_2D, texture), 1, size));
    let cover = || tools.cover(gl, (TEXTURE_2D, texture), 1, scratch.size);
    let stencil = if has_stencil { stencil(gl, scratch, area, cover) } else { Vec::new() };
    copy.delete(gl);
    unsafe { gl.delete_texture(texture) };
    Some((depth.into_iter().map(|[depth, ..]| depth).collect(), stencil))
}

/// A copy has to be of the same format as the original.
unsafe fn format_of(gl: &Context, scratch: &Scratch) -> Option<(u32, bool)> {
    let ask = |point, name| unsafe {
        gl.get_framebuffer_attachment_parameter_i32(FRAMEBUFFER, point, name)
    };
    unsafe { gl.bind_framebuffer(FRAMEBUFFER, Some(scratch.framebuffer)) };
    let has = |point| ask(point, FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != NONE as i32;
    let bits =
        has(DEPTH_ATTACHMENT).then(|| ask(DEPTH_ATTACHMENT, FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE))?;
    let has_stencil = has(STENCIL_ATTACHMENT);
    let format = match (bits, has_stencil) {
        (16, _) => DEPTH_COMPONENT16,
        (24, false) => DEPTH_COMPONENT24,
        (24, true) => DEPTH24_STENCIL8,
        (_, false) => DEPTH_COMPONENT32F,
        (_, true) => DEPTH32F_STENCIL8,
    };
    Some((format, has_stencil))
}

/// Four bits at a time, each in a channel of its own.
fn stencil(gl: &Context, scratch: &Scratch, area: Area, cover: impl Fn()) -> Vec<u8> {
    let mut values = vec![0; area.len()];
    for bits in [[1, 2, 4, 8], [16, 32, 64, 128_u8]] {
        let marks = scratch.painted(gl, area, || unsafe {
            gl.enable(STENCIL_TEST);
            for bit in bits {
                let [red, green, blue, alpha] = bits.map(|it| it == bit);
                gl.color_mask(red, green, blue, alpha);
                gl.stencil_func(EQUAL, bit.into(), bit.into());
                cover();
            }
        });
        for (value, marks) in values.iter_mut().zip(marks) {
            let set = bits.into_iter().zip(marks).filter(|&(_, mark)| mark != UNTOUCHED);
            *value += set.map(|(bit, _)| bit).sum::<u8>();
        }
    }
    values
}
