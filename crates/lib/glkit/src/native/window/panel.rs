//! The controls over the picture, in egui.

use std::time::Duration;

use anyhow::{Result, anyhow};
use egui::{Align2, Color32, Context, RichText, Slider, SliderClamping, Ui, ViewportId};
use winit::event::WindowEvent;
use winit::window::Window;

use super::expected::Expected;
use super::inspector::Inspector;
use super::surface::GlWindow;
use crate::lesson::Step;
use crate::params::is_logarithmic;
use crate::session::Session;
use crate::{Control, Param};

const MARGIN: f32 = 10.0;
/// Enough for a slider and its name. The controls hide what is under them.
const WIDTH: f32 = 260.0;

pub struct Panel {
    pub visible: bool,
    title: String,
    stale: bool,
    input: egui_winit::State,
    painter: egui_glow::Painter,
}

impl Panel {
    pub fn new(GlWindow { gl, window, .. }: &GlWindow, step: Step) -> Result<Self> {
        let painter = gl.aside(|| egui_glow::Painter::new(gl.raw().clone(), "", None, false));
        let painter = painter.map_err(|error| anyhow!("cannot draw the controls: {error}"))?;
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        context.set_visuals(egui::Visuals {
            override_text_color: Some(Color32::from_gray(220)),
            ..egui::Visuals::dark()
        });
        let (scale, side) = (window.scale_factor() as f32, painter.max_texture_side());
        let input = egui_winit::State::new(
            context,
            ViewportId::ROOT,
            window,
            Some(scale),
            None,
            Some(side),
        );
        Ok(Self { visible: true, title: step.name(), stale: true, input, painter })
    }

    pub fn wants_frame(&self) -> bool {
        self.stale
    }

    pub fn touch(&mut self) {
        self.stale = true;
    }

    pub fn is_typing(&self) -> bool {
        self.input.egui_ctx().wants_keyboard_input()
    }

    /// Shows an event to the controls, and says whether it was meant for them.
    pub fn takes(&mut self, window: &Window, event: &WindowEvent) -> bool {
        self.stale = true;
        self.input.on_window_event(window, event).consumed
    }

    /// Lays the controls, and any errors, over what is in the window.
    pub fn show(
        &mut self,
        GlWindow { gl, window, .. }: &GlWindow,
        session: &mut Session,
        mut expected: Option<&mut Expected>,
        mut inspector: Option<&mut Inspector>,
        errors: &[String],
    ) {
        let context = self.input.egui_ctx().clone();
        let output = context.run(self.input.take_egui_input(window), |context| {
            if let Some(inspector) = &mut inspector {
                let above = egui::TopBottomPanel::top("errors");
                above.show_animated(context, !errors.is_empty(), |ui| error_box(ui, errors));
                return inspector.show(context);
            }
            let comparing = expected.as_mut().is_some_and(|expected| expected.show(context, gl));
            if self.visible && !comparing {
                let window = egui::Window::new(&self.title)
                    .default_pos([MARGIN; 2])
                    .default_width(WIDTH)
                    .resizable(false);
                window.show(context, |ui| controls(ui, session, expected.is_some()));
            }
            if let Some(shown) = session.shown.as_ref().filter(|_| !comparing) {
                beside_the_pointer(context, shown);
            }
            show_errors(context, errors);
        });
        self.stale = output.viewport_output.values().any(|it| it.repaint_delay == Duration::ZERO);
        self.input.handle_platform_output(window, output.platform_output);

        let scale = output.pixels_per_point;
        let triangles = context.tessellate(output.shapes, scale);
        gl.aside(|| {
            let size = window.inner_size().into();
            self.painter.paint_and_update_textures(size, scale, &triangles, &output.textures_delta);
        });
    }
}

impl Drop for Panel {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}

fn controls(ui: &mut Ui, session: &mut Session, can_compare: bool) {
    session.adjust(|params| {
        let params = params.into_iter().filter(|param| param.control.value().is_some());
        params.fold(false, |changed, param| control(ui, param) | changed)
    });

    ui.horizontal(|ui| {
        let mut time = session.player.time;
        let scrubber = slider(&mut time, session.scrubber());
        let shown = |time: f64, _| format!("{time:.2} s");
        if ui.add(scrubber.custom_formatter(shown)).changed() && time.is_finite() {
            session.paused = true;
            session.seek(time);
        }
        if ui.button(if session.paused { "Play" } else { "Pause" }).clicked() {
            session.paused ^= true;
        }
    });

    ui.separator();
    ui.label(session.timing());
    for note in &session.replies.notes {
        ui.label(note);
    }
    for (label, key) in session.replies.buttons.clone() {
        ui.button(label).clicked().then(|| session.key(key));
    }
    let hints = [
        (true, "Space pauses. Tab hides this. I inspects."),
        (session.player.lesson.camera().is_some(), "Drag to orbit, scroll to zoom, R to return."),
        (can_compare, "E shows the expected frames."),
    ];
    for (_, hint) in hints.iter().filter(|(applies, _)| *applies) {
        ui.label(RichText::new(*hint).color(Color32::from_gray(150)));
    }
}

/// One parameter's control. Returns whether the user changed it.
fn control(ui: &mut Ui, Param { name, help, control }: Param) -> bool {
    let row = |ui: &mut Ui| match control {
        Control::Number(number, range) => number_slider(ui, name, number, range),
        Control::OptionalNumber(maybe, range) => {
            let (mut on, mut number) = (maybe.is_some(), maybe.unwrap_or(*range.start()));
            let switched = ui.checkbox(&mut on, name).changed();
            let moved = on && number_slider(ui, "", &mut number, range);
            *maybe = on.then_some(number);
            switched || moved
        }
        Control::Count(count, range) => {
            let logarithmic = is_logarithmic(&(*range.start() as f32..=*range.end() as f32));
            ui.add(Slider::new(count, range).logarithmic(logarithmic).text(name)).changed()
        }
        Control::Switch(on) => ui.checkbox(on, name).changed(),
        Control::Choice { names, current, mut choose } => {
            let clicks: Vec<_> =
                names.iter().map(|it| ui.selectable_label(*it == current, it).clicked()).collect();
            ui.label(name);
            clicks.iter().position(|&clicked| clicked).map(&mut choose).is_some()
        }
        Control::File(_) => false,
    };
    let shown = ui.horizontal(row);
    shown.response.on_hover_text(help);
    shown.inner
}

fn number_slider(
    ui: &mut Ui,
    name: &str,
    number: &mut f32,
    range: std::ops::RangeInclusive<f32>,
) -> bool {
    let logarithmic = is_logarithmic(&range);
    ui.add(slider(number, range).logarithmic(logarithmic).text(name)).changed()
}

/// A slider that leaves alone a value from `--set` that is outside its range.
fn slider(number: &mut f32, range: std::ops::RangeInclusive<f32>) -> Slider<'_> {
    Slider::new(number, range).clamping(SliderClamping::Edits)
}

fn beside_the_pointer(context: &Context, text: &str) {
    if let Some(pointer) = context.pointer_hover_pos() {
        let area = egui::Area::new(egui::Id::new("shown")).interactable(false);
        area.fixed_pos(pointer + egui::vec2(14.0, 14.0)).show(context, |ui| {
            let label = egui::Label::new(RichText::new(text).monospace()).extend();
            egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(label));
        });
    }
}

fn show_errors(context: &Context, errors: &[String]) {
    if !errors.is_empty() {
        let area = egui::Area::new(egui::Id::new("errors"));
        area.anchor(Align2::LEFT_BOTTOM, [MARGIN, -MARGIN]).show(context, |ui| {
            ui.set_max_width(context.content_rect().width() - 4.0 * MARGIN);
            error_box(ui, errors);
        });
    }
}

fn error_box(ui: &mut Ui, errors: &[String]) {
    let frame = egui::Frame::new().fill(Color32::from_rgb(110, 20, 25));
    frame.inner_margin(MARGIN).corner_radius(6).show(ui, |ui| {
        ui.label(RichText::new(errors.join("\n\n")).monospace().color(Color32::WHITE))
    });
}
