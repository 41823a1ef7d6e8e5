//! What is drawn over the stage: the lamp's glow, and the side view's two triangles.

use glkit::prelude::*;

use super::{Stage, world_to_clip};
use crate::pen::Stroke;
use crate::rgb;

const FLAME: Vec3 = rgb(0xffc94d);
const WHITE: Vec3 = rgb(0xfffbeb);

impl Stage {
    /// Draws the lamp over all that is in the picture.
    pub fn draw_lamp(&self, frame: &Frame, light: Vec3) {
        let Some(lamp) = pixel(frame, light) else { return };
        let halo = Stroke { halo: 60.0, opacity: 0.9, ..Stroke::solid(FLAME, 14.0) };
        self.pen.dot(frame, lamp, halo.scaled(scale(frame)));
        self.pen.dot(frame, lamp, Stroke::solid(WHITE, 16.0).scaled(scale(frame)));
    }

    /// Draws the similar triangles for the figure's highest point, if that is below the light.
    /// `shadow_of` says where a point's shadow is.
    pub fn draw_guide(&self, frame: &Frame, light: Vec3, shadow_of: impl Fn(Vec3) -> Vec3) {
        if self.tip.y >= light.y {
            return;
        }
        let (shadow, words) = (shadow_of(self.tip), "has its shadow at ({}, {}, {})");
        crate::describe_point(
            frame,
            light.as_slice(),
            self.tip.as_slice(),
            words,
            shadow.as_slice(),
        );
        let under_light = |y| vec3(light.x, y, light.z);
        let places = [light, under_light(self.tip.y), self.tip, under_light(0.0), shadow];
        let [Some(lamp), Some(knee), Some(tip), Some(foot), Some(shadow)] =
            places.map(|place| pixel(frame, place))
        else {
            return;
        };
        self.pen.tint(frame, [lamp, foot, shadow], WHITE, 0.1);
        self.pen.tint(frame, [lamp, knee, tip], FLAME, 0.3);
        let stroke = |width| Stroke::solid(WHITE, width).scaled(scale(frame));
        for side in [[lamp, foot], [knee, tip], [foot, shadow]] {
            self.pen.line(frame, side, Stroke { opacity: 0.8, ..stroke(1.4).dashed() });
        }
        self.pen.line(frame, [lamp, shadow], stroke(1.4));
        self.pen.dot(frame, tip, stroke(6.0));
        self.pen.dot(frame, shadow, stroke(6.0));
    }
}

/// Where a place is in the picture, unless it is behind the camera.
fn pixel(frame: &Frame, place: Vec3) -> Option<Vec2> {
    let clip = world_to_clip(frame) * place.push(1.0);
    let share = (clip.xy() / clip.w).add_scalar(1.0) / 2.0;
    (clip.w > frame.camera.near).then(|| share.component_mul(&frame.extent()))
}

/// Widths here are in the pixels of a picture that is 480 high.
fn scale(frame: &Frame) -> f32 {
    frame.size.height as f32 / 480.0
}
