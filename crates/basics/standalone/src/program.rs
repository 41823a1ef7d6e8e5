//! From two texts of GLSL to a program on the GPU.

use glow::{Context, HasContext};

use crate::Result;

pub fn link(gl: &Context, vertex: &str, fragment: &str) -> Result<glow::Program> {
    let shaders =
        [compile(gl, glow::VERTEX_SHADER, vertex)?, compile(gl, glow::FRAGMENT_SHADER, fragment)?];
    unsafe {
        let program = gl.create_program()?;
        for shader in shaders {
            gl.attach_shader(program, shader);
            // GL puts this off for as long as the shader is attached.
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(
                format!("the shaders do not link:\n{}", gl.get_program_info_log(program)).into()
            );
        }
        Ok(program)
    }
}

fn compile(gl: &Context, kind: u32, text: &str) -> Result<glow::Shader> {
    unsafe {
        let shader = gl.create_shader(kind)?;
        gl.shader_source(shader, text);
        gl.compile_shader(shader);
        // GL says nothing of a failure unless it is asked.
        if !gl.get_shader_compile_status(shader) {
            return Err(
                format!("a shader does not compile:\n{}", gl.get_shader_info_log(shader)).into()
            );
        }
        Ok(shader)
    }
}
