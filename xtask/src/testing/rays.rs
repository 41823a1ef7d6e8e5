//! Holding a step's shadows against the ray tracer's, on one scene file.

use std::path::Path;

use image::GrayImage;
use probe::Size;

use super::{command, succeeds};

const SIZE: Size = Size::new(400, 300);
/// What `--export` gives for a surface in shadow.
const DARK: u8 = 0;

/// A seeded scene: solids and open sheets above a floor, seen from anywhere round them.
pub struct Jumble {
    pub eye: [f32; 3],
    pub light: [f32; 3],
    /// The TOML of its meshes and spheres.
    pub things: String,
}

impl Jumble {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut within = |low: f32, high: f32| low + (high - low) * random.f32();
        let mut round = |radius: f32, low, high| {
            let (sin, cos) = within(0.0, std::f32::consts::TAU).sin_cos();
            [radius * cos, within(low, high), radius * sin]
        };
        let (eye, light) = (round(9.0, 3.0, 7.0), round(3.5, 4.5, 7.0));

        let mut things = String::from("[[mesh]]\nshape = 'floor'\nscale = 7\n");
        let bowl = "lathe = { sides = 12, outline = [[0, 0], [0.7, 0.2], [1, 1]] }";
        let shapes = ["box", "floor", "ring", "box", "foliage", "rough-stag", "lantern"];
        let shapes = shapes.map(|name| format!("shape = '{name}'"));
        for shape in shapes.iter().map(String::as_str).chain([bowl]) {
            let position = [within(-3.0, 3.0), within(0.3, 2.0), within(-3.0, 3.0)];
            let [scale, rotate] =
                [(0.4, 1.1), (0.0, 360.0)].map(|(low, high)| [(); 3].map(|_| within(low, high)));
            things += &format!(
                "[[mesh]]\n{shape}\nscale = {scale:?}\nrotate = {rotate:?}\nposition = {position:?}\n"
            );
        }
        let center = [within(-3.0, 3.0), 0.6, within(-3.0, 3.0)];
        things += &format!("[[sphere]]\ncenter = {center:?}\nradius = 0.6\n");
        Self { eye, light, things }
    }

    /// How a step's mask of this scene differs from the ray tracer's.
    pub fn error_of(&self, step: &str) -> Error {
        Error::between(&self.mask(step, 0.0), &self.mask("trace-1-shadow", 0.0))
    }

    pub fn mask(&self, step: &str, time: f32) -> GrayImage {
        let Self { eye, light, things } = self;
        let folder = crate::scratch::temporary().unwrap();
        let scene = folder.path().join("scene.toml");
        let text = format!("[camera]\neye = {eye:?}\n[[light]]\nposition = {light:?}\n{things}");
        std::fs::write(&scene, text).unwrap();
        mask(step, &scene, SIZE, time)
    }
}

/// What a step's `--export` gives for a scene file.
pub fn mask(step: &str, scene: &Path, size: Size, time: f32) -> GrayImage {
    let folder = crate::scratch::temporary().unwrap();
    let path = folder.path().join("mask.png");
    let mut command = command(step);
    command.args(["--size", &size.to_string(), "--time", &time.to_string()]);
    succeeds(command.arg("--scene").arg(scene).arg("--export").arg(&path));
    files::read_image(&path).unwrap().into_luma8()
}

/// Shares of a picture's pixels.
#[derive(Debug)]
pub struct Error {
    /// Those that are wrong.
    pub anywhere: f32,
    /// Those that are wrong though the truth is the same in all eight of their neighbours.
    pub away_from_edges: f32,
    /// Those that are truly in shadow. With none, a test would prove nothing.
    pub dark: f32,
}

impl Error {
    pub fn between(found: &GrayImage, truth: &GrayImage) -> Self {
        let (width, height) = truth.dimensions();
        let share = |counts: &dyn Fn(u32, u32) -> bool| {
            let inner = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
            inner.clone().filter(|&(x, y)| counts(x, y)).count() as f32 / inner.count() as f32
        };
        let is_wrong = |x, y| found[(x, y)] != truth[(x, y)];
        let is_plain =
            |x, y| (0..9).all(|it| truth[(x + it % 3 - 1, y + it / 3 - 1)] == truth[(x, y)]);
        Self {
            anywhere: share(&is_wrong),
            away_from_edges: share(&|x, y| is_wrong(x, y) && is_plain(x, y)),
            dark: share(&|x, y| truth[(x, y)].0 == [DARK]),
        }
    }

    #[track_caller]
    pub fn assert_under(&self, limit: f32, seed: u64) {
        println!("seed {seed}: {self:?}");
        assert!(self.dark > 0.03 && self.away_from_edges < limit, "seed {seed}: {self:?}");
    }
}
