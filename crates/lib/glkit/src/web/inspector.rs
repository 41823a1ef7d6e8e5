//! What the page's inspector is to show.

use anyhow::{Context, Result, anyhow};
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::inspection::details::{self, Part};
use crate::inspection::picture::{self, Colour, View};
use crate::inspection::{Inspector, words};
use crate::player::Player;

/// What the reader has chosen. A call or a pixel that is not given stays as it was.
#[derive(Deserialize)]
pub struct Question {
    call: Option<usize>,
    pixel: Option<[u32; 2]>,
    view: View,
    is_tinted: bool,
}

#[wasm_bindgen]
pub struct Sheet {
    /// [`Words`], as JSON.
    #[wasm_bindgen(getter_with_clone, readonly)]
    pub words: String,
    /// The capture's textures, and then the buffer, if that can be read.
    pictures: Vec<RgbaImage>,
}

#[derive(Serialize)]
struct Words {
    subject: Option<String>,
    calls: Vec<String>,
    call: usize,
    details: Vec<Part>,
    views: Vec<View>,
    view: View,
    /// Which of the pictures it is.
    buffer: Option<usize>,
    legend: String,
    pixel: Option<[u32; 2]>,
    history: Vec<(usize, Colour, String)>,
    on_the_cpu: Vec<String>,
}

#[wasm_bindgen]
impl Sheet {
    pub fn width(&self, picture: usize) -> u32 {
        self.pictures[picture].width()
    }

    pub fn pixels(&self, picture: usize) -> Vec<u8> {
        self.pictures[picture].to_vec()
    }
}

impl Question {
    pub fn answer(self, inspector: &mut Inspector, player: &mut Player) -> Result<Sheet> {
        inspector.chosen = self.call.or(inspector.chosen);
        inspector.focus = self.pixel.or(inspector.focus);
        inspector.refresh(player);
        let (recording, index) = inspector.latest().context("no frame has been captured")?;
        let recording = recording.as_ref().as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let (capture, call) = (&recording.capture, recording.capture.calls.get(index));

        let history = call.map(|call| words::history(capture, call.target)).unwrap_or_default();
        let tinted = |(index, words)| (index, picture::tint_at_focus(&capture.calls[index]), words);
        let no_calls = || vec![Part::Words(words::NO_CALLS.into())];
        let mut words = Words {
            subject: inspector.subject(),
            calls: capture.calls.iter().map(words::summary).collect(),
            call: index,
            details: call.map_or_else(no_calls, |call| details::of(capture, call)),
            views: Vec::new(),
            view: self.view,
            buffer: None,
            legend: words::UNREADABLE.into(),
            pixel: inspector.focus,
            history: history.into_iter().map(tinted).collect(),
            on_the_cpu: words::on_the_cpu(capture).map(String::from).collect(),
        };

        let mut pictures: Vec<_> = capture.textures.iter().map(picture::thumbnail).collect();
        if let Some((size, buffers)) = &recording.buffers {
            (words.views, words.view) = (View::all_of(buffers), self.view.or_another_of(buffers));
            let (mut image, legend) = words.view.paint(*size, buffers);
            call.filter(|_| self.is_tinted).inspect(|call| picture::mark(&mut image, call));
            (words.buffer, words.legend) = (Some(pictures.len()), legend);
            pictures.push(image);
        }
        Ok(Sheet { words: serde_json::to_string(&words)?, pictures })
    }
}
