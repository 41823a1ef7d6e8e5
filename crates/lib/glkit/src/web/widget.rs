//! One row of the panel: a name, an HTML input, and its value.
//!
//! A value goes in and out as the text that `--set` takes, so a row borrows nothing from a lesson.

use std::ops::RangeInclusive;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};

use super::page;
use crate::Control;
use crate::params::is_logarithmic;

/// How many places a slider of numbers has.
const NOTCHES: f32 = 1000.0;

pub struct Widget {
    pub name: &'static str,
    input: Input,
    output: Element,
    /// What the input held when it was last read or set.
    seen: String,
    /// The value that it was last asked to show.
    shown: Option<String>,
}

enum Input {
    /// An optional number has one more notch on the left, for `auto`.
    Number(HtmlInputElement, RangeInclusive<f32>),
    Count(HtmlInputElement),
    Switch(HtmlInputElement),
    Choice(HtmlSelectElement),
}

impl Widget {
    /// Adds a row to `panel`. A page has no files to choose from, so a file gets none.
    pub fn new(panel: &Element, name: &'static str, help: &str, control: &Control) -> Option<Self> {
        let value = control.value()?;
        let row = page::append(panel, "label", &[("title", help)]);
        page::write(&page::append(&row, "span", &[]), name);
        let slider = |least: f32, most: f32| {
            let (least, most) = (least.to_string(), most.to_string());
            let attributes = [("type", "range"), ("name", name), ("min", &least), ("max", &most)];
            page::append(&row, "input", &attributes).unchecked_into()
        };
        let input = match control {
            Control::Number(_, range) => Input::Number(slider(0.0, NOTCHES), range.clone()),
            Control::OptionalNumber(_, range) => {
                Input::Number(slider(-1.0, NOTCHES), range.clone())
            }
            Control::Count(_, range) => {
                Input::Count(slider(*range.start() as f32, *range.end() as f32))
            }
            Control::Switch(_) => {
                let attributes = [("type", "checkbox"), ("name", name)];
                Input::Switch(page::append(&row, "input", &attributes).unchecked_into())
            }
            Control::Choice { names, .. } => {
                let list = page::append(&row, "select", &[("name", name)]);
                names.iter().for_each(|it| page::write(&page::append(&list, "option", &[]), it));
                Input::Choice(list.unchecked_into())
            }
            Control::File(_) => return None,
        };
        let output = page::append(&row, "output", &[("aria-live", "off")]);
        let mut widget = Self { name, input, output, seen: String::new(), shown: None };
        widget.show(value);
        Some(widget)
    }

    /// The new value, if the user has changed it.
    pub fn changed(&mut self) -> Option<String> {
        let value = self.input.value();
        (value != std::mem::replace(&mut self.seen, value.clone())).then_some(value)
    }

    /// Keeps up with a value that a key or the clock may have changed.
    pub fn show(&mut self, value: String) {
        if self.shown.as_ref() != Some(&value) {
            // A slider that the user has just moved is where they put it.
            if value != self.seen {
                self.input.set_value(&value);
                self.seen = self.input.value();
            }
            if let Input::Number(..) | Input::Count(_) = self.input {
                page::write(&self.output, &value);
            }
            self.shown = Some(value);
        }
    }
}

impl Input {
    fn value(&self) -> String {
        match self {
            Self::Number(slider, _) if slider.value_as_number() < 0.0 => "auto".into(),
            Self::Number(slider, range) => {
                let number = along(range, slider.value_as_number() as f32 / NOTCHES);
                // Three figures are as many as a slider can tell apart.
                format!("{number:.2e}").parse().unwrap_or(number).to_string()
            }
            Self::Count(slider) => slider.value(),
            Self::Switch(checkbox) => checkbox.checked().to_string(),
            Self::Choice(list) => list.value(),
        }
    }

    fn set_value(&self, value: &str) {
        match self {
            Self::Number(slider, range) => {
                let notch = value.parse().map_or(-1.0, |it| share(range, it).max(0.0) * NOTCHES);
                slider.set_value_as_number(notch.into());
            }
            Self::Count(slider) => slider.set_value(value),
            Self::Switch(checkbox) => checkbox.set_checked(value == "true"),
            Self::Choice(list) => list.set_value(value),
        }
    }
}

/// The number that is a share of the way along a slider.
fn along(range: &RangeInclusive<f32>, share: f32) -> f32 {
    let (start, end) = (*range.start(), *range.end());
    if is_logarithmic(range) {
        start * (end / start).powf(share)
    } else {
        start + (end - start) * share
    }
}

/// How far along a slider a number is.
fn share(range: &RangeInclusive<f32>, number: f32) -> f32 {
    let (start, end) = (*range.start(), *range.end());
    if is_logarithmic(range) {
        (number / start).log(end / start)
    } else {
        (number - start) / (end - start)
    }
}
