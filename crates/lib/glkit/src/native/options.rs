//! Every step's command line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgGroup, CommandFactory, FromArgMatches, Parser, value_parser};
use files::named;
use nalgebra_glm::Vec2;

use crate::lesson::{Instance, Step};
use crate::params::{self, finite};
use crate::{Control, Param, Size, Source};

#[derive(Parser)]
#[command(
    about = "A step of shadowlab. With no option it opens a window: Space pauses, Tab hides the \
             controls, I opens the inspector, Escape quits.",
    args_override_self = true,
    group = ArgGroup::new("task"),
)]
pub struct Options {
    /// Render one frame with no window
    #[arg(long, value_name = "FILE.png", group = "task", value_parser = |text: &str| named(text, "png"))]
    pub screenshot: Option<PathBuf>,
    /// The size in pixels [default without a window: 512x512]
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    pub size: Option<Size>,
    /// The moment to show
    #[arg(long, value_name = "SECONDS", default_value = "0", allow_hyphen_values = true, value_parser = finite)]
    pub time: f32,
    /// The mouse, in pixels from the top left [default: the centre]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    pub pointer: Option<Vec2>,
    /// Set a parameter; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Record an animation, at 25 frames a second
    #[arg(long, value_name = "FILE.gif", group = "task", value_parser = |text: &str| named(text, "gif"))]
    record: Option<PathBuf>,
    /// How many frames to record
    #[arg(long, value_name = "N", default_value = "100", requires = "record", value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Time N frames with no window, and print the medians as JSON
    #[arg(long, value_name = "N", group = "task", value_parser = value_parser!(u32).range(1..=1_000_000))]
    bench: Option<u32>,
    /// Print the frame's clears and draws, and what each does to this pixel
    #[arg(long, value_name = "X,Y", group = "task", conflicts_with = "export", value_parser = pixel)]
    inspect: Option<[u32; 2]>,
    /// Render the checker's probes
    #[arg(
        long,
        value_name = "FILE.toml",
        group = "task",
        requires = "out",
        conflicts_with = "export"
    )]
    probes: Option<PathBuf>,
    /// Where the probes' frames go
    #[arg(long, value_name = "DIR", requires = "probes")]
    out: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "bench"])]
    pub export: Option<PathBuf>,
    /// For `cargo xtask watch`: the step whose expected frames the E key shows
    #[arg(long, value_name = "step.toml", hide = true)]
    pub expect: Option<PathBuf>,
    /// For `cargo xtask watch`: where one build's window tells the next how it was left
    #[arg(long, value_name = "FILE.json", hide = true)]
    pub handover: Option<PathBuf>,
    /// For `cargo xtask watch`: open the inspector on the last of these probes
    #[arg(long, value_name = "FILE.toml", hide = true)]
    pub inspect_probes: Option<PathBuf>,
    /// The call at which it opens, counted from 1
    #[arg(long, value_name = "N", hide = true, requires = "inspect_probes")]
    pub inspect_call: Option<usize>,
}

/// What a run is for.
pub enum Task<'a> {
    Window,
    /// A screenshot, an export, or both.
    Still,
    Record {
        file: &'a Path,
        frames: u32,
    },
    Bench {
        frames: u32,
    },
    Inspect {
        pixel: [u32; 2],
    },
    Probes {
        file: &'a Path,
        out: &'a Path,
    },
}

impl Options {
    /// Reads the command line, and returns the lesson with its parameters set from it.
    pub fn read(step: Step) -> Result<(Self, Box<dyn Instance>)> {
        let mut lesson = (step.instance)();
        let (files, settings): (Vec<_>, Vec<_>) =
            lesson.params().into_iter().partition(|it| matches!(it.control, Control::File(_)));
        let file_options = files.iter().map(|Param { name, help, .. }| {
            let settings = params::FILE_SETTINGS.iter().filter(|it| it.1 == *name);
            Arg::new(name)
                .long(name)
                .help(settings.fold(help.to_string(), |help, it| format!("{help}; {}", it.2)))
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
        });
        let matches = Self::command()
            .name(step.name())
            .args(file_options)
            .mut_arg("export", |arg| {
                arg.hide(step.export.is_none()).help(step.export.unwrap_or(""))
            })
            .after_help(describe(&settings))
            .get_matches();
        let options = Self::from_arg_matches(&matches)?;
        ensure!(
            options.export.is_none() || step.export.is_some(),
            "--export: this step has nothing to export"
        );

        let file_names: Vec<_> = files.into_iter().map(|param| param.name).collect();
        drop(settings);
        for name in file_names {
            if let Some(path) = matches.get_one::<PathBuf>(name) {
                options.refuse_to_overwrite(path)?;
                params::set_file(lesson.params(), name, Source::file(path))?;
            }
        }
        for (name, value) in &options.set {
            params::set(lesson.params(), name, value).context("--set")?;
        }
        Ok((options, lesson))
    }

    pub fn task(&self) -> Task<'_> {
        match self {
            Self { probes: Some(file), out: Some(out), .. } => Task::Probes { file, out },
            Self { record: Some(file), .. } => Task::Record { file, frames: self.frames },
            Self { bench: Some(frames), .. } => Task::Bench { frames: *frames },
            Self { inspect: Some(pixel), .. } => Task::Inspect { pixel: *pixel },
            Self { screenshot: None, export: None, .. } => Task::Window,
            _ => Task::Still,
        }
    }

    fn refuse_to_overwrite(&self, input: &Path) -> Result<()> {
        let Ok(original) = input.canonicalize() else { return Ok(()) };
        let mut outputs = self.screenshot.iter().chain(&self.export).chain(&self.record);
        ensure!(
            !outputs.any(|output| output.canonicalize().is_ok_and(|it| it == original)),
            "{} is an input of this run, and would be overwritten; give the output another name",
            input.display()
        );
        Ok(())
    }
}

/// The parameters, for `--help`.
fn describe(settings: &[Param]) -> String {
    let lines = settings.iter().map(|Param { name, help, control }| {
        let range = match control {
            Control::Number(_, range) | Control::OptionalNumber(_, range) => {
                format!(" [slider: {} to {}]", range.start(), range.end())
            }
            Control::Count(_, range) => format!(" [{} to {}]", range.start(), range.end()),
            Control::Choice { names, .. } => format!(" [{}]", names.join(", ")),
            Control::Switch(_) | Control::File(_) => String::new(),
        };
        let setting = format!("{name}={}", control.value().unwrap_or_default());
        format!("\n  {setting:<22} {help}{range}")
    });
    match settings {
        [] => "This step has no parameters for --set.".into(),
        _ => format!("Parameters for --set, with their defaults:{}", lines.collect::<String>()),
    }
}

fn point(text: &str) -> Result<Vec2> {
    let (x, y) = text.split_once(',').context("a point is two numbers, such as 120,80.5")?;
    Ok(Vec2::new(finite(x)?, finite(y)?))
}

fn pixel(text: &str) -> Result<[u32; 2]> {
    let point = point(text)?;
    ensure!(point.min() >= 0.0, "a pixel is counted from 0,0 at the top left");
    Ok([point.x as u32, point.y as u32])
}

fn setting(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("write it as NAME=VALUE")?;
    Ok((name.trim().into(), value.into()))
}
