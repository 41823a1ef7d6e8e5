use std::collections::HashMap;

use anyhow::Result;
use glow::HasContext;

use super::Gl;
use super::shader::{self, ShaderError};
use super::uniform::{Uniform, glsl_type};
use files::spelling;

use crate::Source;

/// A vertex shader and a fragment shader, linked.
pub struct Program {
    gl: Gl,
    id: glow::Program,
    /// The uniforms that the compiler kept, with their GL types.
    active: HashMap<String, (glow::UniformLocation, u32)>,
    /// The uniforms that the shaders declare. Setting one that the compiler dropped is no error.
    declared: Vec<String>,
}

impl Program {
    /// Compiles and links two shaders, each from [`shader!`](crate::shader).
    #[track_caller]
    pub fn new(gl: &Gl, vertex: Source, fragment: Source) -> Result<Self> {
        gl.note_wrapper("Program", "`create_program` and `create_shader`");
        let id = unsafe { gl.create_program() }?;
        let mut program = Self { gl: gl.clone(), id, active: HashMap::new(), declared: Vec::new() };
        for (kind, file) in [(glow::VERTEX_SHADER, &vertex), (glow::FRAGMENT_SHADER, &fragment)] {
            shader::attach(gl, id, kind, file)?;
        }
        gl.link(id)
            .map_err(|log| ShaderError(format!("{vertex} and {fragment} do not link\n{log}")))?;
        program.declared = gl.ledger().programs[&id].declared();
        unsafe {
            let active = (0..gl.get_active_uniforms(id)).filter_map(|index| {
                let glow::ActiveUniform { name, utype, .. } = gl.get_active_uniform(id, index)?;
                let name = name.trim_end_matches("[0]");
                Some((name.to_owned(), (gl.get_uniform_location(id, name)?, utype)))
            });
            program.active = active.collect();
        }
        Ok(program)
    }

    /// The program's name in GL calls.
    pub fn id(&self) -> glow::Program {
        self.id
    }

    /// `glUseProgram`: draw calls run this program from now on.
    #[track_caller]
    pub fn bind(&self) {
        unsafe { self.gl.use_program(Some(self.id)) }
    }

    /// `glUniform…`: binds the program, and gives a uniform the value that it keeps until it is set
    /// again. A sampler takes the number of a texture unit, and an array takes a slice.
    #[track_caller]
    pub fn set(&self, name: &str, value: impl Uniform) {
        self.set_any(name, &value);
    }

    #[track_caller]
    fn set_any(&self, name: &str, value: &dyn Uniform) {
        self.bind();
        if !value.is_finite() {
            return self.gl.report(format!(
                "the value for `{name}` holds a NaN or an infinity. Look for a division by zero, \
                 or a vector of length zero that is normalised"
            ));
        }
        let stem = name.split(['[', '.']).next().unwrap_or(name);
        match self.active.get(name) {
            Some((location, kind)) if value.fits(*kind) => {
                self.gl.note_uniform(Some(location));
                value.upload(self.gl.raw(), location)
            }
            Some((_, kind)) => self.gl.report(format!(
                "the shader declares `{name}` as {}, and it is given {}",
                glsl_type(*kind),
                glsl_type(value.kind()),
            )),
            // One element of an array, or a uniform that the compiler found no use for.
            None if self.declared.iter().any(|declared| declared == stem) => {
                if let Some(location) = unsafe { self.gl.raw().get_uniform_location(self.id, name) }
                {
                    value.upload(self.gl.raw(), &location);
                }
            }
            None => {
                let names: Vec<_> = self.declared.iter().map(String::as_str).collect();
                let advice = spelling::advice(name, &names);
                self.gl.report(format!("the shaders declare no uniform `{name}`{advice}"));
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        unsafe { self.gl.raw().delete_program(self.id) }
    }
}
