//! The capture's own programs and buffers. They are made by bare calls, which nothing watches.

use glow::*;
use probe::capture::Area;

use crate::Size;
use crate::gl::State;
use crate::gl::shader::as_shader;

/// Gives the attribute at one location as `gl_Position`, just as GL feeds it to a shader.
const FETCH: &str = "
    layout(location = 0) in vec4 a; layout(location = 1) in vec4 b;
    layout(location = 2) in vec4 c; layout(location = 3) in vec4 d;
    layout(location = 4) in vec4 e; layout(location = 5) in vec4 f;
    layout(location = 6) in vec4 g; layout(location = 7) in vec4 h;
    uniform float argument;
    void main() { gl_Position = vec4[](a, b, c, d, e, f, g, h)[int(argument)]; }";
pub const FETCHED_LOCATIONS: u32 = 8;

/// Draws positions that are in clip space already, and leaves a mark and their depth.
const PLACE: &str =
    "layout(location = 0) in vec4 clip; void main() { gl_Position = clip; gl_PointSize = 1.0; }";
const MARK: &str = "
    uniform float argument; out vec4 colour;
    void main() { colour = vec4(argument, gl_FragCoord.z, 0.0, 0.0); }";

/// Covers the viewport with the texels of the texture on unit 0.
const COVER: &str = "
    out vec2 uv;
    void main() {
        uv = 2.0 * vec2(gl_VertexID % 2, gl_VertexID / 2);
        gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
    }";
const COPY: &str = "
    in vec2 uv; uniform sampler2D image; out vec4 colour;
    void main() { colour = texelFetch(image, ivec2(uv * vec2(textureSize(image, 0)) + 0.01), 0); }";
/// These two lay the first `argument` layers, or the faces, side by side.
const COPY_LAYERS: &str = "
    in vec2 uv; uniform sampler2DArray image; uniform float argument; out vec4 colour;
    void main() {
        vec2 texel = fract(uv * vec2(argument, 1.0)) * vec2(textureSize(image, 0).xy) + 0.01;
        colour = texelFetch(image, ivec3(texel, uv.x * argument), 0);
    }";
const COPY_FACES: &str = "
    in vec2 uv; uniform samplerCube image; uniform float argument; out vec4 colour;
    void main() {
        vec2 size = vec2(textureSize(image, 0));
        vec2 at = (floor(fract(uv * vec2(argument, 1.0)) * size + 0.01) + 0.5) / size * 2.0 - 1.0;
        vec3 ways[6] = vec3[6](
            vec3(1.0, -at.y, -at.x), vec3(-1.0, -at.y, at.x), vec3(at.x, 1.0, at.y),
            vec3(at.x, -1.0, -at.y), vec3(at.x, -at.y, 1.0), vec3(-at.x, -at.y, -1.0));
        colour = textureLod(image, ways[int(uv.x * argument)], 0.0);
    }";

/// What a pixel of a [`Scratch`] holds where nothing has been drawn.
pub const UNTOUCHED: f32 = -1e30;

pub struct Tools {
    pub fetch: Tool,
    pub mark: Tool,
    /// For each target that a texture may have.
    copy: [(u32, Tool); 3],
    /// Receives transform feedback.
    pub feedback: Buffer,
    /// Reads that buffer, by the indices in its element buffer.
    pub fed_back: VertexArray,
    pub empty: VertexArray,
    /// Makes any texture complete, and compares nothing.
    nearest: Sampler,
}

/// A program with one uniform.
pub struct Tool(Program);

impl Tools {
    pub fn new(gl: &Context) -> Result<Self, String> {
        unsafe {
            let (feedback, fed_back) = (gl.create_buffer()?, gl.create_vertex_array()?);
            gl.bind_vertex_array(Some(fed_back));
            gl.bind_buffer(ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.bind_buffer(ARRAY_BUFFER, Some(feedback));
            gl.vertex_attrib_pointer_f32(0, 4, FLOAT, false, 0, 0);
            gl.enable_vertex_attrib_array(0);
            let nearest = gl.create_sampler()?;
            gl.sampler_parameter_i32(nearest, TEXTURE_MIN_FILTER, NEAREST as i32);
            gl.sampler_parameter_i32(nearest, TEXTURE_MAG_FILTER, NEAREST as i32);
            Ok(Self {
                fetch: Tool::new(gl, FETCH, "void main() {}")?,
                mark: Tool::new(gl, PLACE, MARK)?,
                copy: [
                    (TEXTURE_2D, Tool::new(gl, COVER, COPY)?),
                    (TEXTURE_2D_ARRAY, Tool::new(gl, COVER, COPY_LAYERS)?),
                    (TEXTURE_CUBE_MAP, Tool::new(gl, COVER, COPY_FACES)?),
                ],
                feedback,
                fed_back,
                empty: gl.create_vertex_array()?,
                nearest,
            })
        }
    }

    /// Covers a target of this size with so many layers of a texture, if it is of a kind that we read.
    pub fn cover(&self, gl: &Context, (target, texture): (u32, Texture), layers: u32, size: Size) {
        let Some((_, copy)) = self.copy.iter().find(|it| it.0 == target) else { return };
        let (width, height) = size.signed();
        copy.bind(gl, layers as f32);
        unsafe {
            gl.bind_texture(target, Some(texture));
            gl.bind_sampler(0, Some(self.nearest));
            gl.bind_vertex_array(Some(self.empty));
            gl.viewport(0, 0, width, height);
            gl.draw_arrays(TRIANGLES, 0, 3);
        }
    }
}

impl Tool {
    fn new(gl: &Context, vertex: &str, fragment: &str) -> Result<Self, String> {
        unsafe {
            let program = gl.create_program()?;
            for (kind, text) in [(VERTEX_SHADER, vertex), (FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &as_shader(text));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.transform_feedback_varyings(program, &["gl_Position"], INTERLEAVED_ATTRIBS);
            gl.link_program(program);
            match gl.get_program_link_status(program) {
                true => Ok(Self(program)),
                false => Err(gl.get_program_info_log(program)),
            }
        }
    }

    pub fn bind(&self, gl: &Context, argument: f32) {
        unsafe {
            gl.use_program(Some(self.0));
            gl.uniform_1_f32(gl.get_uniform_location(self.0, "argument").as_ref(), argument);
        }
    }
}

/// A framebuffer whose colours are floats.
pub struct Scratch {
    pub framebuffer: Framebuffer,
    pub size: Size,
    colour: Renderbuffer,
}

impl Scratch {
    /// Leaves it bound.
    pub fn new(gl: &Context, size: Size) -> Option<Self> {
        let (width, height) = size.signed();
        unsafe {
            let (framebuffer, colour) =
                (gl.create_framebuffer().ok()?, gl.create_renderbuffer().ok()?);
            gl.bind_renderbuffer(RENDERBUFFER, Some(colour));
            gl.renderbuffer_storage(RENDERBUFFER, RGBA32F, width, height);
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_renderbuffer(FRAMEBUFFER, COLOR_ATTACHMENT0, RENDERBUFFER, Some(colour));
            Some(Self { framebuffer, size, colour })
        }
    }

    /// Binds it, and gives what `paint` leaves in an area of it. Nothing else is written to.
    pub fn painted(&self, gl: &Context, area: Area, paint: impl FnOnce()) -> Vec<[f32; 4]> {
        let [x, y, width, height] = from_the_bottom(area, self.size);
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer));
            gl.enable(SCISSOR_TEST);
            gl.scissor(x, y, width, height);
            gl.disable(BLEND);
            gl.color_mask(true, true, true, true);
            gl.depth_mask(false);
            gl.stencil_mask(0);
            gl.clear_buffer_f32_slice(COLOR, 0, &[UNTOUCHED; 4]);
        }
        paint();
        read(gl, area, self.size, RGBA, FLOAT)
    }

    pub fn delete(&self, gl: &Context) {
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            gl.delete_renderbuffer(self.colour);
        }
    }
}

/// An area of the framebuffer that is bound for reading, with its top row first.
pub fn read<T: bytemuck::Pod>(
    gl: &Context,
    area: Area,
    of: Size,
    format: u32,
    kind: u32,
) -> Vec<T> {
    let [x, y, width, height] = from_the_bottom(area, of);
    let mut pixels = bytemuck::zeroed_vec(area.len());
    unsafe {
        // Mesa's llvmpipe may not wait for a framebuffer that has been bound anew since its clear.
        gl.finish();
        gl.bind_buffer(PIXEL_PACK_BUFFER, None);
        gl.pixel_store_i32(PACK_ALIGNMENT, 1);
        let bytes = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels)));
        gl.read_pixels(x, y, width, height, format, kind, bytes);
    }
    pixels.rchunks(width.max(1) as usize).collect::<Vec<_>>().concat()
}

/// An area as GL takes a box.
pub fn from_the_bottom(Area { left, top, width, height }: Area, of: Size) -> [i32; 4] {
    [left as i32, of.height as i32 - (top + height) as i32, width as i32, height as i32]
}

/// The scissor box, if that is on.
pub fn scissor_box(state: &State, of: Size) -> Option<Area> {
    let [x, y, width, height] = state.scissor.map(|it| it as f32);
    state.is_on(SCISSOR_TEST).then(|| from_the_top([x, y, x + width, y + height], of))
}

/// What lies within a picture of a box that is given as its edges, in pixels from the bottom left.
pub fn from_the_top([left, bottom, right, top]: [f32; 4], of: Size) -> Area {
    let (left, right) = ((left as u32).min(of.width), (right as u32).min(of.width));
    let (bottom, top) = ((bottom as u32).min(of.height), (top as u32).min(of.height));
    let (width, height) = (right.saturating_sub(left), top.saturating_sub(bottom));
    Area { left, top: of.height - top, width, height }
}

pub fn whole(Size { width, height }: Size) -> Area {
    Area { left: 0, top: 0, width, height }
}
