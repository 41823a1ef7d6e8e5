//! Shaders, programs and uniforms.

use std::ops::Deref;
use std::rc::Rc;

use files::spelling;
use glow::{HasContext, Program, Shader, UniformLocation};

use crate::Gl;
use crate::gl::glsl::Glsl;
use crate::gl::ledger::Line;
use crate::gl::shader;

impl Gl {
    #[track_caller]
    pub unsafe fn shader_source(&self, shader: Shader, source: &str) {
        let glsl = Glsl::new(source);
        unsafe { self.deref().shader_source(shader, &glsl.for_driver()) };
        self.ledger().shaders.insert(shader, Rc::new(glsl));
    }

    #[track_caller]
    pub unsafe fn compile_shader(&self, shader: Shader) {
        if let Err(failure) = self.compile(shader) {
            self.report_last(failure);
        }
    }

    /// Compiles a shader, and explains its log if that fails.
    #[track_caller]
    pub(in crate::gl) fn compile(&self, shader: Shader) -> Result<(), String> {
        unsafe { self.deref().compile_shader(shader) };
        if unsafe { self.get_shader_compile_status(shader) } {
            return Ok(());
        }
        let log = unsafe { self.get_shader_info_log(shader) };
        Err(match self.ledger().shaders.get(&shader) {
            Some(glsl) => shader::explain(&glsl.name, &glsl.file_text, &log),
            None => "this shader has no source to compile. Call `shader_source` first".into(),
        })
    }

    #[track_caller]
    pub unsafe fn attach_shader(&self, program: Program, shader: Shader) {
        unsafe { self.deref().attach_shader(program, shader) };
        self.ledger().programs.entry(program).or_default().attached.push(shader);
    }

    #[track_caller]
    pub unsafe fn transform_feedback_varyings(&self, program: Program, names: &[&str], mode: u32) {
        unsafe { self.deref().transform_feedback_varyings(program, names, mode) };
        self.ledger().programs.entry(program).or_default().tells_positions = Some(false);
    }

    #[track_caller]
    pub unsafe fn link_program(&self, program: Program) {
        if let Err(log) = self.link(program) {
            self.report_last(format!("the program does not link\n{log}"));
        }
    }

    /// Links a program so that a capture can ask where its vertices land. An error is its log.
    #[track_caller]
    pub(in crate::gl) fn link(&self, program: Program) -> Result<(), String> {
        let gl = self.deref();
        let ledger = &mut *self.ledger();
        let linked = ledger.programs.entry(program).or_default();
        let shaders = linked.attached.iter().filter_map(|shader| ledger.shaders.get(shader));
        linked.shaders = shaders.cloned().collect();
        linked.uniforms.clear();

        let link_with = |outputs: Option<&[&str]>| unsafe {
            if let Some(outputs) = outputs {
                gl.transform_feedback_varyings(program, outputs, glow::INTERLEAVED_ATTRIBS);
            }
            gl.link_program(program);
            gl.get_program_link_status(program)
        };
        let is_free = linked.tells_positions != Some(false);
        if is_free && link_with(Some(&["gl_Position"])) {
            linked.tells_positions = Some(true);
            return Ok(());
        }
        // Our request must be neither the cause of a failure nor in its log.
        linked.tells_positions = linked.tells_positions.filter(|tells| !tells);
        match link_with(is_free.then_some(&[])) {
            true => Ok(()),
            false => Err(unsafe { gl.get_program_info_log(program) }.trim().into()),
        }
    }

    #[track_caller]
    pub unsafe fn get_uniform_location(
        &self,
        program: Program,
        name: &str,
    ) -> Option<UniformLocation> {
        let Some(location) = (unsafe { self.deref().get_uniform_location(program, name) }) else {
            // A lesson may well offer a program more than it takes, but not a name that is nearly right.
            let declared = self.ledger().programs.get(&program)?.declared();
            let advice =
                spelling::advice(name, &declared.iter().map(String::as_str).collect::<Vec<_>>());
            if !declared.iter().any(|it| name.split(['[', '.']).next() == Some(it))
                && advice.ends_with('?')
            {
                self.doubt(
                    Line::here(),
                    format!("the shaders declare no uniform `{name}`{advice}"),
                );
            }
            return None;
        };
        let mut ledger = self.ledger();
        let uniforms = &mut ledger.programs.entry(program).or_default().uniforms;
        let set_at = uniforms.get(name).and_then(|(_, line)| *line);
        uniforms.insert(name.into(), (Clone::clone(&location), set_at));
        Some(location)
    }

    /// Notes the line that sets a uniform, and says whether it would reach the program meant.
    #[track_caller]
    pub(in crate::gl) fn note_uniform(&self, location: Option<&UniformLocation>) -> bool {
        let Some(location) = location.filter(|_| self.is_checking()) else { return true };
        let in_use = unsafe { self.get_parameter_program(glow::CURRENT_PROGRAM) };
        let mut ledger = self.ledger();
        let linked = in_use.and_then(|program| ledger.programs.get_mut(&program));
        let known = linked.into_iter().flat_map(|linked| linked.uniforms.values_mut());
        if let Some((_, set_at)) = { known }.find(|(known, _)| known == location) {
            *set_at = Some(Line::here());
            return true;
        }
        let mut elsewhere = ledger.programs.values().flat_map(|linked| &linked.uniforms);
        if in_use.is_some() && !elsewhere.any(|(_, (known, _))| known == location) {
            return true;
        }
        let remedy = "and a `uniform_` call acts on the program in use. Call `use_program` first";
        match in_use {
            None => self.report(format!("no program is in use, {remedy}")),
            Some(_) => self.doubt(Line::here(), format!("this location is another's, {remedy}")),
        }
        in_use.is_some()
    }
}

macro_rules! uniform_setters {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {
        impl Gl {$(
            #[track_caller]
            pub unsafe fn $name(&self, location: Option<&UniformLocation>, $($argument: $type),*) {
                if self.note_uniform(location) {
                    unsafe { self.deref().$name(location, $($argument),*) }
                }
            }
        )*}
    };
}

uniform_setters! {
    uniform_1_i32(x: i32);
    uniform_1_f32(x: f32);
    uniform_2_f32(x: f32, y: f32);
    uniform_3_f32(x: f32, y: f32, z: f32);
    uniform_4_f32(x: f32, y: f32, z: f32, w: f32);
    uniform_1_f32_slice(values: &[f32]);
    uniform_2_f32_slice(values: &[f32]);
    uniform_3_f32_slice(values: &[f32]);
    uniform_4_f32_slice(values: &[f32]);
    uniform_matrix_3_f32_slice(transpose: bool, values: &[f32]);
    uniform_matrix_4_f32_slice(transpose: bool, values: &[f32]);
}
