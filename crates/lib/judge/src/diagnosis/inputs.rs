//! Findings on a draw's program: its uniforms, its textures, and the shaders themselves.

use probe::capture::{Draw, Sampler, Shader, Texture, Uniform};

use super::pairing::{Pair, Pairing};
use super::side::Drawn;
use super::state::FIRST;
use super::{Finding, Stage};
use crate::regions::agree;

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
    let right = match yours.rows {
        1 => format!("At {}, `{name}` should be {right}.", pair.yours.made),
        _ => format!("At {}, `{name}` is\n{yours}\nand should be\n{right}", pair.yours.made),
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

/// The first sampler that reads something else; and the target as which a right program has drawn
/// what it should read, if the texels are what differs.
pub fn texture(pair: &Pair) -> Option<(Finding, Option<usize>)> {
    let (yours, right) = (&pair.yours.draw.samplers, &pair.right.draw.samplers);
    let is_only = yours.len() == 1 && right.len() == 1;
    yours.iter().find_map(|sampler| {
        let its = right.iter().find(|it| is_only || it.name == sampler.name)?;
        of_sampler(pair, sampler, its)
    })
}

fn of_sampler(pair: &Pair, yours: &Sampler, right: &Sampler) -> Option<(Finding, Option<usize>)> {
    let found = &pair.yours.made.capture.textures[yours.texture?];
    let wanted = &pair.right.made.capture.textures[right.texture?];
    let Sampler { name, unit, .. } = yours;
    let finding = |cause, value: &str, right| {
        Finding::new(Stage::Textures, name, cause).with_value(value).with_right(right)
    };
    if let Some(how) = texels(found, wanted) {
        let cause = format!(
            "Its sampler `{name}` reads unit {unit}, which holds {found}{how}. That {FIRST}."
        );
        let described = format!("{wanted}{}", flat(wanted));
        let right = match described == found.to_string() {
            true => String::new(),
            false => format!("At {}, `{name}` should read {described}.", pair.yours.made),
        };
        // If another texture has been drawn, it may be the wrong one that is read.
        let has_a_pass =
            pair.yours.made.capture.draws().any(|(_, call, _)| !call.target.is_screen());
        let drawn_as = wanted.drawn_as.filter(|_| found.drawn_as.is_some() || !has_a_pass);
        return Some((finding(cause, &format!("{found}{how}"), right), drawn_as));
    }
    let ((parameter, value), (_, wanted_value)) =
        yours.parameters.iter().zip(&right.parameters).find(|(a, b)| a != b)?;
    let cause = format!(
        "Its sampler `{name}` reads the right texels. Their `{parameter}` is `{value}`, which {FIRST}."
    );
    let right = format!(
        "The texture that `{name}` reads should have `{wanted_value}` as its `{parameter}`."
    );
    // However one colour is filtered, it is the same.
    flat(wanted).is_empty().then(|| (finding(cause, &format!("{parameter} {value}"), right), None))
}

/// How two textures' texels differ, as the end of a sentence on the first.
fn texels(found: &Texture, wanted: &Texture) -> Option<String> {
    if !flat(wanted).is_empty() && flat(found) == flat(wanted) {
        return None;
    }
    let wrong = |these: &[[u8; 4]]| {
        these.iter().zip(&wanted.thumbnail).filter(|(a, b)| !agree(**a, **b, 2)).count()
    };
    let is_resized = found.size.zip(wanted.size).is_some_and(|(a, b)| a != b);
    if is_resized || found.thumbnail.len() != wanted.thumbnail.len() {
        return is_resized.then(|| flat(found));
    }
    let (wrong_as_it_is, rows) =
        (wrong(&found.thumbnail), found.thumbnail.rchunks(found.thumbnail_width.max(1)));
    match wrong(&rows.collect::<Vec<_>>().concat()) {
        _ if wrong_as_it_is * 400 <= wanted.thumbnail.len() => None,
        wrong_turned_over if wrong_turned_over * 4 < wrong_as_it_is => {
            Some(" that is upside down".into())
        }
        _ if flat(found).is_empty() => Some(" of other texels".into()),
        _ => Some(flat(found)),
    }
}

/// As ` that is (255, 0, 0, 255) all over`, if it is of one colour.
fn flat(texture: &Texture) -> String {
    match texture.thumbnail.first().filter(|first| texture.thumbnail.iter().all(|it| it == *first))
    {
        Some([depth, ..]) if texture.is_depth => {
            format!(" that is {:.2} all over", f32::from(*depth) / 255.0)
        }
        Some([red, green, blue, alpha]) => {
            format!(" that is ({red}, {green}, {blue}, {alpha}) all over")
        }
        None => String::new(),
    }
}
