//! One picture for each technique, drawn again only when the shot changes.

use std::fmt;
use std::ops::Index;

use glkit::prelude::*;

use crate::painter::{Painter, Shot};
use crate::picture::Picture;
use crate::tracer::Tracer;

/// How many points of the light are traced between two frames of a window.
const SAMPLES_A_FRAME: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Technique {
    Projection,
    Map,
    Rays,
}

impl Technique {
    pub const ALL: [Self; 3] = [Self::Projection, Self::Map, Self::Rays];

    pub fn name(self) -> &'static str {
        ["Projection", "Shadow map", "Ray tracing"][self as usize]
    }
}

/// The word for `--set`.
impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["projection", "map", "rays"][*self as usize])
    }
}

pub struct Gallery {
    painter: Painter,
    pictures: [Picture; 3],
    /// The shot on show, and how far its rays have got.
    tracing: Option<(Shot, Tracer)>,
}

impl Gallery {
    pub fn new(gl: &Gl, stage: scene::Stage) -> Result<Self> {
        Ok(Self {
            painter: Painter::new(gl, stage)?,
            pictures: [Picture::new(gl)?, Picture::new(gl)?, Picture::new(gl)?],
            tracing: None,
        })
    }

    /// Brings the `shown` pictures up to date, and the ray-traced one that they are held against.
    pub fn update(&mut self, gl: &Gl, frame: &Frame, shot: Shot, shown: [Technique; 2]) {
        let Self { painter, pictures, tracing } = self;
        let last = tracing.take_if(|(old, _)| *old != shot).map(|(_, tracer)| tracer);
        if last.is_some() {
            pictures.iter_mut().for_each(Picture::discard);
        }
        let [projection, map, rays] = pictures;
        let (_, tracer) = tracing.get_or_insert_with(|| {
            (shot, frame.time_shadow(|| Tracer::new(&painter.stage.shapes, &shot, last)))
        });
        if !tracer.is_finished() {
            // Soft shadows take many rays, so a window gathers them over several frames.
            let samples = if frame.interactive { SAMPLES_A_FRAME } else { usize::MAX };
            frame.time_shadow(|| tracer.refine(samples, frame));
            let mask = tracer.mask();
            rays.paint(gl, frame, shot.size, |target| painter.rays(gl, &shot, &mask, target));
            rays.cost += tracer.cost;
            frame.request_redraw();
        }
        if shown.contains(&Technique::Projection) && projection.is_blank() {
            projection.paint(gl, frame, shot.size, |target| painter.projection(gl, &shot, target));
        }
        if shown.contains(&Technique::Map) && map.is_blank() {
            map.paint(gl, frame, shot.size, |target| painter.map(gl, &shot, target));
        }
    }

    /// How far a technique's picture is from the ray-traced one.
    pub fn error_in_words(&self, technique: Technique) -> String {
        if !self.tracing.as_ref().is_some_and(|(_, tracer)| tracer.is_finished()) {
            "pause to measure".into()
        } else if technique == Technique::Rays {
            "the reference".into()
        } else {
            format!("{:.2}% wrong", 100.0 * self[technique].share_unlike(&self[Technique::Rays]))
        }
    }
}

impl Index<Technique> for Gallery {
    type Output = Picture;

    fn index(&self, technique: Technique) -> &Picture {
        &self.pictures[technique as usize]
    }
}
