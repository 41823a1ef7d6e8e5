//! The inspector in a window: a frame's calls one by one, and what each does to one pixel.

mod details;
mod picture;

use egui::{CentralPanel, Context, ScrollArea, SidePanel, TopBottomPanel, Ui};
use probe::Probe;
use probe::capture::Call;

use crate::gl::Recording;
use crate::inspection::{self, words};
use crate::lesson::Step;
use crate::player::Player;
use picture::{FAINT, Picture};

const PANEL_WIDTH: f32 = 370.0;
const HISTORY_HEIGHT: f32 = 215.0;
/// How many calls are in view at once.
const LISTED: usize = 8;

pub struct Inspector {
    pub state: inspection::Inspector,
    /// Whether the list is to scroll to the chosen call.
    has_jumped: bool,
    picture: Picture,
}

impl Inspector {
    pub fn new(step: Step, probes: Vec<Probe>, chosen: Option<usize>) -> Self {
        let state = inspection::Inspector::new(step, probes, chosen);
        Self { state, has_jumped: true, picture: Picture::default() }
    }

    /// Goes to a later call, or to an earlier one.
    pub fn step_by(&mut self, calls: isize) {
        self.state.chosen = self.state.chosen.map(|chosen| chosen.saturating_add_signed(calls));
        self.has_jumped = true;
    }

    pub fn refresh(&mut self, player: &mut Player) {
        if self.state.is_stale() {
            self.state.refresh(player);
            self.picture.forget();
        }
    }

    /// Fills the window.
    pub fn show(&mut self, context: &Context) {
        let Some((recording, shown)) = self.state.latest() else { return };
        match &*recording {
            Ok(recording) => self.panels(context, recording, shown),
            Err(error) => {
                _ = CentralPanel::default().show(context, |ui| ui.monospace(format!("{error:#}")))
            }
        }
    }

    fn panels(&mut self, context: &Context, recording: &Recording, shown: usize) {
        let (capture, calls) = (&recording.capture, &recording.capture.calls);
        SidePanel::right("calls").default_width(PANEL_WIDTH).show(context, |ui| {
            ui.take_available_width();
            self.heading(ui);
            self.list(ui, calls);
            ui.separator();
            if let Some(call) = calls.get(shown) {
                ScrollArea::vertical().id_salt("details").auto_shrink(false).show(ui, |ui| {
                    for part in inspection::details::of(capture, call) {
                        details::show(ui, &part, capture, &mut self.picture);
                    }
                });
            }
        });
        TopBottomPanel::bottom("history").exact_height(HISTORY_HEIGHT).show(context, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.history(ui, recording, shown));
        });
        CentralPanel::default().show(context, |ui| {
            let clicked = self.picture.show(ui, recording, calls.get(shown), self.state.focus);
            self.state.focus = clicked.or(self.state.focus);
        });
    }

    fn heading(&self, ui: &mut Ui) {
        ui.add_space(6.0);
        ui.heading("The frame, call by call");
        self.state.subject().map(|subject| ui.colored_label(FAINT, subject));
        ui.colored_label(FAINT, "Up and Down step through the calls. I goes back.");
        ui.separator();
    }

    fn list(&mut self, ui: &mut Ui, calls: &[Call]) {
        if calls.is_empty() {
            ui.label(words::NO_CALLS);
            return;
        }
        let row = ui.spacing().interact_size.y;
        let pitch = row + ui.spacing().item_spacing.y;
        let mut list = ScrollArea::vertical()
            .id_salt("calls")
            .max_height(LISTED as f32 * pitch)
            .auto_shrink([false, true]);
        if std::mem::take(&mut self.has_jumped) {
            let above = self.state.chosen.unwrap_or(0).saturating_sub(LISTED / 2);
            let above = above.min(calls.len().saturating_sub(LISTED)) as f32;
            list = list.vertical_scroll_offset(above * pitch);
        }
        list.show_rows(ui, row, calls.len(), |ui, rows| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            rows.for_each(|index| self.choice(ui, index, &calls[index]));
        });
    }

    fn choice(&mut self, ui: &mut Ui, index: usize, call: &Call) {
        let text = format!("{}   {}", index + 1, words::summary(call));
        ui.selectable_value(&mut self.state.chosen, Some(index), text).on_hover_text(&call.line);
    }

    fn history(&mut self, ui: &mut Ui, recording: &Recording, shown: usize) {
        ui.add_space(6.0);
        let capture = &recording.capture;
        let Some([x, y]) = self.state.focus else {
            ui.heading("Click on a pixel to see its history");
            return;
        };
        ui.heading(format!("The history of pixel {x},{y}"));
        let history = capture.calls.get(shown).map(|call| words::history(capture, call.target));
        for (index, words) in history.unwrap_or_default() {
            let call = &capture.calls[index];
            ui.horizontal(|ui| {
                details::dot(ui, inspection::picture::tint_at_focus(call));
                self.choice(ui, index, call);
            });
            ui.indent(index, |ui| details::prose(ui, &words));
        }
        words::on_the_cpu(capture).for_each(|words| details::prose(ui, words));
    }
}
