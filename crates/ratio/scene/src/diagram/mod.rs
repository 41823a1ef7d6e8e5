//! The side view: squared paper, labels, and the point that the mouse drags.

pub mod colours;
mod sheet;
mod text;

use glkit::prelude::*;

use crate::pen::{Pen, Stroke};
use colours::*;
use sheet::Sheet;
pub use sheet::{CENTRE, half_view};
use text::{Anchor, Lettering, number};

/// A point that is dragged this near to its own ray keeps to it.
const RAY_GRIP: f32 = 0.25;

pub struct Diagram {
    pen: Pen,
    lettering: Lettering,
    dragged_to: Vec2,
    /// Where the mouse and the point were, when the latest drag began.
    grasp: Option<[Vec2; 2]>,
}

impl Diagram {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            pen: Pen::new(gl)?,
            lettering: Lettering::new(gl)?,
            dragged_to: CENTRE,
            grasp: None,
        })
    }

    /// Answers a click or a drag. No hand is steady enough to follow a ray, so the ray holds on.
    pub fn input(&mut self, event: Event, frame: &Frame, light: Vec2) {
        match event {
            Event::Click => {
                self.grasp = None;
                self.drag(frame);
            }
            Event::Drag { from } => {
                self.grasp.take_if(|[mouse, _]| *mouse != from);
                let [_, start] = *self.grasp.get_or_insert([from, self.dragged_to]);
                self.drag(frame);
                self.dragged_to = held_to_ray([light, start], self.dragged_to);
            }
            Event::Key(_) => {}
        }
    }

    /// Moves the point to the mouse.
    pub fn drag(&mut self, frame: &Frame) {
        self.dragged_to = sheet::under_pointer(frame);
    }

    /// Where the point is. Without a window nothing can be dragged, so it is at `--pointer`.
    pub fn point(&self, frame: &Frame) -> Vec2 {
        if frame.interactive { self.dragged_to } else { sheet::under_pointer(frame) }
    }

    /// Draws the squares and the ruled ground, the light and the point, under a question.
    pub fn draw_question(&self, frame: &Frame, light: Vec2, point: Vec2) {
        let sheet = self.squared_sheet(frame);
        sheet.heading("Where does the point's shadow fall?");
        sheet.light_and_point(light, point);
    }

    /// As [`draw_question`](Self::draw_question), for a point that casts no shadow.
    pub fn draw_no_shadow(&self, frame: &Frame, light: Vec2, point: Vec2) {
        describe(frame, light, point, &[]);
        let sheet = self.squared_sheet(frame);
        sheet.heading("No shadow: this ray never comes down");
        let onward = (point - light).try_normalize(0.0).unwrap_or_default();
        sheet.line([light, point], LIGHT, 0.04);
        sheet.dashes([point, point + onward * 30.0], PENCIL);
        sheet.light_and_point(light, point);
    }

    /// As [`draw_question`](Self::draw_question), with the ray, the shadow, the triangles' sides
    /// and the working. It shows the numbers that it is given, right or wrong.
    pub fn draw_answer(
        &self,
        frame: &Frame,
        light: Vec2,
        point: Vec2,
        proportion: f32,
        shadow: Vec2,
    ) {
        describe(frame, light, point, &[proportion, shadow.x, shadow.y]);
        let sheet = self.squared_sheet(frame);
        let run = ("run", point.x - light.x);
        let drop = ("drop", light.y - point.y);
        let reach = ("reach", shadow.x - light.x);
        let height = ("height", light.y);
        let label = |(name, length): (&str, f32)| format!("{name} {}", number(length));
        // Labels keep to the outside of the triangles, whichever way those point.
        let side = side_of(light, point);
        let (knee, foot) = (vec2(light.x, point.y), vec2(light.x, 0.0));

        sheet.dashes([knee, foot], PENCIL);
        sheet.line([light, point], LIGHT, 0.04);
        sheet.dashes([point, shadow], INK);
        sheet.line([light, knee], UPRIGHT, 0.05);
        sheet.line([knee, point], LEVEL, 0.05);
        let outside = Anchor::beside(-side);
        sheet.label(&label(drop), (light + knee) / 2.0 - vec2(0.2 * side, 0.0), outside, UPRIGHT);
        let under_run = vec2(0.12 * side, if point.y < 0.6 { 0.3 } else { -0.3 });
        sheet.label(&label(run), knee + under_run, Anchor::beside(side), LEVEL);

        let (aside, below) = (vec2(-2.1 * side, 0.0), vec2(0.0, -0.62));
        sheet.measure([light + aside, foot + aside], UPRIGHT);
        let middle = (light + foot) / 2.0 + aside;
        sheet.label(&label(height), middle - vec2(0.2 * side, 0.0), outside, UPRIGHT);
        sheet.measure([foot + below, shadow + below], LEVEL);
        let middle = light.x + (reach.1 / 2.0).clamp(-3.0, 3.0);
        sheet.label(&label(reach), vec2(middle, -0.9), Anchor::MIDDLE, LEVEL);

        sheet.marker(shadow, INK);
        sheet.place_label("shadow", shadow, vec2(side, 1.0), INK);
        sheet.light_and_point(light, point);

        let column = |n: f32| sheet.above(1.0) + vec2(1.36 * n, 0.0);
        sheet.fraction(column(-2.0), [run.0, drop.0]);
        sheet.fraction(column(-1.0), [&number(run.1), &number(drop.1)]);
        sheet.write(&number(proportion), column(0.0), Anchor::MIDDLE, 0.38, INK);
        sheet.write("proportion", column(0.0) - vec2(0.0, 0.38), Anchor::MIDDLE, 0.26, PENCIL);
        sheet.fraction(column(1.0), [&number(reach.1), &number(height.1)]);
        sheet.fraction(column(2.0), [reach.0, height.0]);
        for between in [-1.5, -0.52, 0.52, 1.5] {
            sheet.write("=", column(between), Anchor::MIDDLE, 0.36, PENCIL);
        }
    }

    fn squared_sheet<'a>(&'a self, frame: &'a Frame) -> Sheet<'a> {
        let sheet = Sheet { frame, pen: &self.pen, lettering: &self.lettering };
        // A window may be of any shape, but no one needs more than this many squares.
        let half = half_view(frame).map(|half| half.min(50.0));
        let (low, high) = (CENTRE - half, CENTRE + half);
        let faint = Stroke { opacity: 0.13, ..Stroke::solid(PENCIL, 0.02) };
        for y in 1..=6 {
            sheet.stroke([vec2(low.x, y as f32), vec2(high.x, y as f32)], faint);
        }
        for x in (low.x as i32..=high.x as i32).map(|x| x as f32) {
            sheet.stroke([vec2(x, 0.0), vec2(x, 6.0)], faint);
            sheet.line([vec2(x, 0.0), vec2(x, -0.1)], GROUND, 0.03);
            sheet.write(&number(x), vec2(x, -0.3), Anchor::MIDDLE, 0.26, GROUND * 0.7);
        }
        sheet.line([vec2(low.x, 0.0), vec2(high.x, 0.0)], GROUND, 0.06);
        sheet.label("ground", vec2(low.x + 0.25, -0.85), Anchor::beside(1.0), GROUND * 0.7);
        sheet.write("Similar triangles", sheet.above(-1.0), Anchor::MIDDLE, 0.38, PENCIL);
        sheet
    }
}

/// The place on a falling ray that is level with `place`, if that is near; and else `place`.
fn held_to_ray([light, through]: [Vec2; 2], place: Vec2) -> Vec2 {
    let (ray, drop) = (through - light, light.y - place.y);
    let level = light + ray * (drop / -ray.y);
    let is_near =
        ray.y < 0.0 && drop > 0.0 && (level.x - place.x).abs() * -ray.y < RAY_GRIP * ray.norm();
    if is_near { vec2(level.x, place.y) } else { place }
}

fn describe(frame: &Frame, light: Vec2, point: Vec2, result: &[f32]) {
    let words = "has the proportion {}, and its shadow is at ({}, {})";
    crate::describe_point(frame, light.as_slice(), point.as_slice(), words, result);
}

/// 1 if the point is to the right of the light, and −1 if it is to the left.
fn side_of(light: Vec2, point: Vec2) -> f32 {
    if point.x < light.x { -1.0 } else { 1.0 }
}

/// The diagram's vocabulary.
impl Sheet<'_> {
    /// The middle of the space over the drawing's left (−1) or right (1). In a window the controls
    /// cover the left, so all that matters is on the right.
    fn above(&self, side: f32) -> Vec2 {
        let margin = if side < 0.0 { 1.6 } else { 3.35 };
        vec2(CENTRE.x + side * (half_view(self.frame).x.min(6.6) - margin), 7.0)
    }

    fn heading(&self, text: &str) {
        self.write(text, self.above(1.0), Anchor::MIDDLE, 0.38, INK);
    }

    fn label(&self, text: &str, place: Vec2, anchor: Anchor, colour: Vec3) {
        self.write(text, place, anchor, 0.36, colour);
    }

    /// `towards` picks a corner of the place, with 1 or −1 each way.
    fn place_label(&self, name: &str, place: Vec2, towards: Vec2, colour: Vec3) {
        let text = format!("{name} ({}, {})", number(place.x), number(place.y));
        let corner = place + towards.component_mul(&vec2(0.26, 0.32));
        self.label(&text, corner, Anchor::beside(towards.x), colour);
    }

    fn marker(&self, place: Vec2, colour: Vec3) {
        self.line([place; 2], PAPER, 0.36);
        self.line([place; 2], colour, 0.27);
    }

    fn light_and_point(&self, light: Vec2, point: Vec2) {
        self.stroke([light; 2], Stroke { opacity: 0.6, halo: 0.9, ..Stroke::solid(LIGHT, 0.3) });
        self.marker(light, LIGHT);
        // Labels keep clear of the ray, which may go down or up.
        let (side, down) = (side_of(light, point), if point.y < light.y { 1.0 } else { -1.0 });
        self.place_label("light", light, vec2(side * down, 1.0), LIGHT * 0.72);
        self.marker(point, POINT);
        // Near the ground, the shadow's label is in the way.
        if point.y > 0.45 {
            self.place_label("point", point, vec2(side, down), POINT);
        }
    }

    /// A line with a bar across each end.
    fn measure(&self, ends: [Vec2; 2], colour: Vec3) {
        let bar = (ends[1] - ends[0]).try_normalize(0.0).unwrap_or(Vec2::x()).yx() * 0.09;
        self.line(ends, colour, 0.03);
        ends.into_iter().for_each(|end| self.line([end - bar, end + bar], colour, 0.03));
    }

    /// A level length over an upright one.
    fn fraction(&self, place: Vec2, [over, under]: [&str; 2]) {
        self.write(over, place + vec2(0.0, 0.24), Anchor::MIDDLE, 0.36, LEVEL);
        self.line([place - vec2(0.46, 0.0), place + vec2(0.46, 0.0)], INK, 0.03);
        self.write(under, place - vec2(0.0, 0.26), Anchor::MIDDLE, 0.36, UPRIGHT);
    }
}
