//! What the program in use takes in: its attributes, its uniforms, and the textures that it reads.

use glow::HasContext;

use super::names;

/// The most elements of one array that are read back.
const MOST_ELEMENTS: i32 = 64;

pub struct Attribute {
    pub name: String,
    pub location: u32,
    /// How many floats it has.
    pub width: usize,
}

pub struct Uniform {
    pub name: String,
    pub rows: usize,
    pub values: Vec<f32>,
    kind: u32,
}

impl Uniform {
    /// The program must be in use.
    pub fn set(&self, gl: &glow::Context, program: glow::Program, values: &[f32]) {
        let location = unsafe { gl.get_uniform_location(program, &self.name) };
        let (at, integers) = (location.as_ref(), values.iter().map(|&it| it as i32));
        let integers = &integers.collect::<Vec<_>>();
        unsafe {
            match names::shape_of(self.kind) {
                Some((1, 1, true)) => gl.uniform_1_f32_slice(at, values),
                Some((1, 2, true)) => gl.uniform_2_f32_slice(at, values),
                Some((1, 3, true)) => gl.uniform_3_f32_slice(at, values),
                Some((1, _, true)) => gl.uniform_4_f32_slice(at, values),
                Some((2, _, true)) => gl.uniform_matrix_2_f32_slice(at, false, values),
                Some((3, _, true)) => gl.uniform_matrix_3_f32_slice(at, false, values),
                Some((_, _, true)) => gl.uniform_matrix_4_f32_slice(at, false, values),
                Some((_, 1, _)) => gl.uniform_1_i32_slice(at, integers),
                Some((_, 2, _)) => gl.uniform_2_i32_slice(at, integers),
                Some((_, 3, _)) => gl.uniform_3_i32_slice(at, integers),
                _ => gl.uniform_4_i32_slice(at, integers),
            }
        }
    }
}

pub struct Sampler {
    pub name: String,
    pub unit: u32,
    pub target: u32,
    pub texture: Option<glow::Texture>,
    /// The filters, the wrapping and the comparison, from a sampler object if one is bound.
    pub parameters: Vec<(u32, u32)>,
    /// Whether the texture has been told that it ends at its first level.
    pub has_one_level: bool,
}

/// The attributes that are floats or vectors of them, in the order of their locations.
pub fn attributes(gl: &glow::Context, program: glow::Program) -> Vec<Attribute> {
    let attribute = |index| unsafe {
        let glow::ActiveAttribute { name, atype, .. } = gl.get_active_attribute(program, index)?;
        let (1, width, true) = names::shape_of(atype)? else { return None };
        Some(Attribute { location: gl.get_attrib_location(program, &name)?, name, width })
    };
    let mut all: Vec<_> =
        (0..unsafe { gl.get_active_attributes(program) }).filter_map(attribute).collect();
    all.sort_by_key(|attribute| attribute.location);
    all
}

/// Both kinds of uniform, each in the order of their names.
pub fn uniforms(gl: &glow::Context, program: glow::Program) -> (Vec<Uniform>, Vec<Sampler>) {
    let count = unsafe { gl.get_active_uniforms(program) };
    let mut all: Vec<_> =
        (0..count).filter_map(|index| unsafe { gl.get_active_uniform(program, index) }).collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    (
        all.iter().filter_map(|active| uniform(gl, program, active)).collect(),
        all.iter().filter_map(|active| sampler(gl, program, active)).collect(),
    )
}

fn uniform(
    gl: &glow::Context,
    program: glow::Program,
    active: &glow::ActiveUniform,
) -> Option<Uniform> {
    let (rows, columns, is_float) = names::shape_of(active.utype)?;
    let stem = active.name.strip_suffix("[0]");
    let mut values = Vec::new();
    for element in 0..active.size.min(MOST_ELEMENTS) {
        let name = stem.map_or(active.name.clone(), |stem| format!("{stem}[{element}]"));
        let location = unsafe { gl.get_uniform_location(program, &name) }?;
        let (mut floats, mut integers) = (vec![0.0; rows * columns], vec![0; columns]);
        if is_float {
            unsafe { gl.get_uniform_f32(program, &location, &mut floats) };
        } else {
            unsafe { gl.get_uniform_i32(program, &location, &mut integers) };
            floats = integers.into_iter().map(|integer| integer as f32).collect();
        }
        values.extend(floats);
    }
    Some(Uniform { name: stem.unwrap_or(&active.name).into(), rows, values, kind: active.utype })
}

fn sampler(
    gl: &glow::Context,
    program: glow::Program,
    active: &glow::ActiveUniform,
) -> Option<Sampler> {
    use glow::*;
    let target = names::target_of(active.utype)?;
    unsafe {
        let mut unit = [0];
        gl.get_uniform_i32(program, &gl.get_uniform_location(program, &active.name)?, &mut unit);
        let (unit, was_active) = (unit[0] as u32, gl.get_parameter_i32(ACTIVE_TEXTURE) as u32);
        gl.active_texture(TEXTURE0 + unit);
        let texture = gl.get_parameter_texture(names::binding_of(target));
        let object = gl.get_parameter_sampler(SAMPLER_BINDING);
        let parameter = |name| match object {
            Some(object) => (name, gl.get_sampler_parameter_i32(object, name) as u32),
            None => (name, gl.get_tex_parameter_i32(target, name) as u32),
        };
        let asked = [
            TEXTURE_MIN_FILTER,
            TEXTURE_MAG_FILTER,
            TEXTURE_WRAP_S,
            TEXTURE_WRAP_T,
            TEXTURE_COMPARE_MODE,
            TEXTURE_COMPARE_FUNC,
        ];
        let parameters = texture.iter().flat_map(|_| asked.map(parameter)).collect();
        let has_one_level =
            texture.is_some() && gl.get_tex_parameter_i32(target, TEXTURE_MAX_LEVEL) == 0;
        gl.active_texture(was_active);
        Some(self::Sampler {
            name: active.name.clone(),
            unit,
            target,
            texture,
            parameters,
            has_one_level,
        })
    }
}
