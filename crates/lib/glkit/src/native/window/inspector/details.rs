//! All that goes into one call, in egui.

use egui::text::LayoutJob;
use egui::{Align, CollapsingHeader, Color32, FontSelection, Grid, RichText, Sense, Ui, vec2};
use probe::Capture;

use super::picture::{FAINT, Picture};
use crate::inspection::details::Part;
use crate::inspection::picture::Colour;

const CODE: Color32 = Color32::from_rgb(130, 200, 255);
const WARNING: Color32 = Color32::from_rgb(255, 170, 40);

pub fn show(ui: &mut Ui, part: &Part, capture: &Capture, picture: &mut Picture) {
    match part {
        Part::Words(words) => prose(ui, words),
        Part::Warning(words) => _ = ui.colored_label(WARNING, words),
        Part::Aside(words) => _ = ui.colored_label(FAINT, words),
        Part::Tinted(colour, words) => _ = ui.horizontal(|ui| (dot(ui, *colour), ui.label(words))),
        Part::Uniform { name, value, origin } => _ = uniform(ui, name, value).on_hover_text(origin),
        Part::Thumbnail(index) => picture.thumbnail(ui, *index, &capture.textures[*index]),
        Part::Table(rows) => _ = egui::ScrollArea::horizontal().show(ui, |ui| table(ui, rows)),
        Part::Section { title, is_open, parts } => {
            let section = CollapsingHeader::new(RichText::new(title).strong());
            section.default_open(*is_open).show(ui, |ui| {
                parts.iter().for_each(|part| show(ui, part, capture, picture));
            });
        }
    }
}

fn uniform(ui: &mut Ui, name: &str, value: &str) -> egui::Response {
    let text = RichText::new(value).monospace();
    if value.contains('\n') {
        CollapsingHeader::new(code(name)).show(ui, |ui| ui.label(text.size(11.0))).header_response
    } else {
        ui.horizontal_wrapped(|ui| (ui.label(code(name)), ui.label(text))).response
    }
}

fn table(ui: &mut Ui, rows: &[Vec<String>]) {
    Grid::new("table").striped(true).min_col_width(10.0).show(ui, |ui| {
        for (number, row) in rows.iter().enumerate() {
            row.iter().for_each(|it| _ = ui.label(if number == 0 { code(it) } else { it.into() }));
            ui.end_row();
        }
    });
}

pub fn dot(ui: &mut Ui, [red, green, blue]: Colour) {
    let (place, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().circle_filled(place.center(), 4.5, Color32::from_rgb(red, green, blue));
}

/// Words, with whatever stands between backticks as code.
pub fn prose(ui: &mut Ui, words: &str) {
    let mut job = LayoutJob::default();
    for (piece, is_code) in words.split('`').zip([false, true].into_iter().cycle()) {
        let text = if is_code { code(piece) } else { RichText::new(piece) };
        text.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    ui.label(job);
}

fn code(text: &str) -> RichText {
    RichText::new(text).monospace().color(CODE)
}
