//! Makes the pictures of `docs/techniques.md`, and prints its figures. Every technique is given the
//! scene of `map`, at one moment.

use std::fmt::Write;
use std::path::Path;

use glkit::image::{GenericImage, GrayImage, Rgb, RgbImage};
use glkit::prelude::*;
use xtask::testing::{self, rays};

const SIZE: Size = Size::new(900, 640);
const TIME: f32 = 0.7;

/// What a technique makes of the scene.
struct Trial {
    picture: RgbImage,
    /// As `--export` gives it, and as the ray tracer does.
    masks: [GrayImage; 2],
    milliseconds: f64,
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let light = scene::light_position(TIME);
    let [lamp, sun] = ["lamp.toml", "sun.toml"].map(|name| folder.path().join(name));
    write_scene(&lamp, light)?;
    write_scene(&sun, light * 1e4)?;

    let trials = [
        ("projection", in_the_viewer("projection", &lamp)?),
        ("map", in_the_viewer("map", &lamp)?),
        ("volume", from_the_file("volume-4-caps", &lamp)?),
        ("cube", from_the_file("lamp-2-shadow", &lamp)?),
        ("variance", from_the_file("lamp-3-variance", &lamp)?),
        ("cascades", from_the_file("sun-4-steady", &sun)?),
        ("rays", in_the_viewer("rays", &lamp)?),
    ];
    for (name, Trial { picture, masks: [found, truth], milliseconds }) in trials {
        let error = rays::Error::between(&found, &truth);
        let [anywhere, away] = [error.anywhere, error.away_from_edges].map(|it| 100.0 * it);
        println!("| {name} | {anywhere:.2}% | {away:.3}% | {milliseconds:.0} ms |");

        let mut both = RgbImage::new(2 * SIZE.width, SIZE.height);
        both.copy_from(&picture, 0, 0)?;
        both.copy_from(&errors(&found, &truth), SIZE.width, 0)?;
        files::write_png(
            &testing::course().root.join(format!("docs/techniques/{name}.png")),
            &both,
        )?;
    }
    Ok(())
}

/// The true shadows in greys, with red where a technique has light and blue where it has none.
fn errors(found: &GrayImage, truth: &GrayImage) -> RgbImage {
    RgbImage::from_fn(SIZE.width, SIZE.height, |x, y| match (found[(x, y)][0], truth[(x, y)][0]) {
        (found, truth) if found > truth => Rgb([230, 30, 20]),
        (found, truth) if found < truth => Rgb([20, 80, 230]),
        (_, truth) => Rgb([165 + truth / 3; 3]),
    })
}

/// `map`'s scene as a scene file, with an OBJ file for each colour.
fn write_scene(path: &Path, light: Vec3) -> Result<()> {
    let shapes = scene::Shapes::new(None)?;
    let Camera { eye, target, fov, .. } = scene::CAMERA;
    let [eye, target, light] = [eye, target, light].map(<[f32; 3]>::from);
    let mut text = format!(
        "ambient = [0.26, 0.29, 0.38]\n[camera]\neye = {eye:?}\ntarget = {target:?}\nfov = {fov}\n\
         [[light]]\nposition = {light:?}\ncolor = [1, 0.9, 0.7]\n"
    );
    let parts = [&shapes.floor, &shapes.props, &shapes.jumper];
    for (part, mesh) in parts.into_iter().zip(shapes.meshes_at(TIME)) {
        let colour_of = |triangle: &[u32; 3]| part.colours[triangle[0] as usize];
        for triangles in mesh.triangles.chunk_by(|a, b| colour_of(a) == colour_of(b)) {
            let mut obj = String::new();
            mesh.positions
                .iter()
                .try_for_each(|it| writeln!(obj, "v {} {} {}", it.x, it.y, it.z))?;
            triangles
                .iter()
                .try_for_each(|[a, b, c]| writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1))?;
            let name = format!("{}.obj", text.len());
            std::fs::write(path.with_file_name(&name), obj)?;
            let colour: [f32; 3] = colour_of(&triangles[0]).map(|it| it.powf(2.2)).into();
            writeln!(text, "[[mesh]]\nfile = '{name}'\nmaterial.color = {colour:?}")?;
        }
    }
    Ok(std::fs::write(path, text)?)
}

fn from_the_file(step: &str, scene: &Path) -> Result<Trial> {
    let options = ["--scene", &scene.to_string_lossy()];
    // The viewer does not multisample, so these are timed without it too.
    let line = "const MASK: bool = true;";
    let edit = ("src/main.rs", line, &*format!("{line} const ANTIALIAS: bool = false;"));
    let program = testing::edited(step, &[edit]);
    Ok(Trial {
        picture: screenshot(step, &options)?,
        masks: [step, "trace-1-shadow"].map(|step| rays::mask(step, scene, SIZE, 0.0)),
        milliseconds: least_time(program.path(), &options, |it| it["frame_ms"].as_f64())?,
    })
}

/// The viewer exports no mask. Its light is taken to be wrong where its picture is not the rays'.
fn in_the_viewer(technique: &str, scene: &Path) -> Result<Trial> {
    const VIEWER: &str = "map-6-compare";
    let options = |technique| {
        format!("--time {TIME} --set left={technique} --set right={technique} --set captions=false")
    };
    let [own, traced] = [technique, "rays"].map(options);
    let [own, traced] = [&own, &traced].map(|it| it.split(' ').collect::<Vec<_>>());
    let (picture, right) = (screenshot(VIEWER, &own)?, screenshot(VIEWER, &traced)?);
    let truth = rays::mask("trace-1-shadow", scene, SIZE, 0.0);
    let found = GrayImage::from_fn(SIZE.width, SIZE.height, |x, y| {
        let is_wrong = picture[(x, y)][0].abs_diff(right[(x, y)][0]) > 2;
        [if is_wrong { !truth[(x, y)][0] } else { truth[(x, y)][0] }].into()
    });
    let in_the_panel = |it: &serde_json::Value| {
        it["notes"][0].as_str()?.split(' ').find_map(|word| word.parse().ok())
    };
    let milliseconds = least_time(&testing::program(VIEWER), &own, in_the_panel)?;
    Ok(Trial { picture, masks: [found, truth], milliseconds })
}

fn screenshot(step: &str, options: &[&str]) -> Result<RgbImage> {
    let file = tempfile::NamedTempFile::with_suffix(".png")?;
    let mut command = testing::command(step);
    command.args(options).args(["--size", &SIZE.to_string()]);
    testing::succeeds(command.arg("--screenshot").arg(file.path()));
    Ok(files::read_image(file.path())?.into_rgb8())
}

/// The best of five runs of `--bench`.
fn least_time(
    program: &Path,
    options: &[&str],
    read: impl Fn(&serde_json::Value) -> Option<f64>,
) -> Result<f64> {
    let mut command = std::process::Command::new(program);
    command.args(options).args(["--size", &SIZE.to_string(), "--bench", "5"]);
    (0..5).try_fold(f64::MAX, |least, _| {
        let report = serde_json::from_str(&testing::succeeds(&mut command))?;
        let Some(time) = read(&report) else { bail!("there is no time in {report}") };
        Ok(least.min(time))
    })
}
