//! Drawing in the diagram's own units, so that it looks the same at any size.

use glkit::prelude::*;

use super::text::{Anchor, Lettering};
use crate::pen::{Pen, Stroke};

/// The place that is in the middle of the picture. The point starts there.
pub const CENTRE: Vec2 = Vec2::new(1.0, 3.4);

/// The least that a picture shows, in units.
const LEAST_VIEW: Vec2 = Vec2::new(10.0, 9.2);

fn pixels_per_unit(frame: &Frame) -> f32 {
    frame.extent().component_div(&LEAST_VIEW).min()
}

/// How many units lie between the picture's middle and its edges.
pub fn half_view(frame: &Frame) -> Vec2 {
    frame.extent() / pixels_per_unit(frame) / 2.0
}

/// The place under the mouse, to the nearest tenth so that the sums stay tidy, and not underground.
pub fn under_pointer(frame: &Frame) -> Vec2 {
    let offset = (frame.pointer - frame.extent() / 2.0) / pixels_per_unit(frame);
    let place = vec2(CENTRE.x + offset.x, (CENTRE.y - offset.y).max(0.0));
    glm::round(&(place * 10.0)) / 10.0
}

pub struct Sheet<'a> {
    pub frame: &'a Frame,
    pub pen: &'a Pen,
    pub lettering: &'a Lettering,
}

impl Sheet<'_> {
    pub fn line(&self, ends: [Vec2; 2], colour: Vec3, width: f32) {
        self.stroke(ends, Stroke::solid(colour, width));
    }

    pub fn dashes(&self, ends: [Vec2; 2], colour: Vec3) {
        self.stroke(ends, Stroke::solid(colour, 0.035).dashed());
    }

    pub fn stroke(&self, ends: [Vec2; 2], stroke: Stroke) {
        let stroke = stroke.scaled(pixels_per_unit(self.frame));
        self.pen.line(self.frame, ends.map(|end| self.pixel(end)), stroke);
    }

    pub fn write(&self, text: &str, place: Vec2, anchor: Anchor, height: f32, colour: Vec3) {
        let height = height * pixels_per_unit(self.frame);
        self.lettering.write(self.frame, text, self.pixel(place), anchor, height, colour);
    }

    fn pixel(&self, place: Vec2) -> Vec2 {
        (place - CENTRE) * pixels_per_unit(self.frame) + self.frame.extent() / 2.0
    }
}
