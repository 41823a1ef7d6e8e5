//! The Rust values that a uniform can take.

use glow::{HasContext, UniformLocation};
use nalgebra_glm::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::names;

/// A value for [`Program::set`](super::Program::set): a number, a vector, a matrix, or a slice of
/// any of those that hold floats.
pub trait Uniform {
    /// The GL type of the value, or of its elements.
    fn kind(&self) -> u32;

    /// Whether a uniform of the GL type `kind` can take the value.
    fn fits(&self, kind: u32) -> bool {
        kind == self.kind()
    }

    fn is_finite(&self) -> bool {
        true
    }

    fn upload(&self, gl: &glow::Context, location: &UniformLocation);
}

/// A GL type in words, with a hint where Rust's spelling matters.
pub fn glsl_type(kind: u32) -> &'static str {
    match kind {
        glow::FLOAT => "a float (such as 1.0)",
        glow::INT | glow::UNSIGNED_INT => "an integer (such as 1)",
        glow::BOOL => "a bool",
        glow::FLOAT_VEC2 => "a vec2",
        glow::FLOAT_VEC3 => "a vec3",
        glow::FLOAT_VEC4 => "a vec4",
        glow::FLOAT_MAT3 => "a mat3",
        glow::FLOAT_MAT4 => "a mat4",
        _ if names::target_of(kind).is_some() => "a sampler (a texture unit, such as 0)",
        _ => "a type that `set` does not take",
    }
}

macro_rules! integer_uniforms {
    ($($type:ty => $kind:ident),*) => {$(
        impl Uniform for $type {
            fn kind(&self) -> u32 {
                glow::$kind
            }

            fn fits(&self, kind: u32) -> bool {
                [glow::INT, glow::BOOL].contains(&kind) || names::target_of(kind).is_some()
            }

            fn upload(&self, gl: &glow::Context, location: &UniformLocation) {
                unsafe { gl.uniform_1_i32(Some(location), *self as i32) }
            }
        }
    )*};
}

integer_uniforms!(i32 => INT, u32 => INT, bool => BOOL);

macro_rules! float_uniforms {
    ($($type:ty => $kind:ident, $call:ident($($transpose:literal)?);)*) => {$(
        impl Uniform for &[$type] {
            fn kind(&self) -> u32 {
                glow::$kind
            }

            fn is_finite(&self) -> bool {
                bytemuck::cast_slice(self).iter().copied().all(f32::is_finite)
            }

            fn upload(&self, gl: &glow::Context, location: &UniformLocation) {
                if !self.is_empty() {
                    unsafe { gl.$call(Some(location), $($transpose,)? bytemuck::cast_slice(self)) }
                }
            }
        }

        impl Uniform for $type {
            fn kind(&self) -> u32 {
                glow::$kind
            }

            fn is_finite(&self) -> bool {
                std::slice::from_ref(self).is_finite()
            }

            fn upload(&self, gl: &glow::Context, location: &UniformLocation) {
                std::slice::from_ref(self).upload(gl, location);
            }
        }
    )*};
}

// nalgebra keeps a matrix column by column, as OpenGL does, so none is transposed.
float_uniforms! {
    f32 => FLOAT, uniform_1_f32_slice();
    Vec2 => FLOAT_VEC2, uniform_2_f32_slice();
    Vec3 => FLOAT_VEC3, uniform_3_f32_slice();
    Vec4 => FLOAT_VEC4, uniform_4_f32_slice();
    [f32; 2] => FLOAT_VEC2, uniform_2_f32_slice();
    [f32; 3] => FLOAT_VEC3, uniform_3_f32_slice();
    [f32; 4] => FLOAT_VEC4, uniform_4_f32_slice();
    Mat3 => FLOAT_MAT3, uniform_matrix_3_f32_slice(false);
    Mat4 => FLOAT_MAT4, uniform_matrix_4_f32_slice(false);
}
