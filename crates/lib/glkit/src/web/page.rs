//! The part of the page that is the step's. The book's style sheet decides how it looks.

use anyhow::{Context, Result};
use nalgebra_glm::Vec2;
use probe::Probe;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement, MouseEvent, Window};

use crate::Size;

pub struct Page {
    pub root: Element,
    pub canvas: HtmlCanvasElement,
    pub controls: Element,
}

impl Page {
    pub fn find() -> Result<Self> {
        Ok(Self {
            root: select("#demo")?,
            canvas: select("#demo canvas")?.unchecked_into(),
            controls: select("#demo .controls")?,
        })
    }

    /// The probe that an attribute holds as JSON, if there is such an attribute.
    pub fn probe(&self, attribute: &str) -> Result<Option<Probe>> {
        let probe = self.root.get_attribute(attribute).map(|json| serde_json::from_str(&json));
        probe.transpose().with_context(|| format!("cannot read the page's {attribute}"))
    }

    /// Puts the canvas in the picture's place.
    pub fn reveal(&self) {
        set(&self.root, "data-state", "running");
    }

    /// Whether any of the demo is scrolled into view.
    pub fn is_seen(&self) -> bool {
        let place = self.root.get_bounding_client_rect();
        let height = window().inner_height().ok().and_then(|height| height.as_f64());
        place.bottom() > 0.0 && height.is_none_or(|height| place.top() < height)
    }

    /// The display's pixels under the canvas, or fewer if that is more than `widest` across.
    pub fn room(&self, widest: f64) -> Size {
        let place = self.canvas.get_bounding_client_rect();
        let scale = window().device_pixel_ratio().min(widest / place.width());
        let pixels = |length: f64| ((length * scale).round() as u32).max(1);
        Size::new(pixels(place.width()), pixels(place.height()))
    }

    pub fn resize(&self, size: Size) {
        // Even setting the size that it has clears a canvas.
        if size != Size::new(self.canvas.width(), self.canvas.height()) {
            self.canvas.set_width(size.width);
            self.canvas.set_height(size.height);
        }
    }

    /// Where an event happened, in the canvas's own pixels.
    pub fn locate(&self, event: &MouseEvent) -> Vec2 {
        let place = self.canvas.get_bounding_client_rect();
        let scale = f64::from(self.canvas.width()) / place.width();
        let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
        Vec2::new(((x - place.left()) * scale) as f32, ((y - place.top()) * scale) as f32)
    }
}

pub fn window() -> Window {
    web_sys::window().expect("a step runs on a page")
}

fn select(selector: &str) -> Result<Element> {
    let found = window().document().and_then(|document| document.query_selector(selector).ok()?);
    found.with_context(|| format!("the page has no {selector}"))
}

/// Adds an element at the end of `parent`.
pub fn append(parent: &Element, tag: &str, attributes: &[(&str, &str)]) -> Element {
    let document = parent.owner_document().expect("an element has a document");
    let element = document.create_element(tag).expect("a valid tag");
    attributes.iter().for_each(|(name, value)| set(&element, name, value));
    parent.append_child(&element).expect("a new element can go anywhere");
    element
}

pub fn set(element: &Element, attribute: &str, value: &str) {
    element.set_attribute(attribute, value).expect("a valid attribute");
}

/// Changes an element's text. If it is the same, the browser is spared laying the page out again.
pub fn write(element: &Element, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

/// Puts a mistake in the console.
pub fn complain(message: &str) {
    web_sys::console::error_1(&message.into());
}

/// Goes back to the step's picture, and says why.
pub fn keep_picture(why: &str) {
    if let (Ok(root), Ok(status)) = (select("#demo"), select("#demo .status")) {
        set(&root, "data-state", "stopped");
        write(&status, why);
    }
}

pub fn fail(error: &str) {
    complain(error);
    keep_picture(&format!("The step has stopped: {error}"));
}
