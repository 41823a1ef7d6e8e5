//! A page's demo, as a reader works it.

use std::ops::Deref;

use base64::prelude::*;
use image::RgbaImage;
use serde_json::json;

use crate::browser::{Browser, ENTER, SELECT_ALL, eventually};
use crate::{COURSE, page};

pub const CANVAS: &str = "#demo canvas.live";

pub struct Demo(pub Browser);

impl Deref for Demo {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl Demo {
    /// A browser on a step's page, in which nothing has been clicked.
    pub fn of(step: &str) -> Self {
        let demo = Self(Browser::start(&[]));
        demo.visit(step);
        demo
    }

    pub fn visit(&self, step: &str) {
        self.open(&page(COURSE.step(step).unwrap()));
    }

    /// Clicks a button, and returns the state that the demo comes to.
    pub fn ask_for(&self, button: &str) -> String {
        self.get(button, "scrollIntoView({ block: 'center' })");
        self.click(button);
        self.state()
    }

    pub fn state(&self) -> String {
        eventually("the demo to load", || (self.get("#demo", "ariaBusy") == "false").then_some(()));
        self.get("#demo", "dataset.state").as_str().unwrap().into()
    }

    /// Clicks the picture, and then pauses, as a browser with no graphics card has little time to spare.
    #[track_caller]
    pub fn run_and_pause(&self) {
        assert_eq!(self.ask_for("#demo .run"), "running", "{:?}", self.errors());
        self.keys(" ");
        assert!(self.is_paused());
    }

    pub fn is_paused(&self) -> bool {
        self.wait_two_frames();
        self.text("#demo [name=pause]") == "Play"
    }

    /// Gives the demo time to answer what was done to it.
    pub fn wait_two_frames(&self) {
        self.eval(
            "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))",
        );
    }

    /// A paused picture may go on being refined for a while.
    pub fn picture(&self) -> RgbaImage {
        eventually("the picture to come to rest", || {
            self.wait_two_frames();
            (self.get(CANVAS, "ariaBusy") == "false").then_some(())
        });
        let url = self.get(CANVAS, "toDataURL()");
        let png = BASE64_STANDARD.decode(url.as_str().unwrap().split_once(',').unwrap().1).unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }

    /// The number that a slider's field shows.
    pub fn number(&self, name: &str) -> f64 {
        self.wait_two_frames();
        self.get(&field(name), "valueAsNumber").as_f64().unwrap()
    }

    pub fn set(&self, name: &str, number: f64) {
        self.press(&field(name), &format!("{SELECT_ALL}{number}{ENTER}"));
        self.wait_two_frames();
    }

    /// Replaces the editor's text, as pasting does.
    pub fn write(&self, text: &str) {
        self.press(".cm-content", SELECT_ALL);
        self.devtools("Input.insertText", json!({ "text": text }));
    }
}

fn field(name: &str) -> String {
    format!("#demo [name={name}] + input")
}
