//! A copy of the context's switches and bindings, to put back after the controls are drawn.

use glow::HasContext;

use super::Gl;

const SWITCHES: [u32; 6] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::POLYGON_OFFSET_FILL,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];

/// The number of texture units that a fragment shader is promised.
const UNITS: usize = 16;

pub struct State {
    switches: [bool; SWITCHES.len()],
    blend_factors: [u32; 4],
    blend_equations: [u32; 2],
    clear_colour: [f32; 4],
    clear_depth: f32,
    clear_stencil: i32,
    colour_mask: [bool; 4],
    depth_func: u32,
    depth_mask: bool,
    stencil_front: [u32; 7],
    stencil_back: [u32; 7],
    faces: [u32; 2],
    polygon_offset: [f32; 2],
    /// WebGL has no wireframe mode.
    polygon_mode: Option<u32>,
    scissor: [i32; 4],
    unpack_alignment: i32,
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    array_buffer: Option<glow::Buffer>,
    active_texture: u32,
    textures: [Option<glow::Texture>; UNITS],
}

impl State {
    pub fn capture(gl: &Gl) -> Self {
        gl.collect_errors();
        Self::read(gl.raw())
    }

    pub(super) fn read(gl: &glow::Context) -> Self {
        use glow::*;
        let get = |name| unsafe { gl.get_parameter_i32(name) } as u32;
        let (mut clear_colour, mut scissor) = ([0.0; 4], [0; 4]);
        unsafe {
            gl.get_parameter_f32_slice(COLOR_CLEAR_VALUE, &mut clear_colour);
            gl.get_parameter_i32_slice(SCISSOR_BOX, &mut scissor);
            let active_texture = get(ACTIVE_TEXTURE);
            let textures = std::array::from_fn(|unit| {
                gl.active_texture(TEXTURE0 + unit as u32);
                gl.get_parameter_texture(TEXTURE_BINDING_2D)
            });
            gl.active_texture(active_texture);

            Self {
                switches: SWITCHES.map(|switch| gl.is_enabled(switch)),
                blend_factors: [BLEND_SRC_RGB, BLEND_DST_RGB, BLEND_SRC_ALPHA, BLEND_DST_ALPHA]
                    .map(get),
                blend_equations: [BLEND_EQUATION_RGB, BLEND_EQUATION_ALPHA].map(get),
                clear_colour,
                clear_depth: gl.get_parameter_f32(DEPTH_CLEAR_VALUE),
                clear_stencil: gl.get_parameter_i32(STENCIL_CLEAR_VALUE),
                colour_mask: gl.get_parameter_bool_array(COLOR_WRITEMASK),
                depth_func: get(DEPTH_FUNC),
                depth_mask: gl.get_parameter_bool(DEPTH_WRITEMASK),
                stencil_front: [
                    STENCIL_FUNC,
                    STENCIL_REF,
                    STENCIL_VALUE_MASK,
                    STENCIL_FAIL,
                    STENCIL_PASS_DEPTH_FAIL,
                    STENCIL_PASS_DEPTH_PASS,
                    STENCIL_WRITEMASK,
                ]
                .map(get),
                stencil_back: [
                    STENCIL_BACK_FUNC,
                    STENCIL_BACK_REF,
                    STENCIL_BACK_VALUE_MASK,
                    STENCIL_BACK_FAIL,
                    STENCIL_BACK_PASS_DEPTH_FAIL,
                    STENCIL_BACK_PASS_DEPTH_PASS,
                    STENCIL_BACK_WRITEMASK,
                ]
                .map(get),
                faces: [CULL_FACE_MODE, FRONT_FACE].map(get),
                polygon_offset: [POLYGON_OFFSET_FACTOR, POLYGON_OFFSET_UNITS]
                    .map(|name| gl.get_parameter_f32(name)),
                polygon_mode: (!gl.version().is_embedded).then(|| {
                    let mut front_and_back = [0; 2];
                    gl.get_parameter_i32_slice(POLYGON_MODE, &mut front_and_back);
                    front_and_back[0] as u32
                }),
                scissor,
                unpack_alignment: gl.get_parameter_i32(UNPACK_ALIGNMENT),
                program: gl.get_parameter_program(CURRENT_PROGRAM),
                vertex_array: gl.get_parameter_vertex_array(VERTEX_ARRAY_BINDING),
                array_buffer: gl.get_parameter_buffer(ARRAY_BUFFER_BINDING),
                active_texture,
                textures,
            }
        }
    }

    pub fn restore(&self, watched: &Gl) {
        let gl = watched.raw();
        unsafe {
            for (switch, on) in SWITCHES.into_iter().zip(self.switches) {
                if on { gl.enable(switch) } else { gl.disable(switch) }
            }
            let [source, target, source_alpha, target_alpha] = self.blend_factors;
            gl.blend_func_separate(source, target, source_alpha, target_alpha);
            gl.blend_equation_separate(self.blend_equations[0], self.blend_equations[1]);
            let [red, green, blue, alpha] = self.clear_colour;
            gl.clear_color(red, green, blue, alpha);
            gl.clear_depth(self.clear_depth.into());
            gl.clear_stencil(self.clear_stencil);
            let [red, green, blue, alpha] = self.colour_mask;
            gl.color_mask(red, green, blue, alpha);
            gl.depth_func(self.depth_func);
            gl.depth_mask(self.depth_mask);
            for (face, stencil) in
                [(glow::FRONT, self.stencil_front), (glow::BACK, self.stencil_back)]
            {
                let [func, reference, read_mask, fail, depth_fail, pass, write_mask] = stencil;
                gl.stencil_func_separate(face, func, reference as i32, read_mask);
                gl.stencil_op_separate(face, fail, depth_fail, pass);
                gl.stencil_mask_separate(face, write_mask);
            }
            gl.cull_face(self.faces[0]);
            gl.front_face(self.faces[1]);
            gl.polygon_offset(self.polygon_offset[0], self.polygon_offset[1]);
            if let Some(mode) = self.polygon_mode {
                gl.polygon_mode(glow::FRONT_AND_BACK, mode);
            }
            let [x, y, width, height] = self.scissor;
            gl.scissor(x, y, width, height);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, self.unpack_alignment);
            gl.use_program(self.program);
            gl.bind_vertex_array(self.vertex_array);
            gl.bind_buffer(glow::ARRAY_BUFFER, self.array_buffer);
            for (unit, texture) in (glow::TEXTURE0..).zip(self.textures) {
                gl.active_texture(unit);
                gl.bind_texture(glow::TEXTURE_2D, texture);
            }
            gl.active_texture(self.active_texture);
        }
        // Binding an object that has been deleted since is an error, and nobody's fault.
        watched.take_own_error();
    }
}
