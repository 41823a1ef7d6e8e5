//! Findings on a draw's program: its uniforms, and the shaders themselves.

use probe::capture::{Draw, Shader, Uniform};

use super::pairing::{Pair, Pairing};
use super::side::Drawn;
use super::state::FIRST;
use super::{Finding, Stage};

/// How far apart two values may be, as a share of the largest number in them. The first leaves room
/// for a choice such as a small offset, and the second only for rounding.
pub const LOOSELY: f32 = 0.005;
pub const TIGHTLY: f32 = 2e-6;

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Vertex,
    Fragment,
}

impl Reader {
    pub const BOTH: [Self; 2] = [Self::Vertex, Self::Fragment];

    pub fn shader(self, draw: &Draw) -> &Shader {
        match self {
            Self::Vertex => &draw.vertex_shader,
            Self::Fragment => &draw.fragment_shader,
        }
    }

    fn uniforms(self, draw: &Draw) -> Vec<&Uniform> {
        let declares = |it: &&Uniform| {
            let stem = it.name.split(['.', '[']).next();
            self.shader(draw).declares.iter().any(|name| Some(name.as_str()) == stem)
        };
        draw.uniforms.iter().filter(declares).collect()
    }
}

pub fn same_values(a: &Uniform, b: &Uniform, tolerance: f32) -> bool {
    let largest = b.values.iter().fold(0.0_f32, |most, it| most.max(it.abs()));
    a.values.len() == b.values.len()
        && a.values.iter().zip(&b.values).all(|(a, b)| (a - b).abs() <= tolerance * largest + 1e-9)
}

/// One shader's uniforms in both programs.
struct Matched<'a> {
    /// By their names; or where those differ, as the only two of a type.
    pairs: Vec<(&'a Uniform, &'a Uniform)>,
    /// The student's, that are like nothing of a right program's.
    own: Vec<&'a Uniform>,
    /// A right program's, that are like nothing of the student's.
    lacking: Vec<&'a Uniform>,
}

fn matched<'a>(pair: &Pair<'a>, reader: Reader) -> Matched<'a> {
    let (mut own, mut lacking) =
        (reader.uniforms(pair.yours.draw), reader.uniforms(pair.right.draw));
    let mut pairs = Vec::new();
    let mut pair_off = |is_match: &dyn Fn(&Uniform, &Uniform) -> bool| {
        own.retain(|&yours| {
            let is_like = |right: &Uniform| {
                (yours.rows, yours.values.len()) == (right.rows, right.values.len())
            };
            let found = lacking.iter().position(|&right| is_like(right) && is_match(yours, right));
            pairs.extend(found.map(|index| (yours, lacking.remove(index))));
            found.is_none()
        });
    };
    pair_off(&|yours, right| yours.name == right.name);
    pair_off(&|yours, right| same_values(yours, right, LOOSELY));
    if let ([yours], [right]) = (&own[..], &lacking[..])
        && (yours.rows, yours.values.len()) == (right.rows, right.values.len())
    {
        pairs.push((own.remove(0), lacking.remove(0)));
    }
    Matched { pairs, own, lacking }
}

/// The student's uniforms whose values are not a right program's, each with that program's.
pub fn differing<'a>(
    pair: &Pair<'a>,
    reader: Reader,
    tolerance: f32,
) -> impl Iterator<Item = (&'a Uniform, &'a Uniform)> + use<'a> {
    matched(pair, reader).pairs.into_iter().filter(move |(a, b)| !same_values(a, b, tolerance))
}

/// The first of a shader's uniforms that differs.
pub fn uniform(pair: &Pair, reader: Reader, tolerance: f32) -> Option<Finding> {
    let (yours, right) = differing(pair, reader, tolerance).next()?;
    let name = &yours.name;
    let cause = format!("Its uniform `{name}`{}, {FIRST}.", provenance(yours));
    let elements = yours.elements().into_iter().zip(right.elements());
    let (found, wanted) = { elements }.find(|(a, b)| !same_values(a, b, tolerance))?;
    let (made, element) = (pair.yours.made, &found.name);
    let right = match yours.rows {
        1 => format!("At {made}, `{element}` should be {wanted}."),
        _ => format!("At {made}, `{element}` is\n{found}\nand should be\n{wanted}"),
    };
    Some(Finding::new(Stage::Uniforms, name, cause).with_value(yours).with_right(right))
}

/// As `, which src/main.rs:80 set to 0.5`.
pub fn provenance(uniform: &Uniform) -> String {
    let is_short = uniform.values.len() <= 4;
    match &uniform.set_at {
        Some(line) if is_short => format!(", which {line} set to {uniform}"),
        Some(line) => format!(", which {line} set"),
        None if uniform.values.iter().all(|&it| it == 0.0) => {
            ", which is still 0, as before it is set".into()
        }
        None if is_short => format!(", which is {uniform}"),
        None => ", as it stands at this call".into(),
    }
}

pub fn same_shader(pair: &Pair, reader: Reader) -> bool {
    let digest = reader.shader(pair.yours.draw).digest;
    digest.is_some() && digest == reader.shader(pair.right.draw).digest
}

/// The shader, once nothing that goes into it is found to differ. One that is word for word a right
/// program's is never blamed.
pub fn shader(pair: &Pair, reader: Reader) -> Option<Finding> {
    let Draw { vertex_shader, fragment_shader, .. } = pair.yours.draw;
    let (vertex, fragment) = (&vertex_shader.name, &fragment_shader.name);
    let (stage, blamed, reader) =
        match (reader, same_shader(pair, Reader::Vertex), same_shader(pair, Reader::Fragment)) {
            (Reader::Vertex, true, _) | (Reader::Fragment, true, true) => return None,
            (Reader::Vertex, ..) => (Stage::VertexShader, vertex.clone(), reader),
            (_, true, false) => (Stage::FragmentShader, fragment.clone(), reader),
            (_, false, true) => {
                (Stage::VertexShader, format!("what {vertex} passes on"), Reader::Vertex)
            }
            (_, false, false) => (
                Stage::FragmentShader,
                format!("{fragment}, or in what {vertex} passes to it"),
                reader,
            ),
        };
    let inputs = match (reader, pair.yours.draw.samplers.is_empty()) {
        (Reader::Fragment, false) => "vertices, textures and uniforms",
        _ => "vertices and uniforms",
    };
    let Matched { own, lacking, .. } = matched(pair, reader);
    let mut cause = match &own[..] {
        [] => format!("Its {inputs} agree with a right program's, so the fault is in {blamed}."),
        own => {
            let own: Vec<_> =
                own.iter().map(|it| format!("`{}`{}", it.name, provenance(it))).collect();
            format!(
                "The fault is in {blamed}, or in a uniform that we cannot compare: {}.",
                own.join("; ")
            )
        }
    };
    let shader = reader.shader(pair.yours.draw);
    let needed =
        lacking.iter().map(|it| &it.name).chain(pair.right.draw.samplers.iter().map(|it| &it.name));
    let is_used = |name: &String| {
        pair.yours.draw.uniforms.iter().any(|it| it.name == *name)
            || pair.yours.draw.samplers.iter().any(|it| it.name == *name)
    };
    if let Some(idle) = { needed }.find(|name| shader.declares.contains(name) && !is_used(name)) {
        cause += &format!(" It declares `{idle}`, and nothing that it gives out depends on that.");
    }
    if shader.shows {
        cause += " It calls `show`, which takes the place of its colour.";
    }
    Some(Finding::new(stage, &shader.name, cause))
}

/// The fragment shader is one that the student's program has for another draw, as a right one does.
pub fn program(pair: &Pair, pairing: &Pairing) -> Option<Finding> {
    let digest = |drawn: Drawn| drawn.draw.fragment_shader.digest;
    let is_its_place = |other: &&Pair| {
        digest(other.yours) == digest(pair.yours)
            && digest(other.right) != digest(pair.right)
            && other.yours.draw.uniforms.iter().map(|it| &it.name).eq(other
                .right
                .draw
                .uniforms
                .iter()
                .map(|it| &it.name))
    };
    let samplers = |drawn: Drawn| drawn.draw.samplers.len();
    let other = pairing
        .pairs
        .iter()
        .find(is_its_place)
        .filter(|_| samplers(pair.yours) != samplers(pair.right))?;
    let name = &pair.yours.draw.fragment_shader.name;
    let cause = format!(
        "The program in use is that of {name}, as for {}. A right program has another for this draw.",
        other.yours.made
    );
    Some(Finding::new(Stage::FragmentShader, "program", cause))
}
