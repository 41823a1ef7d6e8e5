//! Runs with no window: screenshots, exports, probes and timings.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use files::images;
use nalgebra_glm::Vec2;
use probe::Probes;

use super::options::{Options, Task};
use super::{context, record};
use crate::gl::{Screen, Wanted};
use crate::inspection::words;
use crate::lesson::{Instance, Step};
use crate::player::{Player, TICK};
use crate::prober::Prober;
use crate::{Export, Gl, Size};

const DEFAULT_SIZE: Size = Size::new(512, 512);

pub fn run(step: Step, options: &Options, lesson: Box<dyn Instance>) -> Result<()> {
    match options.task() {
        Task::Probes { file, out } => {
            let probes = Probes::read(file)?;
            ensure!(!probes.list.is_empty(), "{} has no [[probe]] table", file.display());
            context::without_window(|gl| answer(gl, step, &probes, out))
        }
        Task::Record { file, frames } => {
            play(step, options, lesson, |player, _| record::gif(player, file, frames))
        }
        Task::Bench { frames } => {
            play(step, options, lesson, |player, setup| bench(player, setup, frames))
        }
        Task::Inspect { pixel } => {
            play(Step { antialias: false, ..step }, options, lesson, |player, _| {
                inspect(player, pixel)
            })
        }
        Task::Still | Task::Window => play(step, options, lesson, |player, _| {
            still(step, player, options.screenshot.as_deref(), options.export.as_deref())
        }),
    }
}

/// Where a window cannot open, a picture is the next best thing.
pub fn instead_of_window(
    step: Step,
    options: &Options,
    lesson: Box<dyn Instance>,
    why: &str,
) -> Result<()> {
    play(step, options, lesson, |player, _| {
        let prefix = step.name() + "-";
        let (_, path) =
            tempfile::Builder::new().prefix(&prefix).suffix(".png").tempfile()?.keep()?;
        still(step, player, Some(&path), None)?;
        println!("No window can open, as there is no display ({why}).");
        println!("One frame is saved in {}", path.display());
        Ok(())
    })
}

/// Loads the lesson, and hands it to `task` with the time that loading took.
fn play(
    step: Step,
    options: &Options,
    lesson: Box<dyn Instance>,
    task: impl FnOnce(&mut Player, Duration) -> Result<()>,
) -> Result<()> {
    context::without_window(|gl| {
        let screen = Screen::new(gl, options.size.unwrap_or(DEFAULT_SIZE), step.antialias);
        let mut player = Player::new(gl, lesson, screen.context("--size")?);
        (player.time, player.pointer) = (options.time, options.pointer);
        let start = Instant::now();
        player.load()?;
        task(&mut player, start.elapsed())?;
        gl.doubts().iter().for_each(|doubt| eprintln!("warning: {doubt}"));
        let problems = gl.problems();
        ensure!(problems.is_empty(), problems.join("\nerror: "));
        Ok(())
    })
}

fn still(
    step: Step,
    player: &mut Player,
    screenshot: Option<&Path>,
    export: Option<&Path>,
) -> Result<()> {
    player.wants_export = export.is_some();
    let replies = player.still(0);
    let picture = screenshot.map(|path| (path, player.screen.read()));
    if let Some(path) = export {
        let data = if step.draws_mask { Some(mask(player)?) } else { replies.export };
        let data = data.context("--export: this frame has nothing to export")?;
        data.save(&files::named(path, data.extension()).context("--export")?)?;
    }
    picture
        .map_or(Ok(()), |(path, picture)| files::write_png(path, &images::without_alpha(&picture)))
}

/// A mask is of each pixel's centre, so it is drawn with one sample a pixel.
fn mask(player: &mut Player) -> Result<Export> {
    (player.screen, player.is_mask) = (Screen::new(&player.gl, player.screen.size(), false)?, true);
    player.still(0);
    Ok(Export::Mask(image::DynamicImage::from(player.screen.read()).into_luma8()))
}

fn inspect(player: &mut Player, [x, y]: [u32; 2]) -> Result<()> {
    let size = player.screen.size();
    ensure!(x < size.width && y < size.height, "--inspect: {x},{y} is outside a picture of {size}");
    let wanted = Wanted { focus: Some([x, y]), ..Wanted::default() };
    let recording = player.record(wanted, |player| player.still(0));
    let recording = recording.context("--inspect: this driver cannot capture a frame")?;
    // A reader such as `head` is free to stop early.
    writeln!(std::io::stdout(), "{}", words::report(&recording.capture, [x, y])).ok();
    Ok(())
}

fn answer(gl: &Gl, step: Step, probes: &Probes, out: &Path) -> Result<()> {
    std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let mut prober = Prober::new(gl, step);
    probes.list.iter().try_for_each(|probe| prober.answer(probe)?.save(out, &probe.name))
}

fn bench(player: &mut Player, setup: Duration, frames: u32) -> Result<()> {
    let Size { width, height } = player.screen.size();
    let fixed_pointer = player.pointer;
    let mut random = fastrand::Rng::with_seed(0);
    let (mut frame_times, mut shadow_times, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..frames {
        let jump = Vec2::new(random.f32() * width as f32, random.f32() * height as f32);
        player.pointer = fixed_pointer.or(Some(jump));
        let start = Instant::now();
        let replies = player.draw();
        player.gl.finish_drawing();
        frame_times.push(start.elapsed());
        shadow_times.extend(replies.shadow_time);
        notes = replies.notes;
        player.time += TICK;
    }
    let [setup, frame, shadow] = [vec![setup], frame_times, shadow_times].map(median_ms);
    let notes = serde_json::to_string(&notes)?;
    println!(
        r#"{{"setup_ms": {setup}, "frame_ms": {frame}, "shadow_ms": {shadow}, "notes": {notes}}}"#
    );
    Ok(())
}

/// As JSON: null, where nothing was timed.
fn median_ms(mut times: Vec<Duration>) -> String {
    times.sort();
    times
        .get(times.len() / 2)
        .map_or("null".into(), |time| format!("{:.6}", time.as_secs_f64() * 1e3))
}
