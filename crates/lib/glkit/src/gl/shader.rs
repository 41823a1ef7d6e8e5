//! Compiling GLSL, and turning any driver's log into an error with a file and a line.

use std::fmt;

use anyhow::Result;
use glow::HasContext;

use super::glsl::{Glsl, without_comments};
use crate::{Gl, Source};

/// Shaders keep to what both of these accept. A browser has only the second.
const DESKTOP_VERSION: &str = "#version 330 core";
const WEB_VERSION: &str = "#version 300 es\n\
    precision highp float; precision highp int;\n\
    precision highp sampler2D; precision highp sampler2DShadow;\n\
    precision highp samplerCube; precision highp samplerCubeShadow;\n\
    precision highp sampler2DArray; precision highp sampler2DArrayShadow;\n#line 1\n";

impl Source {
    /// The file as GLSL, for `shader_source`. It is the file's text, except in a browser, where a
    /// first line of `#version 330 core` becomes WebGL's name for that language, `#version 300 es`.
    pub fn glsl(&self) -> Result<String> {
        self.read_as(|text| for_this_platform(text.into()))
    }

    fn read_as(&self, shader: fn(&str) -> String) -> Result<String> {
        let file_text = self.text()?;
        let text = shader(&file_text);
        Glsl::note_file(&text, self.to_string(), file_text);
        Ok(text)
    }
}

/// GLSL that need not name its version, ready for `shader_source`.
pub fn as_shader(text: &str) -> String {
    for_this_platform(with_version(text))
}

fn for_this_platform(text: String) -> String {
    match text.strip_prefix(DESKTOP_VERSION) {
        Some(rest) if cfg!(target_arch = "wasm32") => format!("{WEB_VERSION}{rest}"),
        _ => text,
    }
}

/// A shader that names no version is given ours. `#line` makes the driver count as an editor does.
fn with_version(text: &str) -> String {
    let is_version = |line: &str| line.replace([' ', '\t'], "").starts_with("#version");
    if without_comments(text).lines().any(is_version) {
        text.to_owned()
    } else {
        format!("{DESKTOP_VERSION}\n#line 1\n{text}")
    }
}

/// GLSL that does not compile or link. Saving the file can mend it, so a window stays open.
#[derive(Debug)]
pub struct ShaderError(pub String);

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for ShaderError {}

/// Compiles a shader and attaches it to `program`, with which it is freed.
#[track_caller]
pub fn attach(gl: &Gl, program: glow::Program, kind: u32, file: &Source) -> Result<()> {
    let text = file.read_as(as_shader)?;
    unsafe {
        let shader = gl.create_shader(kind)?;
        gl.shader_source(shader, &text);
        let compiled = gl.compile(shader);
        gl.attach_shader(program, shader);
        gl.delete_shader(shader);
        Ok(compiled.map_err(ShaderError)?)
    }
}

/// The first few errors in a log, each with the line that it is about.
pub fn explain(file: &str, text: &str, log: &str) -> String {
    let entries = log.lines().filter(|entry| entry.to_lowercase().contains("error")).take(3);
    let explained = entries.map(|entry| match locate(entry) {
        Some((number, message)) => {
            // A missing semicolon is noticed only on the line after it.
            let numbered = (1..).zip(text.lines()).skip(number.saturating_sub(2));
            let shown =
                numbered.take(number.min(2)).map(|(at, line)| format!("\n{at:>5} | {line}"));
            format!("\n{file}:{number}: {message}{}", shown.collect::<String>())
        }
        None => format!("\n{file}: {entry}"),
    });
    format!("a shader does not compile{}", explained.collect::<String>())
}

/// Splits a log entry into its line number and its message. Every maker has its own form.
fn locate(entry: &str) -> Option<(usize, &str)> {
    let rest = entry.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (number, rest) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
    Some((number.parse().ok()?, rest.split_once(':')?.1.trim().trim_start_matches("error: ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_makers_log_gives_its_line() {
        assert_eq!(locate("0:12(5): error: `x' undeclared"), Some((12, "`x' undeclared")));
        assert_eq!(locate("0(7) : error C1008: undefined"), Some((7, "error C1008: undefined")));
        assert_eq!(locate("ERROR: 0:3: 'x' : undeclared"), Some((3, "'x' : undeclared")));
        assert_eq!(locate("ERROR: 2 compilation errors."), None);
    }

    #[test]
    fn only_a_shader_with_no_version_is_given_one() {
        for own in ["#version 410 core\n", "// Mine.\r\n  # version 300 es\r\n"] {
            assert_eq!(with_version(own), own);
        }
        assert!(with_version("/* Not\n#version 120 */\n").starts_with("#version 330 core\n"));
    }

    #[test]
    fn a_mangled_log_never_panics() {
        let mut random = fastrand::Rng::with_seed(2);
        let pieces = ["uniform ", "/", "*", "\n", ";", "é", "0:", "0(", "9", "x ", "ERROR: ", "["];
        for _ in 0..2000 {
            let text: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert!(explain("a.frag", &text, &text).starts_with("a shader"));
        }
    }
}
