//! All that goes into one call.

use std::collections::BTreeSet;

use probe::Capture;
use probe::capture::{
    Call, Clear, Draw, Numbers, Sampler, Setting, Uniform, Vertices, Work, counted,
};

use super::picture::{Colour, tint};

/// How many of a draw's corners are listed.
const MOST_CORNERS: usize = 24;

/// One thing to show. In its words, whatever stands between backticks is code.
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Part {
    Words(String),
    Warning(String),
    Aside(String),
    /// Words about the fragments that have this tint.
    Tinted(Colour, String),
    /// A matrix's value has several lines.
    Uniform {
        name: String,
        value: String,
        origin: String,
    },
    /// One of the capture's textures.
    Thumbnail(usize),
    /// Its first row names the columns.
    Table(Vec<Vec<String>>),
    Section {
        title: String,
        is_open: bool,
        parts: Vec<Part>,
    },
}

pub fn of(capture: &Capture, call: &Call) -> Vec<Part> {
    let section =
        |title: &str, is_open, parts| Part::Section { title: title.into(), is_open, parts };
    let mut parts = match &call.work {
        Work::Draw(draw) => fragments(draw),
        Work::Clear(clear) => clear_values(clear),
    };
    parts.push(section("State", true, state(call)));
    let Some(draw) = call.draw() else { return parts };

    parts.push(section("Uniforms", true, draw.uniforms.iter().map(uniform).collect()));
    for it in &draw.samplers {
        parts.push(section(&format!("Sampler {}", it.name), true, sampler(capture, it)));
    }
    parts.push(section("Vertices", false, vertices(&draw.vertices)));
    let shaders = [&draw.vertex_shader, &draw.fragment_shader];
    parts.push(section("Shaders", false, shaders.map(|it| Part::Words(it.name.clone())).into()));
    parts
}

fn clear_values(Clear { colour, depth, stencil, .. }: &Clear) -> Vec<Part> {
    let values = [
        colour.map(|it| format!("`clear_color` is {:.3}", Numbers(&it))),
        depth.map(|it| format!("`clear_depth` is {it}")),
        stencil.map(|it| format!("`clear_stencil` is {it}")),
    ];
    values.into_iter().flatten().map(Part::Words).collect()
}

fn fragments(draw: &Draw) -> Vec<Part> {
    let Some(tally) = draw.fragments.as_ref().map(|it| it.tally()) else { return Vec::new() };
    if tally.is_empty() {
        let why = draw.vertices.out_of_view().filter(|_| draw.vertices.is_whole());
        let why = why.map(|why| format!(": every corner {why}")).unwrap_or_default();
        return vec![Part::Warning(format!("It covers no pixel{why}."))];
    }
    let share = |(fate, count)| {
        Part::Tinted(tint(fate), format!("At {}, its fragment {fate}.", counted(count, "pixel")))
    };
    tally.into_iter().map(share).collect()
}

fn state(call: &Call) -> Vec<Part> {
    // The three that a beginner asks about first are told even where they are off.
    let always = [Setting::Viewport, Setting::DepthTest, Setting::Blending];
    let always = always.iter().filter(|_| call.draw().is_some());
    let settings: BTreeSet<_> = call.settings.changed.keys().chain(always).collect();
    settings
        .into_iter()
        .map(|&setting| Part::Words(call.settings.get(setting).to_string()))
        .collect()
}

fn uniform(uniform: &Uniform) -> Part {
    let origin = match &uniform.set_at {
        Some(line) => format!("Set at {line}"),
        None => "It has not been seen to be set.".into(),
    };
    Part::Uniform { name: uniform.name.clone(), value: uniform.to_string(), origin }
}

fn sampler(capture: &Capture, Sampler { unit, texture, parameters, .. }: &Sampler) -> Vec<Part> {
    let Some(index) = *texture else { return vec![Part::Words(format!("Unit {unit} is empty."))] };
    let texture = &capture.textures[index];
    let mut parts = vec![Part::Words(format!("Unit {unit} holds {texture}."))];
    parts.extend((!texture.thumbnail.is_empty()).then_some(Part::Thumbnail(index)));
    parts.extend(parameters.iter().map(|(name, it)| Part::Words(format!("`{name}` is `{it}`"))));
    parts
}

fn vertices(vertices: &Vertices) -> Vec<Part> {
    let names = vertices.attributes.iter().map(|attribute| attribute.name.as_str());
    let names = ["#"].into_iter().chain(names).chain(["gl_Position"]);
    let mut rows = vec![names.map(String::from).collect()];
    for (corner, index) in vertices.indices.iter().enumerate().take(MOST_CORNERS) {
        let inputs = vertices.attributes.iter().map(|it| &it.values[corner][..it.width]);
        let values = inputs.chain(vertices.clip.get(corner).map(|clip| &clip[..]));
        let values = values.map(|values| format!("{:.3}", Numbers(values)));
        rows.push([index.to_string()].into_iter().chain(values).collect());
    }
    let mut parts =
        vec![Part::Words(format!("{vertices}, as `{}`", vertices.mode)), Part::Table(rows)];
    if vertices.indices.len() > MOST_CORNERS || !vertices.is_whole() {
        parts.push(Part::Aside("These are only some of its corners.".into()));
    }
    parts
}
