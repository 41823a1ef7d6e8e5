//! Calls that GL allows, or refuses without saying why, and that give a black or a garbled picture.
//!
//! What cannot be meant is reported. What is only very seldom meant is a doubt, which fails nothing.

use std::collections::BTreeMap;

use glow::HasContext;

use super::ledger::{Line, Mipmaps, Pointer};
use super::watched::DrawCall;
use super::{Gl, active, names};
use crate::Size;

pub const NO_VERTEX_ARRAY: &str = "no vertex array is bound, and a core context has none of its \
    own. Call `bind_vertex_array` first, even if the array is empty";

/// An error is why the draw must not go ahead.
#[track_caller]
pub fn before_draw(watched: &Gl, call: DrawCall) -> Result<(), String> {
    if !watched.is_checking() || !call.is_valid() {
        return Ok(());
    }
    let gl = watched.raw();
    let program = unsafe { gl.get_parameter_program(glow::CURRENT_PROGRAM) }.ok_or(
        "nothing is drawn, as no program is in use. Call `use_program` first, or a `Program`'s `bind`",
    )?;
    let array = unsafe { gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING) };
    let pointers = watched.ledger().pointers.get(&array.ok_or(NO_VERTEX_ARRAY)?).cloned();
    let pointers = pointers.unwrap_or_default();
    check_indices(gl, call)?;
    if call.index_type.is_none() && call.count > 0 {
        check_reach(gl, &pointers, call.start as usize + call.count as usize - 1, "vertex")?;
    }
    if !watched.is_thorough() {
        return Ok(());
    }

    check_framebuffer(watched)?;
    doubt_draw_buffer(watched);
    doubt_pointers(watched, program, &pointers);
    if call.index_type.is_some() {
        let indices = call.vertices(gl);
        if let Some(&last) = indices.iter().max() {
            check_reach(gl, &pointers, last as usize, "index")
                .map_err(|fault| fault + &index_type_advice(call, last))?;
        }
        doubt_index_type(watched, call, &indices);
    }
    let (uniforms, samplers) = active::uniforms(gl, program);
    let is_blank = |it: &&active::Uniform| it.rows == 4 && it.values.iter().all(|&it| it == 0.0);
    if let Some(active::Uniform { name, .. }) = uniforms.iter().find(is_blank) {
        watched.report(format!("the matrix `{name}` is all zeros. Set it before this draw call"));
    }
    for sampler in &samplers {
        check_sampler(watched, sampler)?;
    }
    watched.ledger().note_draw_into(draw_framebuffer(gl));
    Ok(())
}

/// GL would read past the end of `bytes` without a word.
pub fn before_upload(
    gl: &glow::Context,
    size: Size,
    format: u32,
    kind: u32,
    bytes: usize,
) -> Result<(), String> {
    let Some(texel) = names::channels_of(format).zip(names::bytes_of(kind)) else { return Ok(()) };
    let (row, rows) = (size.width as usize * texel.0 * texel.1, size.height as usize);
    let alignment = unsafe { gl.get_parameter_i32(glow::UNPACK_ALIGNMENT) } as usize;
    let pitch = row.next_multiple_of(alignment);
    match rows.checked_sub(1).map_or(0, |before| before * pitch + row) {
        needed if needed <= bytes => Ok(()),
        _ if row * rows == bytes => Err(format!(
            "the rows would come out skewed: each is {row} bytes long, and with an \
             `UNPACK_ALIGNMENT` of {alignment} GL begins one every {pitch}. Set it to 1 first, with `pixel_store_i32`"
        )),
        _ => Err(format!(
            "an image of {size} in this format and type takes {} bytes, and is given {bytes}",
            row * rows
        )),
    }
}

/// An error is why the framebuffer that is bound cannot be drawn into.
pub fn check_framebuffer(watched: &Gl) -> Result<(), String> {
    let gl = watched.raw();
    let is_past_the_first_level =
        || watched.ledger().attachments(draw_framebuffer(gl)).values().any(|it| it.level() > 0);
    let cause = match unsafe { gl.check_framebuffer_status(glow::DRAW_FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => return Ok(()),
        glow::FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT => "it has no texture to draw into",
        glow::FRAMEBUFFER_INCOMPLETE_ATTACHMENT if is_past_the_first_level() => {
            "a texture is attached at a mipmap level other than 0. Has that level any storage?"
        }
        glow::FRAMEBUFFER_INCOMPLETE_ATTACHMENT => {
            "a texture has no size yet, or is attached in the wrong place. Colour and depth each \
             need a format of their own"
        }
        glow::FRAMEBUFFER_INCOMPLETE_DRAW_BUFFER | glow::FRAMEBUFFER_INCOMPLETE_READ_BUFFER => {
            "it has no colour texture, so `draw_buffers` and `read_buffer` must be `NONE`"
        }
        _ => "this driver cannot draw into these textures together; give them one size",
    };
    Err(format!("the framebuffer is incomplete: {cause}"))
}

#[track_caller]
fn doubt_draw_buffer(watched: &Gl) {
    let attachments = watched.ledger().attachments(draw_framebuffer(watched.raw()));
    if attachments.contains_key(&glow::COLOR_ATTACHMENT0)
        && unsafe { watched.raw().get_parameter_i32(glow::DRAW_BUFFER0) } as u32 == glow::NONE
    {
        let doubt = "this framebuffer's `draw_buffers` is `NONE`, so no colour reaches its texture";
        watched.doubt(Line::here(), doubt.into());
    }
}

fn draw_framebuffer(gl: &glow::Context) -> Option<glow::Framebuffer> {
    unsafe { gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING) }
}

fn check_indices(gl: &glow::Context, call: DrawCall) -> Result<(), String> {
    let Some((kind, width)) = call.index_type.zip(call.index_bytes()) else { return Ok(()) };
    unsafe { gl.get_parameter_buffer(glow::ELEMENT_ARRAY_BUFFER_BINDING) }.ok_or(
        "the vertex array has no element buffer. Bind one to `ELEMENT_ARRAY_BUFFER` while the \
         vertex array is bound",
    )?;
    let bytes =
        unsafe { gl.get_buffer_parameter_i32(glow::ELEMENT_ARRAY_BUFFER, glow::BUFFER_SIZE) };
    let (first, held) = (call.start as usize / width, bytes as usize / width);
    match first + call.count as usize {
        _ if !(call.start as usize).is_multiple_of(width) => {
            Err(format!("the offset {} is in bytes, and an index has {width}", call.start))
        }
        end if end > held => Err(format!(
            "the range {first}..{end} runs past the element buffer's end: its {bytes} bytes hold \
             {held} indices of the type `{}`",
            names::number(kind)
        )),
        _ => Ok(()),
    }
}

fn check_reach(
    gl: &glow::Context,
    pointers: &BTreeMap<u32, Pointer>,
    last: usize,
    noun: &str,
) -> Result<(), String> {
    let is_per_vertex = |location| {
        attribute_parameter(gl, location, glow::VERTEX_ATTRIB_ARRAY_ENABLED) != 0.0
            && attribute_parameter(gl, location, glow::VERTEX_ATTRIB_ARRAY_DIVISOR) == 0.0
    };
    for (&location, pointer) in pointers.iter().filter(|(location, _)| is_per_vertex(**location)) {
        let Some(bytes) = buffer_size(gl, pointer.buffer) else { continue };
        let Pointer { length, stride, offset, .. } = *pointer;
        let held = bytes.checked_sub(offset + length).map_or(0, |spare| spare / stride + 1);
        if last >= held {
            return Err(format!(
                "{noun} {last} is past the buffer's end: attribute {location} has only {held} \
                 vertices, as its {bytes} bytes are read from byte {offset} with a stride of {stride}"
            ));
        }
    }
    Ok(())
}

fn attribute_parameter(gl: &glow::Context, location: u32, name: u32) -> f32 {
    let mut answer = [0.0];
    unsafe { gl.get_vertex_attrib_parameter_f32_slice(location, name, &mut answer) };
    answer[0]
}

/// None, if its name has been deleted since.
fn buffer_size(gl: &glow::Context, buffer: glow::Buffer) -> Option<usize> {
    unsafe {
        gl.is_buffer(buffer).then(|| {
            let bound = gl.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            let bytes = gl.get_buffer_parameter_i32(glow::ARRAY_BUFFER, glow::BUFFER_SIZE);
            gl.bind_buffer(glow::ARRAY_BUFFER, bound);
            bytes as usize
        })
    }
}

/// Two short indices that are read as one long one make a number of this size.
fn index_type_advice(call: DrawCall, last: u32) -> String {
    match call.index_type.filter(|_| last >= 1 << (4 * call.index_bytes().unwrap_or(4))) {
        Some(kind) if kind != glow::UNSIGNED_BYTE && last >= 256 => {
            format!(". The indices are read as `{}`: is that their type?", names::number(kind))
        }
        _ => String::new(),
    }
}

/// A long index that is read as two short ones has next to nothing in its second half.
#[track_caller]
fn doubt_index_type(watched: &Gl, call: DrawCall, indices: &[u32]) {
    let most = |first| indices.iter().skip(first).step_by(2).max().map_or(0, |&it| it);
    if let Some(kind @ (glow::UNSIGNED_BYTE | glow::UNSIGNED_SHORT)) = call.index_type
        && indices.len() >= 6
        && 16 * most(1) <= most(0)
    {
        let kind = names::number(kind);
        let doubt = format!(
            "read as `{kind}`, every second index is 0 or little more. Is that their type?"
        );
        watched.doubt(Line::here(), doubt);
    }
}

fn doubt_pointers(watched: &Gl, program: glow::Program, pointers: &BTreeMap<u32, Pointer>) {
    const IN_BYTES: &str = "Strides and offsets are in bytes, and a float has 4";
    let gl = watched.raw();
    for active::Attribute { name, location, .. } in active::attributes(gl, program) {
        let Some(&Pointer { line, buffer, unit, length, stride, offset }) = pointers.get(&location)
        else {
            continue;
        };
        let overlaps = |other: &&Pointer| {
            other.buffer == buffer
                && (other.offset + 1..other.offset + other.length).contains(&offset)
        };
        let doubt = if attribute_parameter(gl, location, glow::VERTEX_ATTRIB_ARRAY_ENABLED) == 0.0 {
            format!(
                "attribute {location}, `{name}`, is not enabled, so every vertex gets one value. \
                 Call `enable_vertex_attrib_array({location})` while the vertex array is bound"
            )
        } else if stride < length || !stride.is_multiple_of(unit) {
            format!("`{name}` is {length} bytes long, and its stride is {stride}. {IN_BYTES}")
        } else if !offset.is_multiple_of(unit) {
            format!("`{name}` begins at byte {offset}, in the middle of a number. {IN_BYTES}")
        } else if let Some(other) = pointers.values().find(overlaps) {
            format!(
                "`{name}` begins at byte {offset}, within an attribute that takes bytes {} to {}. {IN_BYTES}",
                other.offset,
                other.offset + other.length - 1
            )
        } else {
            continue;
        };
        watched.doubt(line, doubt);
    }
}

#[track_caller]
fn check_sampler(watched: &Gl, sampler: &active::Sampler) -> Result<(), String> {
    let active::Sampler { name, unit, parameters, has_one_level, .. } = sampler;
    let Some(texture) = sampler.texture else {
        watched.report(format!(
            "the sampler `{name}` reads texture unit {unit}, which is empty, and so gives black. \
             Call `active_texture(glow::TEXTURE{unit})` and then `bind_texture`"
        ));
        return Ok(());
    };
    let attachments = watched.ledger().attachments(draw_framebuffer(watched.raw()));
    if attachments.values().any(|attachment| attachment.texture() == Some(texture)) {
        return Err(format!(
            "the sampler `{name}` reads the texture on unit {unit} while this call draws into it, \
             which GL leaves undefined. Bind another framebuffer, or another texture"
        ));
    }
    let (_, filter) = parameters[0];
    let reads_mipmaps = !has_one_level && ![glow::NEAREST, glow::LINEAR].contains(&filter);
    let storage = watched.ledger().textures.get(&texture).copied();
    let Some(storage) = storage.filter(|it| reads_mipmaps && it.size.area() > 1) else {
        return Ok(());
    };
    let gl = watched.raw();
    if sampler.target == glow::TEXTURE_CUBE_MAP
        && !gl.version().is_embedded
        && !unsafe { gl.is_enabled(glow::TEXTURE_CUBE_MAP_SEAMLESS) }
    {
        let doubt = format!(
            "`TEXTURE_CUBE_MAP_SEAMLESS` is off, so the mipmaps that `{name}` reads have a seam along \
             each edge of the cube"
        );
        watched.doubt(Line::here(), doubt);
    }
    let filter = names::sampling(filter);
    match storage.mipmaps {
        Mipmaps::Fresh => {}
        Mipmaps::None => watched.doubt(
            storage.line,
            format!(
                "this texture has no mipmaps, and its `TEXTURE_MIN_FILTER` is `{filter}`, which needs \
                 them, so `{name}` reads black. Call `generate_mipmap`, or choose another filter"
            ),
        ),
        Mipmaps::Stale => watched.doubt(
            Line::here(),
            format!(
                "`{name}` reads mipmaps that were made before their texture was last drawn into. \
                 Call `generate_mipmap` after those draws"
            ),
        ),
    }
    Ok(())
}
