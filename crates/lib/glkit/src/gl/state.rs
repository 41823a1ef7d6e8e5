//! A copy of the context's switches and bindings, to put back once the controls are drawn.

use glow::*;

use super::{Gl, names};

/// What WebGL has, and then what only a desktop has.
type Both = [&'static [u32]; 2];

#[rustfmt::skip]
const SWITCHES: Both = [
    &[
        BLEND, CULL_FACE, DEPTH_TEST, DITHER, POLYGON_OFFSET_FILL, RASTERIZER_DISCARD,
        SAMPLE_ALPHA_TO_COVERAGE, SAMPLE_COVERAGE, SCISSOR_TEST, STENCIL_TEST,
    ],
    &[
        CLIP_DISTANCE0, CLIP_DISTANCE1, CLIP_DISTANCE2, CLIP_DISTANCE3, CLIP_DISTANCE4,
        CLIP_DISTANCE5, CLIP_DISTANCE6, CLIP_DISTANCE7, COLOR_LOGIC_OP, DEPTH_CLAMP,
        FRAMEBUFFER_SRGB, LINE_SMOOTH, MULTISAMPLE, POLYGON_OFFSET_LINE, POLYGON_OFFSET_POINT,
        POLYGON_SMOOTH, PRIMITIVE_RESTART, PROGRAM_POINT_SIZE, SAMPLE_ALPHA_TO_ONE, SAMPLE_MASK,
        TEXTURE_CUBE_MAP_SEAMLESS,
    ],
];
const TEXTURE_TARGETS: Both = [
    &[TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_3D, TEXTURE_CUBE_MAP],
    &[TEXTURE_1D, TEXTURE_1D_ARRAY, TEXTURE_2D_MULTISAMPLE, TEXTURE_BUFFER, TEXTURE_RECTANGLE],
];
#[rustfmt::skip]
const PIXEL_STORE: Both = [
    &[
        PACK_ALIGNMENT, PACK_ROW_LENGTH, PACK_SKIP_PIXELS, PACK_SKIP_ROWS, UNPACK_ALIGNMENT,
        UNPACK_IMAGE_HEIGHT, UNPACK_ROW_LENGTH, UNPACK_SKIP_IMAGES, UNPACK_SKIP_PIXELS,
        UNPACK_SKIP_ROWS,
    ],
    &[PACK_SWAP_BYTES, UNPACK_SWAP_BYTES],
];
/// Each target, with the question that asks what is bound to it. The element buffer is the vertex
/// array's.
const BUFFER_TARGETS: [(u32, u32); 7] = [
    (ARRAY_BUFFER, ARRAY_BUFFER_BINDING),
    (COPY_READ_BUFFER, COPY_READ_BUFFER_BINDING),
    (COPY_WRITE_BUFFER, COPY_WRITE_BUFFER_BINDING),
    (PIXEL_PACK_BUFFER, PIXEL_PACK_BUFFER_BINDING),
    (PIXEL_UNPACK_BUFFER, PIXEL_UNPACK_BUFFER_BINDING),
    (TRANSFORM_FEEDBACK_BUFFER, TRANSFORM_FEEDBACK_BUFFER_BINDING),
    (UNIFORM_BUFFER, UNIFORM_BUFFER_BINDING),
];
/// How many texture units and vertex attributes a shader is promised.
const SLOTS: u32 = 16;

pub struct State {
    switches: Vec<(u32, bool)>,
    pub blend_factors: [u32; 4],
    pub blend_equations: [u32; 2],
    blend_colour: [f32; 4],
    pub clear_colour: [f32; 4],
    pub clear_depth: f32,
    pub clear_stencil: i32,
    pub colour_mask: [bool; 4],
    pub depth_func: u32,
    pub depth_mask: bool,
    depth_range: [f32; 2],
    /// For front faces, and for back ones.
    pub stencil: [Stencil; 2],
    pub cull_face: u32,
    pub front_face: u32,
    line_width: f32,
    pub polygon_offset: [f32; 2],
    /// WebGL has no wireframe mode.
    pub polygon_mode: Option<u32>,
    pub scissor: [i32; 4],
    pub viewport: [i32; 4],
    pixel_store: Vec<(u32, i32)>,
    pub program: Option<Program>,
    vertex_array: Option<VertexArray>,
    /// What an attribute is where it has no buffer.
    constant_attributes: Vec<[f32; 4]>,
    buffers: [Option<Buffer>; BUFFER_TARGETS.len()],
    pub draw_framebuffer: Option<Framebuffer>,
    read_framebuffer: Option<Framebuffer>,
    renderbuffer: Option<Renderbuffer>,
    active_texture: u32,
    units: Vec<Unit>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Stencil {
    pub func: u32,
    pub reference: i32,
    pub read_mask: u32,
    /// For failing the stencil test, failing the depth test, and passing both.
    pub ops: [u32; 3],
    pub write_mask: u32,
}

struct Unit {
    sampler: Option<Sampler>,
    textures: Vec<(u32, Option<Texture>)>,
}

impl State {
    pub fn of(gl: &Gl) -> Self {
        gl.collect_errors();
        Self::read(gl.raw(), gl.0.with_stencil)
    }

    /// GL clamps the stencil reference to what the bound framebuffer can hold, so that is asked for
    /// with `with_stencil` bound.
    pub(super) fn read(gl: &Context, with_stencil: Framebuffer) -> Self {
        let here = |lists: Both| lists[..if gl.version().is_embedded { 1 } else { 2 }].concat();
        let get = |name| unsafe { gl.get_parameter_i32(name) } as u32;
        let stencil = |names: [u32; 7]| {
            let [func, reference, read_mask, fail, depth_fail, pass, write_mask] = names.map(get);
            let (reference, ops) = (reference as i32, [fail, depth_fail, pass]);
            Stencil { func, reference, read_mask, ops, write_mask }
        };
        unsafe {
            let active_texture = get(ACTIVE_TEXTURE);
            let unit = |number| {
                gl.active_texture(TEXTURE0 + number);
                let bound = |target| (target, gl.get_parameter_texture(names::binding_of(target)));
                let textures = here(TEXTURE_TARGETS).into_iter().map(bound).collect();
                Unit { sampler: gl.get_parameter_sampler(SAMPLER_BINDING), textures }
            };
            let units = (0..SLOTS).map(unit).collect();
            gl.active_texture(active_texture);

            let draw_framebuffer = gl.get_parameter_framebuffer(DRAW_FRAMEBUFFER_BINDING);
            gl.bind_framebuffer(DRAW_FRAMEBUFFER, Some(with_stencil));
            #[rustfmt::skip]
            let stencil = [
                stencil([
                    STENCIL_FUNC, STENCIL_REF, STENCIL_VALUE_MASK, STENCIL_FAIL,
                    STENCIL_PASS_DEPTH_FAIL, STENCIL_PASS_DEPTH_PASS, STENCIL_WRITEMASK,
                ]),
                stencil([
                    STENCIL_BACK_FUNC, STENCIL_BACK_REF, STENCIL_BACK_VALUE_MASK, STENCIL_BACK_FAIL,
                    STENCIL_BACK_PASS_DEPTH_FAIL, STENCIL_BACK_PASS_DEPTH_PASS, STENCIL_BACK_WRITEMASK,
                ]),
            ];
            gl.bind_framebuffer(DRAW_FRAMEBUFFER, draw_framebuffer);

            let constant = |location| {
                let mut value = [0.0; 4];
                gl.get_vertex_attrib_parameter_f32_slice(
                    location,
                    CURRENT_VERTEX_ATTRIB,
                    &mut value,
                );
                value
            };
            Self {
                switches: here(SWITCHES).into_iter().map(|it| (it, gl.is_enabled(it))).collect(),
                blend_factors: [BLEND_SRC_RGB, BLEND_DST_RGB, BLEND_SRC_ALPHA, BLEND_DST_ALPHA]
                    .map(get),
                blend_equations: [BLEND_EQUATION_RGB, BLEND_EQUATION_ALPHA].map(get),
                blend_colour: floats(gl, BLEND_COLOR),
                clear_colour: floats(gl, COLOR_CLEAR_VALUE),
                clear_depth: gl.get_parameter_f32(DEPTH_CLEAR_VALUE),
                clear_stencil: gl.get_parameter_i32(STENCIL_CLEAR_VALUE),
                colour_mask: gl.get_parameter_bool_array(COLOR_WRITEMASK),
                depth_func: get(DEPTH_FUNC),
                depth_mask: gl.get_parameter_bool(DEPTH_WRITEMASK),
                depth_range: floats(gl, DEPTH_RANGE),
                stencil,
                cull_face: get(CULL_FACE_MODE),
                front_face: get(FRONT_FACE),
                line_width: gl.get_parameter_f32(LINE_WIDTH),
                polygon_offset: [POLYGON_OFFSET_FACTOR, POLYGON_OFFSET_UNITS]
                    .map(|name| gl.get_parameter_f32(name)),
                polygon_mode: (!gl.version().is_embedded)
                    .then(|| integers::<2>(gl, POLYGON_MODE)[0] as u32),
                scissor: integers(gl, SCISSOR_BOX),
                viewport: integers(gl, VIEWPORT),
                pixel_store: here(PIXEL_STORE).into_iter().map(|it| (it, get(it) as i32)).collect(),
                program: gl.get_parameter_program(CURRENT_PROGRAM),
                vertex_array: gl.get_parameter_vertex_array(VERTEX_ARRAY_BINDING),
                constant_attributes: (0..SLOTS).map(constant).collect(),
                buffers: BUFFER_TARGETS.map(|(_, binding)| gl.get_parameter_buffer(binding)),
                draw_framebuffer,
                read_framebuffer: gl.get_parameter_framebuffer(READ_FRAMEBUFFER_BINDING),
                renderbuffer: gl.get_parameter_renderbuffer(RENDERBUFFER_BINDING),
                active_texture,
                units,
            }
        }
    }

    pub fn is_on(&self, switch: u32) -> bool {
        self.switches.contains(&(switch, true))
    }

    pub fn restore(&self, watched: &Gl) {
        let gl = watched.raw();
        unsafe {
            for &(switch, on) in &self.switches {
                if on { gl.enable(switch) } else { gl.disable(switch) }
            }
            let [source, target, source_alpha, target_alpha] = self.blend_factors;
            gl.blend_func_separate(source, target, source_alpha, target_alpha);
            gl.blend_equation_separate(self.blend_equations[0], self.blend_equations[1]);
            let [red, green, blue, alpha] = self.blend_colour;
            gl.blend_color(red, green, blue, alpha);
            let [red, green, blue, alpha] = self.clear_colour;
            gl.clear_color(red, green, blue, alpha);
            gl.clear_depth(self.clear_depth.into());
            gl.clear_stencil(self.clear_stencil);
            let [red, green, blue, alpha] = self.colour_mask;
            gl.color_mask(red, green, blue, alpha);
            gl.depth_func(self.depth_func);
            gl.depth_mask(self.depth_mask);
            gl.depth_range(self.depth_range[0].into(), self.depth_range[1].into());
            for (face, stencil) in [FRONT, BACK].into_iter().zip(self.stencil) {
                let Stencil { func, reference, read_mask, ops, write_mask } = stencil;
                gl.stencil_func_separate(face, func, reference, read_mask);
                gl.stencil_op_separate(face, ops[0], ops[1], ops[2]);
                gl.stencil_mask_separate(face, write_mask);
            }
            gl.cull_face(self.cull_face);
            gl.front_face(self.front_face);
            gl.line_width(self.line_width);
            gl.polygon_offset(self.polygon_offset[0], self.polygon_offset[1]);
            if let Some(mode) = self.polygon_mode {
                gl.polygon_mode(FRONT_AND_BACK, mode);
            }
            let [x, y, width, height] = self.scissor;
            gl.scissor(x, y, width, height);
            let [x, y, width, height] = self.viewport;
            gl.viewport(x, y, width, height);
            self.pixel_store.iter().for_each(|&(name, value)| gl.pixel_store_i32(name, value));

            gl.use_program(self.program);
            gl.bind_vertex_array(self.vertex_array);
            for (location, value) in (0..).zip(&self.constant_attributes) {
                gl.vertex_attrib_4_f32_slice(location, value);
            }
            for ((target, _), buffer) in BUFFER_TARGETS.into_iter().zip(self.buffers) {
                gl.bind_buffer(target, buffer);
            }
            gl.bind_framebuffer(DRAW_FRAMEBUFFER, self.draw_framebuffer);
            gl.bind_framebuffer(READ_FRAMEBUFFER, self.read_framebuffer);
            gl.bind_renderbuffer(RENDERBUFFER, self.renderbuffer);
            for (number, Unit { sampler, textures }) in (0..).zip(&self.units) {
                gl.active_texture(TEXTURE0 + number);
                gl.bind_sampler(number, *sampler);
                textures.iter().for_each(|&(target, texture)| gl.bind_texture(target, texture));
            }
            gl.active_texture(self.active_texture);
        }
        // Binding an object that has been deleted since is an error, and nobody's fault.
        watched.take_own_error();
    }
}

fn floats<const N: usize>(gl: &Context, name: u32) -> [f32; N] {
    let mut values = [0.0; N];
    unsafe { gl.get_parameter_f32_slice(name, &mut values) };
    values
}

fn integers<const N: usize>(gl: &Context, name: u32) -> [i32; N] {
    let mut values = [0; N];
    unsafe { gl.get_parameter_i32_slice(name, &mut values) };
    values
}
