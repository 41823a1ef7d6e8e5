//! All that goes into one call.

use egui::text::LayoutJob;
use egui::{Align, CollapsingHeader, Color32, FontSelection, Grid, RichText, Ui};
use probe::Capture;
use probe::capture::{Call, Draw, Numbers, Setting, Uniform, Vertices, Work, counted};

use super::FAINT;
use super::picture::{Picture, dot, tint};

const CODE: Color32 = Color32::from_rgb(130, 200, 255);
/// How many of a draw's corners are listed.
const MOST_CORNERS: usize = 24;

pub fn show(ui: &mut Ui, capture: &Capture, call: &Call, picture: &mut Picture) {
    match &call.work {
        Work::Draw(draw) => fragments(ui, draw),
        Work::Clear(clear) => {
            clear
                .colour
                .iter()
                .for_each(|it| prose(ui, &format!("`clear_color` is {:.3}", Numbers(it))));
            clear.depth.iter().for_each(|it| prose(ui, &format!("`clear_depth` is {it}")));
            clear.stencil.iter().for_each(|it| prose(ui, &format!("`clear_stencil` is {it}")));
        }
    }
    section(ui, "State", true, |ui| {
        // The three that a beginner asks about first are told even where they are off.
        let always = [Setting::Viewport, Setting::DepthTest, Setting::Blending];
        let always = &always[..if call.draw().is_some() { 3 } else { 0 }];
        let settings: std::collections::BTreeSet<_> =
            call.settings.changed.keys().chain(always).collect();
        settings.into_iter().for_each(|&setting| prose(ui, &call.settings.get(setting)));
    });
    let Some(draw) = call.draw() else { return };
    section(ui, "Uniforms", true, |ui| uniforms(ui, &draw.uniforms));
    for sampler in &draw.samplers {
        section(ui, &format!("Sampler {}", sampler.name), true, |ui| {
            let Some(index) = sampler.texture else {
                return prose(ui, &format!("Unit {} is empty.", sampler.unit));
            };
            prose(ui, &format!("Unit {} holds {}.", sampler.unit, capture.textures[index]));
            picture.thumbnail(ui, index, &capture.textures[index]);
            sampler
                .parameters
                .iter()
                .for_each(|(name, value)| prose(ui, &format!("`{name}` is `{value}`")));
        });
    }
    section(ui, "Vertices", false, |ui| vertices(ui, &draw.vertices));
    section(ui, "Shaders", false, |ui| {
        prose(ui, &format!("{}\n{}", draw.vertex_shader.name, draw.fragment_shader.name));
    });
}

fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong()).default_open(is_open).show(ui, contents);
}

fn fragments(ui: &mut Ui, draw: &Draw) {
    let Some(tally) = draw.fragments.as_ref().map(|fragments| fragments.tally()) else { return };
    if tally.is_empty() {
        let why = draw.vertices.out_of_view().filter(|_| draw.vertices.is_whole());
        let why = why.map(|why| format!(": every corner {why}")).unwrap_or_default();
        ui.label(
            RichText::new(format!("It covers no pixel{why}."))
                .color(Color32::from_rgb(255, 170, 40)),
        );
    }
    for (fate, count) in tally {
        ui.horizontal(|ui| {
            dot(ui, tint(fate));
            ui.label(format!("At {}, its fragment {fate}.", counted(count, "pixel")));
        });
    }
}

fn uniforms(ui: &mut Ui, uniforms: &[Uniform]) {
    for uniform in uniforms {
        let set_at = uniform.set_at.as_ref().map(|line| format!("Set at {line}"));
        let name = RichText::new(&uniform.name).monospace().color(CODE);
        let value = RichText::new(uniform.to_string()).monospace();
        let response = match uniform.rows {
            1 => ui.horizontal_wrapped(|ui| (ui.label(name), ui.label(value))).response,
            _ => {
                CollapsingHeader::new(name)
                    .show(ui, |ui| ui.label(value.size(11.0)))
                    .header_response
            }
        };
        response.on_hover_text(set_at.unwrap_or("It has not been seen to be set.".into()));
    }
}

fn vertices(ui: &mut Ui, vertices: &Vertices) {
    prose(ui, &format!("{vertices}, as `{}`", vertices.mode));
    let held = vertices.indices.len();
    egui::ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("vertices").striped(true).min_col_width(10.0).show(ui, |ui| {
            let names = vertices.attributes.iter().map(|attribute| attribute.name.as_str());
            for name in ["#"].into_iter().chain(names).chain(["gl_Position"]) {
                ui.label(RichText::new(name).monospace().color(CODE));
            }
            ui.end_row();
            for corner in 0..held.min(MOST_CORNERS) {
                ui.label(vertices.indices[corner].to_string());
                let inputs = vertices.attributes.iter().map(|it| &it.values[corner][..it.width]);
                for values in inputs.chain(vertices.clip.get(corner).map(|clip| &clip[..])) {
                    ui.label(format!("{:.3}", Numbers(values)));
                }
                ui.end_row();
            }
        });
    });
    if held > MOST_CORNERS || !vertices.is_whole() {
        ui.label(RichText::new("These are only some of its corners.").color(FAINT));
    }
}

/// Words, with whatever stands between backticks as code.
pub fn prose(ui: &mut Ui, words: &str) {
    let mut job = LayoutJob::default();
    for (piece, is_code) in words.split('`').zip([false, true].into_iter().cycle()) {
        let text = if is_code {
            RichText::new(piece).monospace().color(CODE)
        } else {
            RichText::new(piece)
        };
        text.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    ui.label(job);
}
