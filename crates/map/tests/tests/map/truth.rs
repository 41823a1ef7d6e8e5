//! How much light each pixel should get, and how much a step gave it.

use std::f32::consts::TAU;

use glkit::prelude::*;
use probe::Probe;
use raytrace::{Shape, World};
use scene::Shapes;
use xtask::testing;

pub const LIGHT_TARGET: Vec3 = Vec3::new(0.0, 1.0, 0.0);

/// A probe whose camera is swung round by `swing` degrees.
pub fn view(time: f32, swing: f32) -> Probe {
    Probe { size: Size::new(240, 160), time, orbit: [swing, 0.0], ..Probe::default() }
}

/// Views at seeded moments, from all round the scene, spread over one lap of the light.
pub fn views(count: u32) -> Vec<Probe> {
    let mut random = fastrand::Rng::with_seed(count.into());
    let time = |part: u32, within: f32| 21.0 * (part as f32 + within) / count as f32;
    (0..count).map(|part| view(time(part, random.f32()), 360.0 * random.f32())).collect()
}

/// A step's frames. `settings` is the inside of a TOML table.
pub fn frames(step: &str, views: &[Probe], settings: &str) -> Vec<RgbaImage> {
    let set = toml::from_str::<toml::Table>(&format!("set = {{ {settings} }}")).unwrap();
    let set = || set["set"].clone().try_into().unwrap();
    let probes: Vec<_> = views.iter().map(|view| Probe { set: set(), ..view.clone() }).collect();
    let answers = testing::render(step, &probes);
    assert!(answers.iter().all(|answer| answer.report.refused.is_empty()), "{step}: {settings}");
    answers.into_iter().map(|answer| answer.frame).collect()
}

pub fn world(view: &Probe) -> World {
    let shapes = Shapes::new(view.files.get("mesh").map(Source::file).as_ref()).unwrap();
    World::new(shapes.meshes_at(view.time).map(Shape::Mesh).into())
}

/// A pixel in which a shadow would show: it faces the light, and is not lost in the haze.
pub struct Pixel {
    view: usize,
    at: (u32, u32),
    pub on_floor: bool,
    /// The share of the light that reaches it, by ray tracing.
    pub truth: f32,
    /// Its brightness with none of the light, and with all of it.
    range: [f32; 2],
}

impl Pixel {
    /// The share of the light that these frames give it.
    pub fn shown(&self, frames: &[RgbaImage]) -> f32 {
        let [dark, lit] = self.range;
        // Outside the light's view, no bias makes a shadow.
        if dark == lit {
            1.0
        } else {
            (brightness(&frames[self.view], self.at) - dark) / (lit - dark)
        }
    }

    pub fn error(&self, frames: &[RgbaImage]) -> f32 {
        (self.shown(frames) - self.truth).abs()
    }
}

fn brightness(frame: &RgbaImage, at: (u32, u32)) -> f32 {
    frame[at].0[..3].iter().copied().map(f32::from).sum()
}

/// Traces the views under a light of this radius.
pub fn pixels(views: &[Probe], light_radius: f32) -> Vec<Pixel> {
    let lit = frames("map-0-scene", views, "");
    // So far below zero, a bias puts everything in shadow.
    let dark = frames("map-3-bias", views, "bias = -1e6, inset = false, resolution = 128");
    let mut pixels = Vec::new();
    for (number, view) in views.iter().enumerate() {
        let (world, light) = (world(view), scene::light_position(view.time));
        let Camera { eye, target, fov, .. } = scene::CAMERA;
        let eye = target + glm::rotate_y_vec3(&(eye - target), view.orbit[0].to_radians());
        let camera = raytrace::Camera::new(eye, target, fov, [view.size.width, view.size.height]);
        let samples = disc(light, light_radius);
        for tile in raytrace::Tile::cover([view.size.width, view.size.height]) {
            let hits = world.first_hits(eye, &camera.directions(tile, vec2(0.5, 0.5)));
            let hits = tile.pixels().zip(hits).filter_map(|([x, y], hit)| Some(((x, y), hit?)));
            let (hits, starts): (Vec<_>, Vec<_>) = hits
                .filter(|(_, hit)| hit.normal.dot(&(light - hit.point).normalize()) > 0.3)
                .filter(|(_, hit)| hit.point.norm() < 12.0)
                .map(|(at, hit)| ((at, hit), hit.point + hit.normal * hit.error))
                .unzip();
            let blocked: Vec<_> = samples.iter().map(|&it| world.blocked(&starts, it)).collect();
            pixels.extend(hits.iter().enumerate().map(|(index, &(at, hit))| Pixel {
                view: number,
                at,
                on_floor: hit.shape == 0,
                truth: mean(&blocked, |answers| f32::from(!answers[index])),
                range: [brightness(&dark[number], at), brightness(&lit[number], at)],
            }));
        }
    }
    pixels
}

/// Points of a disc that faces the scene: one at random in each cell of a polar grid.
fn disc(centre: Vec3, radius: f32) -> Vec<Vec3> {
    const CELLS: u32 = 12;
    if radius == 0.0 {
        return vec![centre];
    }
    let to_world = glm::inverse(&glm::look_at(&centre, &LIGHT_TARGET, &Vec3::y()));
    let mut random = fastrand::Rng::with_seed(3);
    let point = |cell: u32| {
        let [area, turn] =
            [cell / CELLS, cell % CELLS].map(|it| (it as f32 + random.f32()) / CELLS as f32);
        let (sin, cos) = (TAU * turn).sin_cos();
        (to_world * vec4(radius * area.sqrt() * cos, radius * area.sqrt() * sin, 0.0, 1.0)).xyz()
    };
    (0..CELLS * CELLS).map(point).collect()
}

/// The mean of `value` over items, of which there must be some.
pub fn mean<T>(items: impl IntoIterator<Item = T>, value: impl Fn(T) -> f32) -> f32 {
    let (sum, count) =
        items.into_iter().fold((0.0, 0), |(sum, count), it| (sum + value(it), count + 1));
    assert!(count > 0, "nothing to measure");
    sum / count as f32
}
