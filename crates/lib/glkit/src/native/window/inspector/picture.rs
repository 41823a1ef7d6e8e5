//! A target's buffers, as one call leaves them.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Image, Rect, RichText, Sense, Stroke, TextureHandle, TextureOptions, Ui,
    vec2,
};
use probe::capture::{Buffers, Call, Fate, Numbers, Texture};

use super::FAINT;
use crate::Size;
use crate::gl::Recording;

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Colour,
    Depth,
    Stencil,
}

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
            ui.label("What this call draws into cannot be read.");
            return None;
        };
        self.toolbar(ui, buffers);
        let (texture, legend) = self.shown.get_or_insert_with(|| {
            let (mut pixels, legend) = paint(self.view, buffers);
            if let Some(call) = call.filter(|_| self.marks_fates) {
                mark(&mut pixels, *size, call);
            }
            let image = ColorImage::new([size.width as usize, size.height as usize], pixels);
            let sharp = TextureOptions {
                minification: egui::TextureFilter::Linear,
                ..TextureOptions::NEAREST
            };
            (ui.ctx().load_texture("buffer", image, sharp), legend)
        });
        ui.label(RichText::new(&*legend).color(FAINT));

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
        let views = [
            (View::Colour, "Colour", buffers.colour.len()),
            (View::Depth, "Depth", buffers.depth.len()),
            (View::Stencil, "Stencil", buffers.stencil.len()),
        ];
        let views: Vec<_> = views.into_iter().filter(|(.., length)| *length > 0).collect();
        let before = (self.view, self.marks_fates);
        if views.iter().all(|(view, ..)| *view != self.view) {
            self.view = views.first().map_or(self.view, |(view, ..)| *view);
        }
        ui.horizontal(|ui| {
            views
                .into_iter()
                .for_each(|(view, name, _)| _ = ui.selectable_value(&mut self.view, view, name));
            ui.separator();
            ui.checkbox(&mut self.marks_fates, "Tint this draw's fragments");
        });
        if before != (self.view, self.marks_fates) {
            self.shown = None;
        }
    }

    pub fn thumbnail(&mut self, ui: &mut Ui, index: usize, texture: &Texture) {
        let Texture { thumbnail, thumbnail_width: width, is_depth, .. } = texture;
        if thumbnail.is_empty() {
            return;
        }
        let handle = self.thumbnails.entry(index).or_insert_with(|| {
            let texel = |&[red, green, blue, _]: &[u8; 4]| match is_depth {
                true => Color32::from_gray(red),
                false => Color32::from_rgb(red, green, blue),
            };
            let image = ColorImage::new(
                [*width, thumbnail.len() / width],
                thumbnail.iter().map(texel).collect(),
            );
            ui.ctx().load_texture("texture", image, TextureOptions::NEAREST)
        });
        ui.add(Image::new(&*handle).fit_to_exact_size(vec2(160.0, 96.0)));
    }
}

/// A buffer's pixels, and how to read them.
fn paint(view: View, buffers: &Buffers) -> (Vec<Color32>, String) {
    match view {
        View::Colour => {
            let pixels = buffers
                .colour
                .iter()
                .map(|&[red, green, blue, _]| Color32::from_rgb(red, green, blue));
            (pixels.collect(), "The colour buffer after this call.".into())
        }
        // Perspective crowds depths near 1, so those that were drawn are spread over all the greys.
        View::Depth => {
            let drawn = buffers.depth.iter().filter(|&&depth| depth < 1.0);
            let (near, far) =
                drawn.fold((1.0_f32, 0.0_f32), |(near, far), &it| (near.min(it), far.max(it)));
            let grey = |&depth: &f32| match depth < 1.0 {
                true => Color32::from_gray((215.0 * (depth - near) / (far - near)) as u8),
                false => Color32::WHITE,
            };
            let legend = match near <= far {
                true => format!(
                    "Black is {}, the lightest grey is {}, and white is 1.",
                    Numbers(&[near]),
                    Numbers(&[far])
                ),
                false => "It is 1 all over, which is as far away as can be.".into(),
            };
            (buffers.depth.iter().map(grey).collect(), legend)
        }
        View::Stencil => {
            let most = buffers.stencil.iter().copied().max().unwrap_or(0);
            let grey = |&count: &u8| {
                Color32::from_gray((255.0 * f32::from(count) / f32::from(most)) as u8)
            };
            let legend = if most > 0 {
                format!("Black is 0, and white is {most}.")
            } else {
                "It is 0 all over.".into()
            };
            (buffers.stencil.iter().map(grey).collect(), legend)
        }
    }
}

fn mark(pixels: &mut [Color32], size: Size, call: &Call) {
    let Some(fragments) = call.draw().and_then(|draw| draw.fragments.as_ref()) else { return };
    for ((x, y), &fate) in fragments.area.pixels().zip(&fragments.fates) {
        if fate != Fate::Uncovered {
            let pixel = &mut pixels[y as usize * size.width as usize + x as usize];
            *pixel = pixel.lerp_to_gamma(tint(fate), 0.65);
        }
    }
}

/// The colour that stands for a fate.
pub fn tint(fate: Fate) -> Color32 {
    match fate {
        Fate::Written => Color32::from_rgb(60, 200, 120),
        Fate::FailedDepth => Color32::from_rgb(240, 90, 200),
        Fate::FailedStencil => Color32::from_rgb(80, 150, 255),
        Fate::Culled => Color32::from_rgb(255, 170, 40),
        Fate::Scissored | Fate::Discarded | Fate::Uncovered => Color32::from_rgb(230, 230, 90),
    }
}

pub fn dot(ui: &mut Ui, colour: Color32) {
    let (place, _): (Rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().circle_filled(place.center(), 4.5, colour);
}
