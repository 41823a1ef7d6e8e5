//! Draw calls that GL allows, and that can only give a blank or a black picture.

use glow::HasContext;

/// What is wrong with drawing in the present state, if anything is.
pub fn fault_before_draw(gl: &glow::Context) -> Option<String> {
    let Some(program) = (unsafe { gl.get_parameter_program(glow::CURRENT_PROGRAM) }) else {
        return Some("nothing is drawn, as no program is in use. Call `bind` on one first".into());
    };
    (0..unsafe { gl.get_active_uniforms(program) }).find_map(|index| unsafe {
        let glow::ActiveUniform { name, utype, .. } = gl.get_active_uniform(program, index)?;
        let location = gl.get_uniform_location(program, &name)?;
        match utype {
            glow::FLOAT_MAT4 => {
                let mut matrix = [0.0; 16];
                gl.get_uniform_f32(program, &location, &mut matrix);
                (matrix == [0.0; 16]).then(|| {
                    format!("the matrix `{name}` is all zeros. Set it before this draw call")
                })
            }
            glow::SAMPLER_2D | glow::SAMPLER_2D_SHADOW => {
                let mut unit = [0];
                gl.get_uniform_i32(program, &location, &mut unit);
                let [unit] = unit;
                (!holds_texture(gl, unit as u32)).then(|| {
                    format!(
                        "the sampler `{name}` reads texture unit {unit}, which is empty, and so \
                         gives black. Call `active_texture(glow::TEXTURE{unit})` and then \
                         `bind_texture`"
                    )
                })
            }
            _ => None,
        }
    })
}

fn holds_texture(gl: &glow::Context, unit: u32) -> bool {
    unsafe {
        let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
        gl.active_texture(glow::TEXTURE0 + unit);
        let texture = gl.get_parameter_texture(glow::TEXTURE_BINDING_2D);
        gl.active_texture(active);
        texture.is_some()
    }
}
