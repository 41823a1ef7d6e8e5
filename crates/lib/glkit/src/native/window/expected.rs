//! Under `cargo xtask watch`: the step's expected frames, beside or over the student's own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{Color32, ColorImage, Image, Rect, Slider, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;
use probe::{Answer, Probe, Probes};
use serde::{Deserialize, Serialize};

use crate::Gl;
use crate::lesson::Step;
use crate::prober::Prober;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    #[default]
    Hidden,
    Beside,
    Over,
}

pub struct Expected {
    pub layout: Layout,
    /// Which probe is shown.
    pub chosen: usize,
    opacity: f32,
    step: Step,
    probes: Vec<Probe>,
    frames: PathBuf,
    /// The student's frame and the expected one, once they have been made.
    pair: Option<Result<[TextureHandle; 2]>>,
}

impl Expected {
    pub fn new(step_file: &Path, step: Step) -> Result<Self> {
        let probes = Probes::read(step_file)?.list;
        let frames = step_file.with_file_name("frames");
        Ok(Self {
            layout: Layout::Hidden,
            chosen: 0,
            opacity: 0.5,
            step,
            probes,
            frames,
            pair: None,
        })
    }

    pub fn cycle(&mut self) {
        self.layout = match self.layout {
            Layout::Hidden => Layout::Beside,
            Layout::Beside => Layout::Over,
            Layout::Over => Layout::Hidden,
        };
    }

    /// The student's frame is out of date.
    pub fn forget(&mut self) {
        self.pair = None;
    }

    /// Fills the window with the comparison, if it is on, and says whether it is.
    pub fn show(&mut self, context: &egui::Context, gl: &Gl) -> bool {
        if self.layout == Layout::Hidden || self.probes.is_empty() {
            return false;
        }
        self.chosen = self.chosen.min(self.probes.len() - 1);
        egui::CentralPanel::default().show(context, |ui| {
            self.toolbar(ui);
            let pair = self.pair.take().unwrap_or_else(|| self.render(ui, gl));
            match &pair {
                Ok(pair) => self.pictures(ui, pair),
                Err(error) => drop(ui.monospace(format!("{error:#}"))),
            }
            self.pair = Some(pair);
        });
        true
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for (index, probe) in self.probes.iter().enumerate() {
                if ui.selectable_value(&mut self.chosen, index, &probe.name).changed() {
                    self.pair = None;
                }
            }
            ui.separator();
            ui.label(format!("{}. E changes the view.", self.probes[self.chosen]));
        });
        ui.separator();
    }

    fn render(&self, ui: &Ui, gl: &Gl) -> Result<[TextureHandle; 2]> {
        let probe = &self.probes[self.chosen];
        let yours = gl.aside(|| Prober::new(gl, self.step).answer(probe))?;
        let expected = Answer::load_pictures(&self.frames, &probe.name)?;
        Ok([yours, expected]
            .map(|it| ui.ctx().load_texture("frame", opaque(&it.frame), TextureOptions::LINEAR)))
    }

    fn pictures(&mut self, ui: &mut Ui, [yours, expected]: &[TextureHandle; 2]) {
        let fitted = |ui: &mut Ui, texture| ui.add(Image::new(texture).shrink_to_fit()).rect;
        if self.layout == Layout::Beside {
            ui.columns_const(|[left, right]| {
                for (ui, title, texture) in [(left, "Yours", yours), (right, "Expected", expected)]
                {
                    ui.heading(title);
                    fitted(ui, texture);
                }
            });
        } else {
            ui.horizontal(|ui| {
                ui.heading("Yours");
                ui.add(Slider::new(&mut self.opacity, 0.0..=1.0).show_value(false));
                ui.heading("Expected");
            });
            let place: Rect = fitted(ui, yours);
            Image::new(expected)
                .tint(Color32::WHITE.gamma_multiply(self.opacity))
                .paint_at(ui, place);
        }
    }
}

fn opaque(frame: &RgbaImage) -> ColorImage {
    let pixels = frame.pixels().map(|it| Color32::from_rgb(it[0], it[1], it[2])).collect();
    ColorImage::new([frame.width() as usize, frame.height() as usize], pixels)
}
