//! The controls under the picture. They are read before each frame, and brought up to date after.

use anyhow::Result;
use web_sys::Element;

use super::page;
use super::widget::Widget;
use crate::session::{SCRUBBER_SPAN, Session};
use crate::{Control, Param, params};

pub struct Panel {
    parameters: Vec<Widget>,
    time: Widget,
    pause: Widget,
    /// The button that puts the camera back, where there is a camera.
    pub reset: Option<Element>,
    notes: Element,
}

impl Panel {
    pub fn new(root: &Element, session: &mut Session) -> Self {
        let widget = |Param { name, help, control }| Widget::new(root, name, help, &control);
        let parameters = session.player.lesson.params().into_iter().filter_map(widget).collect();
        let own = |name, help, control: Control| {
            Widget::new(root, name, help, &control).expect("only a file has no widget")
        };
        let span = 0.0..=SCRUBBER_SPAN - 0.1;
        let time = own("time", "In seconds", Control::Number(&mut 0.0, span));
        let pause = own("pause", "Space does this too", Control::Switch(&mut false));
        let footer = page::append(root, "footer", &[]);
        let notes = page::append(&footer, "span", &[("class", "notes")]);
        let reset = session.player.lesson.camera().map(|_| {
            let advice = page::append(&footer, "span", &[]);
            page::write(&advice, "Drag to orbit, scroll or pinch to zoom. ");
            let button = page::append(&advice, "button", &[("title", "R does this too")]);
            page::write(&button, "Reset view");
            button
        });
        Self { parameters, time, pause, reset, notes }
    }

    /// Passes on what the user has changed.
    pub fn read(&mut self, session: &mut Session) -> Result<()> {
        for widget in &mut self.parameters {
            if let Some(value) = widget.changed() {
                params::set(session.player.lesson.params(), widget.name, &value)?;
                session.touch();
            }
        }
        if let Some(paused) = self.pause.changed() {
            session.paused = paused.parse()?;
            session.touch();
        }
        if let Some(time) = self.time.changed() {
            session.paused = true;
            session.seek(session.scrubber_start() + time.parse::<f32>()?);
        }
        Ok(())
    }

    pub fn show(&mut self, session: &mut Session) {
        let params = session.player.lesson.params();
        let values = params.into_iter().filter_map(|param| param.control.value());
        self.parameters.iter_mut().zip(values).for_each(|(widget, value)| widget.show(value));
        self.time.show(format!("{:.1}", session.player.time - session.scrubber_start()));
        self.pause.show(session.paused.to_string());

        let shadows = session.replies.shadow_time.map(|time| time.as_secs_f64() * 1e3);
        let shadows = shadows.map(|milliseconds| format!("Shadows {milliseconds:.1} ms"));
        let notes: Vec<_> =
            shadows.iter().chain(&session.replies.notes).chain(&session.shown).cloned().collect();
        page::write(&self.notes, &notes.join("\n"));
    }
}
