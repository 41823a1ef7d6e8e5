use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::{GrayImage, RgbaImage};
use serde::{Deserialize, Serialize};

use crate::Capture;

/// What a step computed, apart from its picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Export {
    /// One grey level a pixel or cell, such as 255 for lit and 0 for shadow. Saved as PNG.
    Mask(GrayImage),
    /// Places in the frame, in pixels from the top left, in any order. Saved as JSON.
    Points(Vec<[f32; 2]>),
    /// A drawing.
    Svg(String),
}

impl Export {
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Mask(_) => "png",
            Self::Points(_) => "json",
            Self::Svg(_) => "svg",
        }
    }

    /// Where this export is kept in a folder of answers.
    pub fn path(&self, folder: &Path, probe: &str) -> PathBuf {
        export_path(folder, probe, self.extension())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        match self {
            Self::Mask(mask) => files::write_png(path, mask),
            Self::Points(points) => files::write(path, serde_json::to_vec(points)?),
            Self::Svg(text) => files::write(path, text),
        }
    }

    /// The mask or points that `folder` holds for a probe. Drawings are never judged.
    pub fn load(folder: &Path, probe: &str) -> Result<Option<Self>> {
        let [mask, points] = ["png", "json"].map(|kind| export_path(folder, probe, kind));
        if mask.exists() {
            Ok(Some(Self::Mask(files::read_image(&mask)?.into_luma8())))
        } else if points.exists() {
            // JSON has no NaN: a number that is not finite was written as null.
            let points: Vec<[Option<f32>; 2]> = files::read_json(&points)?;
            let number = |maybe: Option<f32>| maybe.unwrap_or(f32::NAN);
            Ok(Some(Self::Points(points.into_iter().map(|point| point.map(number)).collect())))
        } else {
            Ok(None)
        }
    }
}

fn export_path(folder: &Path, probe: &str, extension: &str) -> PathBuf {
    folder.join(format!("{probe}.export.{extension}"))
}

/// What went wrong while a probe was drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// GL errors and the like, in words.
    pub problems: Vec<String>,
    /// What GL allows and is seldom meant. It fails nothing, and may explain a wrong picture.
    pub doubts: Vec<String>,
    /// Parameters that the probe sets and the step could not take. It is drawn without them.
    pub refused: Vec<String>,
}

/// A step's answer to one probe.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub frame: RgbaImage,
    pub export: Option<Export>,
    pub report: Report,
    pub capture: Option<Capture>,
}

/// An answer's size, frame, report, capture and that capture's repeat.
type Packed = ((u32, u32), Vec<u8>, Report, Option<Capture>, Option<Box<Capture>>);

impl Answer {
    /// Answers without their exports, for a judge with which a step shares no folder.
    #[inline]
    pub fn pack(answers: Vec<Self>) -> Result<Vec<u8>> {
        let packed = |Self { frame, report, mut capture, .. }| -> Packed {
            let repeat = capture.as_mut().and_then(|capture| capture.repeat.take());
            (frame.dimensions(), frame.into_raw(), report, capture, repeat)
        };
        Ok(postcard::to_stdvec(&Vec::from_iter(answers.into_iter().map(packed)))?)
    }

    #[inline]
    pub fn unpack(bytes: &[u8]) -> Result<Vec<Self>> {
        let unpacked = |((width, height), pixels, report, capture, repeat): Packed| {
            let frame =
                RgbaImage::from_raw(width, height, pixels).context("a frame is cut short")?;
            let capture = capture.map(|capture| Capture { repeat, ..capture });
            Ok(Self { frame, export: None, report, capture })
        };
        postcard::from_bytes::<Vec<Packed>>(bytes)?.into_iter().map(unpacked).collect()
    }

    /// Where a probe's frame is kept in a folder of answers.
    pub fn frame_path(folder: &Path, probe: &str) -> PathBuf {
        folder.join(format!("{probe}.png"))
    }

    pub fn capture_path(folder: &Path, probe: &str) -> PathBuf {
        folder.join(format!("{probe}.capture"))
    }

    pub fn load_capture(folder: &Path, probe: &str) -> Result<Capture> {
        Capture::from_bytes(&files::read(&Self::capture_path(folder, probe), files::IMAGE_LIMIT)?)
    }

    fn report_path(folder: &Path, probe: &str) -> PathBuf {
        folder.join(format!("{probe}.json"))
    }

    pub fn save(&self, folder: &Path, probe: &str) -> Result<()> {
        files::write_png(&Self::frame_path(folder, probe), &self.frame)?;
        if let Some(export) = &self.export {
            export.save(&export.path(folder, probe))?;
        }
        if let Some(capture) = &self.capture {
            files::write(&Self::capture_path(folder, probe), capture.to_bytes(1)?)?;
        }
        files::write(&Self::report_path(folder, probe), serde_json::to_vec(&self.report)?)
    }

    pub fn load(folder: &Path, probe: &str) -> Result<Self> {
        let report = files::read_json(&Self::report_path(folder, probe))?;
        let capture = Self::load_capture(folder, probe).ok();
        Ok(Self { report, capture, ..Self::load_pictures(folder, probe)? })
    }

    /// Loads an answer that was kept without its report, as reference frames are.
    pub fn load_pictures(folder: &Path, probe: &str) -> Result<Self> {
        let frame = files::read_image(&Self::frame_path(folder, probe))
            .with_context(|| format!("no frame for the probe `{probe}`"))?;
        let export = Export::load(folder, probe)?;
        Ok(Self { frame: frame.into_rgba8(), export, report: Report::default(), capture: None })
    }
}
