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
    /// Where each is in the mask.
    pixels: Vec<usize>,
    /// Where its shadow rays start: just clear of the surface.
    starts: Vec<Vec3>,
    /// How many of them have been blocked.
    blocked: Vec<u8>,
}

impl Tracer {
    /// Finds what each pixel shows. The mesh has moved, so its tree is built afresh.
    pub fn new(shapes: &scene::Shapes, shot: &Shot) -> Self {
        let start = Instant::now();
        let world = World::new(shapes.meshes_at(shot.time).map(Shape::Mesh).into());
        let (Size { width, height }, Camera { eye, target, fov, .. }) = (shot.size, shot.camera);
        let camera = raytrace::Camera::new(eye, target, fov, [width, height]);
        let look = |tile: Tile| {
            let hits = world.first_hits(eye, &camera.directions(tile, vec2(0.5, 0.5)));
            let mut patch = Patch::default();
            patch.pixels.reserve(hits.len());
            patch.starts.reserve(hits.len());
            for ([x, y], hit) in tile.pixels().zip(hits) {
                let Some(hit) = hit else { continue };
                // A texture's first row is its bottom one.
                patch.pixels.push(((height - 1 - y) * width + x) as usize);
                patch.starts.push(hit.point + hit.normal * hit.error);
            }
            patch.blocked = vec![0; patch.pixels.len()];
            patch
        };
        let patches = Tile::cover([width, height]).into_par_iter().map(look).collect();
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
        for patch in &self.patches {
            for (&pixel, &blocked) in patch.pixels.iter().zip(&patch.blocked) {
                mask[pixel] = levels[usize::from(blocked)];
            }
        }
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
