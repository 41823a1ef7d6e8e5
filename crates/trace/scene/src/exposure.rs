//! One picture in the making. It is traced in passes, and can be put down after any tile.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use glkit::prelude::*;
use glkit::{Instant, Progress};
use rayon::prelude::*;
use raytrace::Tile;

use crate::scene::Stopwatch;
use crate::{Colour, Hit, Scene};

/// The lesson: a colour for each hit, given this pass's sample of the unit square.
pub type Shade<'a> = &'a (dyn Fn(&[Hit], Vec2) -> Vec<Colour> + Sync);

/// Where in a pixel on an edge its extra rays go, in quarters: one in each row and each column.
const EDGE_RAYS: [(u8, u8); 4] = [(0, 1), (1, 3), (2, 0), (3, 2)];
/// Neighbours that differ by more than this many levels of 255 are on an edge.
const EDGE_CONTRAST: u8 = 20;

pub struct Exposure {
    pub size: Size,
    /// RGBA bytes, top row first. Each tile writes only its own, on whichever thread it runs.
    pixels: Vec<AtomicU32>,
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
    pub fn new(camera: Camera, size: Size, samples: u32) -> Self {
        let patch = |tile| Patch { tile, sums: Vec::new(), edges: Vec::new() };
        Self {
            size,
            pixels: (0..size.area()).map(|_| AtomicU32::new(0)).collect(),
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

    pub fn rgba(&self) -> Vec<u32> {
        self.pixels.iter().map(|pixel| pixel.load(Relaxed)).collect()
    }

    /// Traces up to `most` tiles of the pass in hand, on all cores.
    pub fn advance(&mut self, scene: &Scene, shade: Shade, most: usize, progress: &Progress) {
        let start = Instant::now();
        let (pass, first) = ((self.done / self.tiles()) as u32, self.done % self.tiles());
        let count = most.min(self.tiles() - first);
        let smoothing = pass == self.samples;
        let mut patches = std::mem::take(&mut self.patches);
        if smoothing && first == 0 {
            let picture = self.rgba();
            let find = |patch: &mut Patch| patch.edges = edges(&picture, self.size, patch.tile);
            patches.par_iter_mut().for_each(find);
        }

        let busy = Stopwatch::default();
        scene.ray_time.take();
        patches[first..first + count].par_iter_mut().for_each(|patch| {
            busy.time(|| match smoothing {
                true => self.smooth(patch, scene, shade),
                false => self.sample(patch, pass, scene, shade),
            });
            progress.advance();
        });

        (self.patches, self.done) = (patches, self.done + count);
        self.time += start.elapsed();
        if !smoothing {
            // Rays and shading take turns on each core, so rays get their share of the clock.
            let share = scene.ray_time.take() as f64 / busy.take().max(1) as f64;
            self.ray_time += start.elapsed().mul_f64(share.min(1.0));
        }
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
        self.paint(patch.tile.pixels().zip(colours));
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
        self.paint(patch.edges.iter().copied().zip(colours.chunks(EDGE_RAYS.len()).map(mean)));
    }

    fn trace(&self, directions: &[Vec3], sample: Vec2, scene: &Scene, shade: Shade) -> Vec<Colour> {
        scene.look(self.camera.eye, directions, scene.background, |hits| shade(hits, sample))
    }

    fn paint(&self, colours: impl Iterator<Item = ([u32; 2], Colour)>) {
        let srgb = &*SRGB;
        for ([x, y], colour) in colours {
            let [red, green, blue] = levels_by(srgb, colour);
            let rgba = [red, green, blue, 255];
            let pixel = &self.pixels[y as usize * self.size.width as usize + x as usize];
            pixel.store(u32::from_ne_bytes(rgba), Relaxed);
        }
    }
}

/// A pass's two points of the unit square: where its rays go within a pixel, and its sample.
pub fn spread(pass: u32) -> [Vec2; 2] {
    // Steps of these irrational lengths leave no large gap in a square, wherever they stop.
    let steps = [vec2(0.414_213_57, 0.302_775_64), vec2(0.754_877_7, 0.569_840_3)];
    steps.map(|step| (step * pass as f32).map(|part| (part + 0.5).fract()))
}

/// A colour as the screen takes it.
pub fn levels(colour: Colour) -> [u8; 3] {
    levels_by(&SRGB, colour)
}

fn levels_by(srgb: &[u8; STEPS + 1], colour: Colour) -> [u8; 3] {
    let level = |light: f32| srgb[((light * STEPS as f32 + 0.5) as u16 as usize).min(STEPS)];
    [level(colour.x), level(colour.y), level(colour.z)]
}

/// The pixels of a tile that stand out from a neighbour.
fn edges(picture: &[u32], size: Size, tile: Tile) -> Vec<[u32; 2]> {
    const SIDE: usize = Tile::SIDE as usize;
    // The tile with a border of one pixel. Past the picture's edge, the last pixel repeats.
    let mut around = [[[0; 4]; SIDE + 2]; SIDE + 2];
    let [left, top] = tile.corner().map(|start| start as usize);
    let (width, height) = (size.width as usize, size.height as usize);
    for (y, copy) in (top..).zip(&mut around) {
        let row = &picture[(y.clamp(1, height) - 1) * width..][..width];
        for (x, pixel) in (left..).zip(copy) {
            *pixel = row[x.clamp(1, width) - 1].to_ne_bytes();
        }
    }

    // Whole rows are compared as plain bytes, which the compiler does many at a time.
    let mut differs = [[[false; 4]; SIDE]; SIDE];
    let bytes = |x: usize, y: usize| around[y][x..x + SIDE].as_flattened();
    for (y, differs) in differs.iter_mut().enumerate() {
        for other in [bytes(1, y), bytes(0, y + 1), bytes(2, y + 1), bytes(1, y + 2)] {
            let pairs = bytes(1, y + 1).iter().zip(other);
            for (differs, (a, b)) in differs.as_flattened_mut().iter_mut().zip(pairs) {
                *differs |= a.abs_diff(*b) > EDGE_CONTRAST;
            }
        }
    }
    if differs == [[[false; 4]; SIDE]; SIDE] {
        return Vec::new();
    }
    let stands_out =
        |&[x, y]: &[u32; 2]| differs[y as usize % SIDE][x as usize % SIDE] != [false; 4];
    tile.pixels().filter(stands_out).collect()
}

pub fn pinhole(camera: Camera, size: Size) -> raytrace::Camera {
    raytrace::Camera::new(camera.eye, camera.target, camera.fov, [size.width, size.height])
}

const STEPS: usize = 4095;

/// A screen's levels are not in proportion to its light: they are closer together in the dark.
static SRGB: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let light = step as f32 / STEPS as f32;
        let level = if light <= 0.003_130_8 {
            12.92 * light
        } else {
            1.055 * light.powf(1.0 / 2.4) - 0.055
        };
        (level * 255.0).round() as u8
    })
});
