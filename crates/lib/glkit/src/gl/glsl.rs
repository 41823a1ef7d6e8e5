//! What can be told from a shader's text, and the function `show` that any fragment shader may call.

use std::cell::RefCell;
use std::collections::HashMap;

use probe::capture::Shader;

/// While this uniform is true, a shader that calls `show` gives how many numbers it was shown.
pub const ASKS_COUNT: &str = "show_asks_count";

/// `show` for each type, on one line. The shader's own `main` runs within the one that follows it.
const SHOW: &str = "uniform bool show_asks_count; highp vec4 show_value; int show_count = 0; \
    void show(highp vec4 it) { show_value = it; show_count = 4; } \
    void show(highp vec3 it) { show(vec4(it, 1.0)); show_count = 3; } \
    void show(highp vec2 it) { show(vec4(it, 0.0, 1.0)); show_count = 2; } \
    void show(highp float it) { show(vec3(it)); show_count = 1; } \
    void show(int it) { show(float(it)); } \
    void show(bool it) { show(float(it)); }\n\
    #define main show_main";

thread_local! {
    /// The name and the text of the file that each shader came from, by the text that GL is given.
    static FILES: RefCell<HashMap<String, (String, String)>> = RefCell::default();
}

pub struct Glsl {
    pub name: String,
    /// As its author sees it, for quoting.
    pub file_text: String,
    pub is_vertex: bool,
    pub digest: u32,
    pub uniforms: Vec<String>,
    pub discards: bool,
    pub reads_facing: bool,
    pub writes_depth: bool,
    text: String,
    /// The colour output and its type, if the shader calls `show`.
    shown_in: Option<(String, String)>,
}

impl Glsl {
    /// Notes that `text` is made from a file.
    pub fn note_file(text: &str, name: String, file_text: String) {
        FILES.with_borrow_mut(|files| files.insert(text.into(), (name, file_text)));
    }

    pub fn new(text: &str) -> Self {
        let code = without_comments(text);
        let has = |word| words(&code).any(|it| it == word);
        let is_vertex = has("gl_Position");
        let unnamed = if is_vertex { "the vertex shader" } else { "the fragment shader" };
        let file = FILES.with_borrow(|files| files.get(text).cloned());
        let (name, file_text) = file.unwrap_or((unnamed.into(), text.into()));

        // What a platform puts at the top is not the author's.
        let is_own = |line: &&str| {
            !["#version", "#line", "precision"].iter().any(|it| line.trim().starts_with(it))
        };
        let letters: String = code.lines().filter(is_own).flat_map(str::split_whitespace).collect();
        Self {
            name,
            file_text,
            is_vertex,
            digest: crc32fast::hash(letters.as_bytes()),
            uniforms: declared("uniform", &code).into_iter().map(|(_, name)| name).collect(),
            discards: has("discard"),
            reads_facing: has(Shader::FACING),
            writes_depth: has("gl_FragDepth"),
            text: text.into(),
            shown_in: declared("out", &code)
                .into_iter()
                .next()
                .filter(|_| !is_vertex && calls_show(&code)),
        }
    }

    pub fn shows(&self) -> bool {
        self.shown_in.is_some()
    }

    /// The text, with `show` defined if it is called. Its lines keep their numbers.
    pub fn for_driver(&self) -> String {
        let Some((kind, output)) = &self.shown_in else { return self.text.clone() };
        let lines: Vec<_> = self.text.lines().collect();
        let is_header = |line: &&str| {
            ["#version", "#extension", "#line"].iter().any(|it| line.trim().starts_with(it))
        };
        let start = lines.iter().rposition(is_header).map_or(0, |last| last + 1);
        let (header, body) = (lines[..start].join("\n"), lines[start..].join("\n"));
        let number = if header.ends_with("#line 1") { 1 } else { start + 1 };
        format!(
            "{header}\n{SHOW}\n#line {number}\n{body}\n#undef main\nvoid main() {{ show_main(); \
             if (show_count > 0) {output} = {kind}(show_value); \
             if ({ASKS_COUNT}) {output} = {kind}(show_count); }}\n"
        )
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// Whether `show` is called, and is nothing of the shader's own.
fn calls_show(code: &str) -> bool {
    let words: Vec<_> = words(code).collect();
    let is_type =
        |word: &str| ["void", "bool", "int", "float"].contains(&word) || word.contains("vec");
    let mut uses = words.windows(2).filter(|pair| pair[1] == "show").peekable();
    uses.peek().is_some() && uses.all(|pair| !is_type(pair[0]))
}

/// The type and the name of each variable that is declared with a qualifier.
fn declared(qualifier: &str, code: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for statement in code.split(';') {
        // A function's parameter may be `out` too.
        let statement =
            statement.rsplit('}').next().filter(|it| qualifier != "out" || !it.contains('{'));
        let mut words = words(statement.unwrap_or_default());
        if words.any(|word| word == qualifier) {
            let is_name = |word: &&str| !word.starts_with(|it: char| it.is_numeric());
            let is_precision = |word: &&str| ["lowp", "mediump", "highp"].contains(word);
            let mut words = words.filter(|word| is_name(word) && !is_precision(word));
            let kind = words.next().unwrap_or_default();
            found.extend(words.map(|name| (kind.into(), name.into())));
        }
    }
    found
}

pub fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some((before, after)) = text.split_once('/') {
        code += before;
        let (gap, rest) = match after.as_bytes().first() {
            Some(b'/') => ('\n', after.split_once('\n').unwrap_or_default().1),
            Some(b'*') => (' ', after[1..].split_once("*/").unwrap_or_default().1),
            _ => ('/', after),
        };
        code.push(gap);
        text = rest;
    }
    code + text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_are_found_and_comments_are_not() {
        let text = "// uniform float old;\nuniform highp vec3 a, b[4]; /* uniform int c; */\n\
                    in vec2 uv;\nuniform\n  float d; // the last";
        assert_eq!(Glsl::new(text).uniforms, ["a", "b", "d"]);
    }

    #[test]
    fn only_code_counts_in_a_digest() {
        let digest = |text| Glsl::new(text).digest;
        assert_eq!(digest("#version 330 core\nx = a / b; // Why.\n"), digest("x=a/b;"));
        assert_ne!(digest("x = a / b;"), digest("x = a * b;"));
    }

    #[test]
    fn a_shaders_own_show_is_left_alone() {
        let shows = |text: &str| Glsl::new(&format!("out vec4 colour; {text}")).shows();
        assert!(shows("void main() { show(1.0); }"));
        assert!(!shows("void main() { /* show(1.0); */ }"));
        assert!(!shows("uniform bool show; void main() { if (show) discard; }"));
        assert!(!shows("vec3 show(float x) { return vec3(x); } void main() { show(1.0); }"));
    }

    #[test]
    fn mangled_text_never_panics_and_invents_no_name() {
        let mut random = fastrand::Rng::with_seed(2);
        let pieces =
            ["uniform ", "/", "*", "\n", ";", "é", "out ", "show(", "9", "x ", "#line", "}"];
        for _ in 0..2000 {
            let text: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let glsl = Glsl::new(&text);
            assert!(glsl.uniforms.iter().all(|name| text.contains(name)));
            assert_eq!(glsl.for_driver() != text, glsl.shows());
        }
    }
}
