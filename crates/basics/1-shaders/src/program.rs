//! From two files of GLSL to a program on the GPU.

use glkit::prelude::*;

pub fn link(gl: &Gl, vertex: Source, fragment: Source) -> Result<glow::Program> {
    let shaders = [
        compile(gl, glow::VERTEX_SHADER, &vertex)?,
        compile(gl, glow::FRAGMENT_SHADER, &fragment)?,
    ];
    unsafe {
        let program = gl.create_program()?;
        for shader in shaders {
            gl.attach_shader(program, shader);
            // GL puts this off for as long as the shader is attached.
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            bail!("{vertex} and {fragment} do not link:\n{}", gl.get_program_info_log(program));
        }
        Ok(program)
    }
}

fn compile(gl: &Gl, kind: u32, file: &Source) -> Result<glow::Shader> {
    unsafe {
        let shader = gl.create_shader(kind)?;
        gl.shader_source(shader, &file.glsl()?);
        gl.compile_shader(shader);
        // GL says nothing of a failure unless it is asked.
        if !gl.get_shader_compile_status(shader) {
            bail!("{file} does not compile:\n{}", gl.get_shader_info_log(shader));
        }
        Ok(shader)
    }
}
