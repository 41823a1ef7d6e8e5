//! One picture in the making. It is traced in passes, and can be put down after any tile.

use std::time::Duration;

use glkit::prelude::*;
use glkit::{Instant, Progress};
use rayon::prelude::*;
use raytrace::Tile;
use scenes::Colour;

use crate::picture::{Picture, edges};
use crate::scene::{Hit, Scene};
use crate::watch::ray_time;

/// The lesson: a colour for each hit, given this pass's sample of the unit square.
pub type Shade<'a> = &'a (dyn Fn(&[Hit], Vec2) -> Vec<Colour> + Sync);

/// Where in a pixel on an edge its extra rays go, in quarters: one in each row and each column.
const EDGE_RAYS: [(u8, u8); 4] = [(0, 1), (1, 3), (2, 0), (3, 2)];

pub struct Exposure {
    pub size: Size,
    pub picture: Picture,
    camera: raytrace::Camera,
    patches: Vec<Patch>,
    /// How many samples are averaged. If only one, a second pass smooths the edges.
    samples: u32,
    /// How many tiles have been traced, counting each once for every pass.
    done: usize,
    /// The time taken so far, and the part of it that went on the samples' rays.
    pub time: Duration,
    pub ray_time: Duration,
}

struct Patch {
    tile: Tile,
    /// The sum of the samples so far, where there are several.
    sums: Vec<Colour>,
    edges: Vec<[u32; 2]>,
}

impl Exposure {
    /// `spare` is any picture that is done with.
    pub fn new(camera: Camera, size: Size, samples: u32, spare: Picture) -> Self {
        let patch = |tile| Patch { tile, sums: Vec::new(), edges: Vec::new() };
        Self {
            size,
            picture: spare.resized(size),
            camera: pinhole(camera, size),
            patches: Tile::cover([size.width, size.height]).into_iter().map(patch).collect(),
            samples: samples.max(1),
            done: 0,
            time: Duration::ZERO,
            ray_time: Duration::ZERO,
        }
    }

    /// How many tiles make one pass.
    pub fn tiles(&self) -> usize {
        self.patches.len()
    }

    /// How many tiles are still to be traced, in all passes together.
    pub fn remaining(&self) -> usize {
        self.tiles() * self.samples.max(2) as usize - self.done
    }

    /// Whether every pixel has a colour yet.
    pub fn is_covered(&self) -> bool {
        self.done >= self.tiles()
    }

    /// Traces up to `most` tiles of the pass in hand, on all cores.
    pub fn advance(&mut self, scene: &Scene, shade: Shade, most: usize, progress: &Progress) {
        let start = Instant::now();
        let (pass, first) = ((self.done / self.tiles()) as u32, self.done % self.tiles());
        let count = most.min(self.tiles() - first);
        let smoothing = pass == self.samples;
        let mut patches = std::mem::take(&mut self.patches);
        if smoothing && first == 0 {
            let (size, rgba) = (self.size, self.picture.rgba());
            let find = |patch: &mut Patch| patch.edges = edges(rgba, size, patch.tile);
            patches.par_iter_mut().for_each(find);
        }

        let patches_in_hand = patches[first..first + count].par_iter_mut();
        if smoothing {
            patches_in_hand.for_each(|patch| {
                if !patch.edges.is_empty() {
                    self.smooth(patch, scene, shade);
                }
                progress.advance();
            });
        } else {
            let sample = |patch| {
                let start = Instant::now();
                let rays = ray_time(|| self.sample(patch, pass, scene, shade));
                progress.advance();
                vec2(rays.as_secs_f32(), start.elapsed().as_secs_f32())
            };
            // Rays and shading take turns on each core, so rays get their share of the clock.
            let [rays, all] = patches_in_hand.map(sample).sum::<Vec2>().into();
            self.ray_time += start.elapsed().mul_f32(rays / all.max(f32::MIN_POSITIVE));
        }
        (self.patches, self.done) = (patches, self.done + count);
        self.time += start.elapsed();
    }

    fn sample(&self, patch: &mut Patch, pass: u32, scene: &Scene, shade: Shade) {
        let [within_pixel, sample] = spread(pass);
        let directions = self.camera.directions(patch.tile, within_pixel);
        let mut colours = self.trace(&directions, sample, scene, shade);
        if self.samples > 1 {
            patch.sums.resize(colours.len(), Colour::zeros());
            for (colour, sum) in colours.iter_mut().zip(&mut patch.sums) {
                *sum += *colour;
                *colour = *sum / (pass + 1) as f32;
            }
        }
        self.picture.paint(patch.tile.pixels(), &colours);
    }

    fn smooth(&self, patch: &Patch, scene: &Scene, shade: Shade) {
        let quarters = |pixel: u32, step: u8| pixel as f32 + (f32::from(step) + 0.5) / 4.0;
        let rays = |&[x, y]: &[u32; 2]| {
            EDGE_RAYS
                .map(|(across, down)| self.camera.direction(quarters(x, across), quarters(y, down)))
        };
        let directions: Vec<_> = patch.edges.iter().map(rays).collect();
        let colours = self.trace(directions.as_flattened(), vec2(0.5, 0.5), scene, shade);
        // What is brighter than white must not outshine its share of the pixel.
        let visible = |colour: &Colour| colour.map(|part| part.min(1.0));
        let mean = |rays: &[Colour]| rays.iter().map(visible).sum::<Colour>() / rays.len() as f32;
        let means: Vec<_> = colours.chunks(EDGE_RAYS.len()).map(mean).collect();
        self.picture.paint(patch.edges.iter().copied(), &means);
    }

    fn trace(&self, directions: &[Vec3], sample: Vec2, scene: &Scene, shade: Shade) -> Vec<Colour> {
        scene.look(self.camera.eye, directions, scene.background, |hits| shade(hits, sample))
    }
}

/// A pass's two points of the unit square: where its rays go within a pixel, and its sample.
pub fn spread(pass: u32) -> [Vec2; 2] {
    // Steps of these irrational lengths leave no large gap in a square, wherever they stop.
    let steps = [vec2(0.414_213_57, 0.302_775_64), vec2(0.754_877_7, 0.569_840_3)];
    steps.map(|step| (step * pass as f32).map(|part| (part + 0.5).fract()))
}

pub fn pinhole(camera: Camera, size: Size) -> raytrace::Camera {
    raytrace::Camera::new(camera.eye, camera.target, camera.fov, [size.width, size.height])
}
