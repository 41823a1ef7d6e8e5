//! A target's buffers and a draw's textures, in egui.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Image, Sense, Stroke, TextureHandle, TextureOptions, Ui, vec2};
use image::RgbaImage;
use probe::capture::{Buffers, Call, Texture};

use crate::gl::Recording;
use crate::inspection::picture::{self, View};
use crate::inspection::words;

pub const FAINT: Color32 = Color32::from_gray(150);

#[derive(Default)]
pub struct Picture {
    view: View,
    marks_fates: bool,
    /// The buffer as it is shown, with a line on how to read it.
    shown: Option<(TextureHandle, String)>,
    thumbnails: HashMap<usize, TextureHandle>,
}

impl Picture {
    pub fn forget(&mut self) {
        self.shown = None;
        self.thumbnails.clear();
    }

    /// Returns the pixel that is clicked on, if one is.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        recording: &Recording,
        call: Option<&Call>,
        focus: Option<[u32; 2]>,
    ) -> Option<[u32; 2]> {
        let Some((size, buffers)) = &recording.buffers else {
            ui.label(words::UNREADABLE);
            return None;
        };
        self.toolbar(ui, buffers);
        let (texture, legend) = self.shown.get_or_insert_with(|| {
            let (mut image, legend) = self.view.paint(*size, buffers);
            call.filter(|_| self.marks_fates).inspect(|call| picture::mark(&mut image, call));
            (upload(ui, &image), legend)
        });
        ui.colored_label(FAINT, &*legend);

        let response = ui.add(Image::new(&*texture).shrink_to_fit().sense(Sense::click_and_drag()));
        let (place, scale) = (response.rect, response.rect.width() / size.width as f32);
        if let Some([x, y]) = focus.filter(|&[x, y]| x < size.width && y < size.height) {
            let centre = place.min + vec2(x as f32 + 0.5, y as f32 + 0.5) * scale;
            ui.painter().circle_stroke(centre, 6.0, Stroke::new(4.0, Color32::BLACK));
            ui.painter().circle_stroke(centre, 6.0, Stroke::new(2.0, Color32::YELLOW));
        }
        let pointer = (response.interact_pointer_pos()? - place.min) / scale;
        Some([(pointer.x as u32).min(size.width - 1), (pointer.y as u32).min(size.height - 1)])
    }

    fn toolbar(&mut self, ui: &mut Ui, buffers: &Buffers) {
        let before = (self.view, self.marks_fates);
        self.view = self.view.or_another_of(buffers);
        ui.horizontal(|ui| {
            for view in View::all_of(buffers) {
                ui.selectable_value(&mut self.view, view, format!("{view:?}"));
            }
            ui.separator();
            ui.checkbox(&mut self.marks_fates, "Tint this draw's fragments");
        });
        if before != (self.view, self.marks_fates) {
            self.shown = None;
        }
    }

    pub fn thumbnail(&mut self, ui: &mut Ui, index: usize, texture: &Texture) {
        let handle = self.thumbnails.entry(index);
        let handle = handle.or_insert_with(|| upload(ui, &picture::thumbnail(texture)));
        ui.add(Image::new(&*handle).fit_to_exact_size(vec2(160.0, 96.0)));
    }
}

fn upload(ui: &Ui, image: &RgbaImage) -> TextureHandle {
    let size = [image.width() as usize, image.height() as usize];
    let sharp =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    ui.ctx().load_texture("inspector", ColorImage::from_rgba_premultiplied(size, image), sharp)
}
