//! The ground truth: shadow rays from every pixel, to points all over the light.

use std::f32::consts::TAU;
use std::time::Duration;

use glkit::Instant;
use glkit::prelude::*;
use rayon::prelude::*;
use raytrace::{Shape, Tile, World};

use crate::painter::Shot;
use crate::shadow_map::TARGET;

/// How many points stand for a light that has a size.
const SOFT_SAMPLES: usize = 64;

pub struct Tracer {
    world: World,
    size: Size,
    /// Row by row, from the top.
    patches: Vec<Patch>,
    /// The points of the light, of which the first `traced` are done.
    samples: Vec<Vec3>,
    traced: usize,
    /// The time spent so far.
    pub cost: Duration,
}

/// Those pixels of a tile that show a surface.
#[derive(Default)]
struct Patch {
    /// Where each is in the part of the mask that its row of tiles covers.
    pixels: Vec<u32>,
    /// Where its shadow rays start: just clear of the surface.
    starts: Vec<Vec3>,
    /// How many of them have been blocked.
    blocked: Vec<u8>,
}

impl Tracer {
    /// Finds what each pixel shows. The mesh has moved, so its tree is built afresh. The
    /// `last` tracer lends its memory, as fresh memory would cost more than the shadow rays do.
    pub fn new(shapes: &scene::Shapes, shot: &Shot, last: Option<Self>) -> Self {
        let start = Instant::now();
        let world = World::new(shapes.meshes_at(shot.time).map(Shape::Mesh).into());
        let (Size { width, height }, Camera { eye, target, fov, .. }) = (shot.size, shot.camera);
        let camera = raytrace::Camera::new(eye, target, fov, [width, height]);
        let look = |(patch, tile): (&mut Patch, Tile)| {
            let hits = world.first_hits(eye, &camera.directions(tile, vec2(0.5, 0.5)));
            // A texture's first row is its bottom one.
            let bottom = height.min(tile.corner()[1] + Tile::SIDE) - 1;
            patch.pixels.clear();
            patch.starts.clear();
            for ([x, y], hit) in tile.pixels().zip(&hits) {
                let Some(hit) = hit else { continue };
                patch.pixels.push((bottom - y) * width + x);
                patch.starts.push(hit.point + hit.normal * hit.error);
            }
            patch.blocked.clear();
            patch.blocked.resize(patch.pixels.len(), 0);
        };
        let mut tiles = Tile::cover([width, height]);
        tiles.sort_by_key(|tile| tile.corner()[1]);
        let mut patches = last.map(|last| last.patches).unwrap_or_default();
        patches.resize_with(tiles.len(), Patch::default);
        patches.par_iter_mut().zip(tiles).for_each(look);
        let samples = samples(shot.light(), shot.light_radius);
        Self { world, size: shot.size, patches, samples, traced: 0, cost: start.elapsed() }
    }

    pub fn is_finished(&self) -> bool {
        self.traced == self.samples.len()
    }

    /// Traces to at most `count` more points of the light.
    pub fn refine(&mut self, count: usize, frame: &Frame) {
        let start = Instant::now();
        let left = &self.samples[self.traced..];
        let next = &left[..count.min(left.len())];
        let progress = frame.progress(self.patches.len() as u64);
        self.patches.par_iter_mut().for_each(|patch| {
            for &sample in next {
                let answers = self.world.blocked(&patch.starts, sample);
                patch.blocked.iter_mut().zip(answers).for_each(|(sum, yes)| *sum += u8::from(yes));
            }
            progress.advance();
        });
        self.traced += next.len();
        self.cost += start.elapsed();
    }

    /// How much of the light each pixel sees, from 0 to 255.
    pub fn mask(&self) -> Vec<u8> {
        let levels: Vec<_> =
            (0..=self.traced).map(|blocked| 255 - (255 * blocked / self.traced) as u8).collect();
        let mut mask = vec![255; self.size.area()];
        let (width, side) = (self.size.width as usize, Tile::SIDE as usize);
        let rows = self.patches.par_chunks(width.div_ceil(side));
        mask.par_rchunks_mut(side * width).zip(rows).for_each(|(band, row)| {
            for patch in row {
                for (&pixel, &blocked) in patch.pixels.iter().zip(&patch.blocked) {
                    band[pixel as usize] = levels[usize::from(blocked)];
                }
            }
        });
        mask
    }
}

/// Points spread evenly over the light, which is a disc that faces the scene.
fn samples(light: Vec3, radius: f32) -> Vec<Vec3> {
    if radius == 0.0 {
        return vec![light];
    }
    let forward = (TARGET - light).normalize();
    let right = forward.cross(&Vec3::y()).normalize();
    let up = right.cross(&forward);
    let sample = |number: usize| {
        // A sunflower's seeds, taken in long strides, so that even the first few cover the disc.
        let seed = (number * 27 % SOFT_SAMPLES) as f32;
        let (sin, cos) = (seed * TAU * 0.381_966).sin_cos();
        light + (right * cos + up * sin) * radius * ((seed + 0.5) / SOFT_SAMPLES as f32).sqrt()
    };
    (0..SOFT_SAMPLES).map(sample).collect()
}
