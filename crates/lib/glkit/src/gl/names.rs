//! What GL's constants are called, and what they stand for.

use glow::*;

macro_rules! names {
    ($($function:ident: $($constant:ident)*;)*) => {$(
        pub fn $function(constant: u32) -> &'static str {
            match constant {
                $($constant => stringify!($constant),)*
                _ => "something else",
            }
        }
    )*};
}

// One number has several names, so each kind of constant has its own list.
names! {
    mode: POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN;
    comparison: NEVER LESS EQUAL LEQUAL GREATER NOTEQUAL GEQUAL ALWAYS;
    stencil_op: KEEP ZERO REPLACE INCR INCR_WRAP DECR DECR_WRAP INVERT;
    blending: ZERO ONE SRC_COLOR ONE_MINUS_SRC_COLOR DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA
        ONE_MINUS_SRC_ALPHA DST_ALPHA ONE_MINUS_DST_ALPHA CONSTANT_COLOR ONE_MINUS_CONSTANT_COLOR
        CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA SRC_ALPHA_SATURATE FUNC_ADD FUNC_SUBTRACT
        FUNC_REVERSE_SUBTRACT MIN MAX;
    polygon: FRONT BACK FRONT_AND_BACK CW CCW POINT LINE FILL;
    sampling: TEXTURE_MIN_FILTER TEXTURE_MAG_FILTER TEXTURE_WRAP_S TEXTURE_WRAP_T
        TEXTURE_COMPARE_MODE NEAREST LINEAR NEAREST_MIPMAP_NEAREST LINEAR_MIPMAP_NEAREST
        NEAREST_MIPMAP_LINEAR LINEAR_MIPMAP_LINEAR REPEAT MIRRORED_REPEAT CLAMP_TO_EDGE
        CLAMP_TO_BORDER NONE COMPARE_REF_TO_TEXTURE TEXTURE_COMPARE_FUNC;
    face: TEXTURE_CUBE_MAP_POSITIVE_X TEXTURE_CUBE_MAP_NEGATIVE_X TEXTURE_CUBE_MAP_POSITIVE_Y
        TEXTURE_CUBE_MAP_NEGATIVE_Y TEXTURE_CUBE_MAP_POSITIVE_Z TEXTURE_CUBE_MAP_NEGATIVE_Z;
    format: RED RG RGB RGBA R8 RG8 RGB8 RGBA8 R16 RG16 R16F RG16F RGB16F RGBA16F R32F RG32F RGB32F
        RGBA32F DEPTH_COMPONENT DEPTH_COMPONENT16 DEPTH_COMPONENT24 DEPTH_COMPONENT32F
        DEPTH24_STENCIL8;
    number: UNSIGNED_BYTE UNSIGNED_SHORT UNSIGNED_INT;
}

pub fn is_face(target: u32) -> bool {
    (TEXTURE_CUBE_MAP_POSITIVE_X..=TEXTURE_CUBE_MAP_NEGATIVE_Z).contains(&target)
}

/// How long a number of this type is.
pub fn bytes_of(kind: u32) -> Option<usize> {
    match kind {
        BYTE | UNSIGNED_BYTE => Some(1),
        SHORT | UNSIGNED_SHORT | HALF_FLOAT => Some(2),
        INT | UNSIGNED_INT | FLOAT => Some(4),
        _ => None,
    }
}

/// How many numbers a texel of this format has.
pub fn channels_of(format: u32) -> Option<usize> {
    match format {
        RED | DEPTH_COMPONENT => Some(1),
        RG => Some(2),
        RGB | BGR => Some(3),
        RGBA | BGRA => Some(4),
        _ => None,
    }
}

/// The rows and columns of a GLSL type that holds numbers, and whether those are floats.
pub fn shape_of(kind: u32) -> Option<(usize, usize, bool)> {
    Some(match kind {
        FLOAT => (1, 1, true),
        FLOAT_VEC2 => (1, 2, true),
        FLOAT_VEC3 => (1, 3, true),
        FLOAT_VEC4 => (1, 4, true),
        FLOAT_MAT2 => (2, 2, true),
        FLOAT_MAT3 => (3, 3, true),
        FLOAT_MAT4 => (4, 4, true),
        INT | BOOL => (1, 1, false),
        INT_VEC2 => (1, 2, false),
        INT_VEC3 => (1, 3, false),
        INT_VEC4 => (1, 4, false),
        _ => return None,
    })
}

/// The target that a GLSL type of sampler reads.
pub fn target_of(sampler: u32) -> Option<u32> {
    match sampler {
        SAMPLER_2D | SAMPLER_2D_SHADOW => Some(TEXTURE_2D),
        SAMPLER_CUBE | SAMPLER_CUBE_SHADOW => Some(TEXTURE_CUBE_MAP),
        SAMPLER_2D_ARRAY | SAMPLER_2D_ARRAY_SHADOW => Some(TEXTURE_2D_ARRAY),
        SAMPLER_3D => Some(TEXTURE_3D),
        _ => None,
    }
}

/// The question that asks which texture is bound to a target.
pub fn binding_of(target: u32) -> u32 {
    match target {
        _ if target == TEXTURE_CUBE_MAP || is_face(target) => TEXTURE_BINDING_CUBE_MAP,
        TEXTURE_2D_ARRAY => TEXTURE_BINDING_2D_ARRAY,
        TEXTURE_3D => TEXTURE_BINDING_3D,
        TEXTURE_1D => TEXTURE_BINDING_1D,
        TEXTURE_1D_ARRAY => TEXTURE_BINDING_1D_ARRAY,
        TEXTURE_RECTANGLE => TEXTURE_BINDING_RECTANGLE,
        TEXTURE_BUFFER => TEXTURE_BINDING_BUFFER,
        TEXTURE_2D_MULTISAMPLE => TEXTURE_BINDING_2D_MULTISAMPLE,
        _ => TEXTURE_BINDING_2D,
    }
}
