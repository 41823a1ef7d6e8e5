//! The inspector: a frame's calls one by one, and what each does to one pixel.

mod details;
mod picture;

use anyhow::{Context as _, Result};
use egui::{CentralPanel, Color32, Context, RichText, ScrollArea, SidePanel, TopBottomPanel, Ui};
use probe::Probe;
use probe::capture::Call;

use crate::gl::{Detail, Recording, Wanted};
use crate::inspection;
use crate::lesson::Step;
use crate::player::Player;
use crate::prober::Prober;
use picture::Picture;

const PANEL_WIDTH: f32 = 370.0;
const HISTORY_HEIGHT: f32 = 215.0;
/// How many calls are in view at once.
const LISTED: usize = 8;
const FAINT: Color32 = Color32::from_gray(150);

pub struct Inspector {
    /// The checker's frame that is looked at, after those that lead up to it; or else none, for the
    /// window's own.
    probes: Vec<Probe>,
    step: Step,
    /// The call after which the buffers are shown; the last, until another is chosen.
    chosen: Option<usize>,
    focus: Option<[u32; 2]>,
    /// Whether the list is to scroll to the chosen call.
    has_jumped: bool,
    picture: Picture,
    /// What was asked for last, and what came of it.
    latest: Option<(Wanted, Result<Recording>)>,
}

impl Inspector {
    pub fn new(step: Step, probes: Vec<Probe>, chosen: Option<usize>) -> Self {
        let focus = probes.last().and_then(|probe| probe.focus);
        Self {
            probes,
            step,
            chosen,
            focus,
            has_jumped: true,
            picture: Picture::default(),
            latest: None,
        }
    }

    /// The frame is not what it was.
    pub fn forget(&mut self) {
        self.latest = None;
    }

    /// Goes to a later call, or to an earlier one.
    pub fn step_by(&mut self, calls: isize) {
        self.chosen = self.chosen.map(|chosen| chosen.saturating_add_signed(calls));
        self.has_jumped = true;
    }

    fn wanted(&self) -> Wanted {
        let detail = self.chosen.map_or(Detail::None, Detail::One);
        Wanted { focus: self.focus, detail, ..Wanted::default() }
    }

    pub fn is_stale(&self) -> bool {
        self.latest.as_ref().is_none_or(|(wanted, _)| *wanted != self.wanted())
    }

    /// Draws the frame again, if something else is wanted of it now.
    pub fn refresh(&mut self, player: &mut Player) {
        if !self.is_stale() {
            return;
        }
        let mut recording = self.record(player);
        let calls = recording.as_ref().map_or(0, |recording| recording.capture.calls.len());
        if self.chosen.is_none_or(|chosen| chosen >= calls) {
            self.chosen = Some(calls.saturating_sub(1));
            recording = self.record(player);
        }
        self.picture.forget();
        self.latest = Some((self.wanted(), recording));
    }

    fn record(&self, player: &mut Player) -> Result<Recording> {
        let Some((last, earlier)) = self.probes.split_last() else {
            return player
                .record(self.wanted(), Player::draw)
                .context("this driver cannot capture");
        };
        player.gl.aside(|| {
            let mut prober = Prober::new(&player.gl, self.step);
            earlier.iter().try_for_each(|probe| prober.answer(probe).map(drop))?;
            let (mut player, _) = prober.lead_up_to(last)?;
            let recording = player.record(self.wanted(), |player| player.still(last.frames_before));
            recording.context("this driver cannot capture")
        })
    }

    /// Fills the window.
    pub fn show(&mut self, context: &Context) {
        let Some((wanted, recording)) = self.latest.take() else { return };
        match &recording {
            Ok(recording) => self.panels(context, recording, wanted.detail),
            Err(error) => {
                _ = CentralPanel::default().show(context, |ui| ui.monospace(format!("{error:#}")))
            }
        }
        self.latest = Some((wanted, recording));
    }

    fn panels(&mut self, context: &Context, recording: &Recording, detail: Detail) {
        let calls = &recording.capture.calls;
        let Detail::One(shown) = detail else { return };
        SidePanel::right("calls").default_width(PANEL_WIDTH).show(context, |ui| {
            ui.take_available_width();
            self.heading(ui);
            self.list(ui, calls);
            ui.separator();
            if let Some(call) = calls.get(shown) {
                let details = ScrollArea::vertical().id_salt("details").auto_shrink(false);
                details
                    .show(ui, |ui| details::show(ui, &recording.capture, call, &mut self.picture));
            }
        });
        TopBottomPanel::bottom("history").exact_height(HISTORY_HEIGHT).show(context, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.history(ui, recording, shown));
        });
        CentralPanel::default().show(context, |ui| {
            let clicked = self.picture.show(ui, recording, calls.get(shown), self.focus);
            self.focus = clicked.or(self.focus);
        });
    }

    fn heading(&self, ui: &mut Ui) {
        ui.add_space(6.0);
        ui.heading("The frame, call by call");
        let frame = self
            .probes
            .last()
            .map(|it| format!("This is the checker's frame “{}”: {it}.\n", it.name));
        let keys = "Up and Down step through the calls. I goes back.";
        ui.label(RichText::new(frame.unwrap_or_default() + keys).color(FAINT));
        ui.separator();
    }

    fn list(&mut self, ui: &mut Ui, calls: &[Call]) {
        if calls.is_empty() {
            ui.label("This frame makes no clear and no draw. Its picture is copied to the screen.");
            return;
        }
        let row = ui.spacing().interact_size.y;
        let pitch = row + ui.spacing().item_spacing.y;
        let mut list = ScrollArea::vertical()
            .id_salt("calls")
            .max_height(LISTED as f32 * pitch)
            .auto_shrink([false, true]);
        if std::mem::take(&mut self.has_jumped) {
            let above = self.chosen.unwrap_or(0).saturating_sub(LISTED / 2);
            let above = above.min(calls.len().saturating_sub(LISTED)) as f32;
            list = list.vertical_scroll_offset(above * pitch);
        }
        list.show_rows(ui, row, calls.len(), |ui, rows| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            rows.for_each(|index| self.choice(ui, index, &calls[index]));
        });
    }

    fn choice(&mut self, ui: &mut Ui, index: usize, call: &Call) {
        let text = format!("{}   {}", index + 1, inspection::summary(call));
        ui.selectable_value(&mut self.chosen, Some(index), text).on_hover_text(&call.line);
    }

    fn history(&mut self, ui: &mut Ui, recording: &Recording, shown: usize) {
        ui.add_space(6.0);
        let capture = &recording.capture;
        let Some([x, y]) = self.focus else {
            ui.heading("Click on a pixel to see its history");
            return;
        };
        ui.heading(format!("The history of pixel {x},{y}"));
        let history =
            capture.calls.get(shown).map(|call| inspection::history(capture, call.target));
        for (index, words) in history.unwrap_or_default() {
            let call = &capture.calls[index];
            ui.horizontal(|ui| {
                let fate = call.draw().and_then(|draw| draw.at_focus.as_ref()).map(|it| it.fate);
                picture::dot(ui, fate.map_or(FAINT, picture::tint));
                self.choice(ui, index, call);
            });
            ui.indent(index, |ui| details::prose(ui, &words));
        }
        inspection::on_the_cpu(capture).for_each(|words| details::prose(ui, words));
    }
}
