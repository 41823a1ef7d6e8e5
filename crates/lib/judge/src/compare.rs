//! One answer against the right one, in each of the ways that a step can be judged.

use crate::regions::{Pixel, near, wrong_regions};
use image::buffer::ConvertBuffer;
use image::{GrayImage, Rgba, RgbaImage, imageops};
use probe::{Answer, Export};

use super::words;
use crate::Judge;

/// Grey levels of a mask that are further apart than this are different answers.
const MASK_LEVELS: u8 = 63;

/// The side of the squares by which the frames of a step that is judged by its mask are compared.
const MASK_SQUARE: u32 = 16;

/// How an answer is wrong.
#[derive(Clone, Debug)]
pub struct Fault {
    /// In plain words.
    pub description: String,
    /// The share of the picture that is wrong.
    pub severity: f32,
    /// The two pictures that differ: the frames, the masks, or the frames with their points marked.
    pub yours: RgbaImage,
    pub expected: RgbaImage,
    pub wrong: Vec<Pixel>,
    /// Whether the colours agree, and only alpha does not.
    pub only_alpha: bool,
    /// Whether the two pictures are the frames, as they were drawn.
    pub is_in_frame: bool,
}

impl Fault {
    fn new(
        description: String,
        yours: &RgbaImage,
        expected: &RgbaImage,
        wrong: Vec<Pixel>,
    ) -> Self {
        let severity = wrong.len() as f32 / expected.pixels().len() as f32;
        Self {
            description,
            severity,
            yours: yours.clone(),
            expected: expected.clone(),
            wrong,
            only_alpha: false,
            is_in_frame: false,
        }
    }

    /// The pixel of the frame to look at: one that is far off, as are all of its neighbours.
    pub fn focus(&self) -> Option<Pixel> {
        let (width, height) = self.expected.dimensions();
        let error = |pixel: Pixel| {
            let channels = self.yours[pixel].0.into_iter().zip(self.expected[pixel].0);
            channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
        };
        let clarity = |&pixel: &Pixel| {
            let least = |reach| near(pixel, reach, (width, height)).map(error).min().unwrap_or(0);
            least(2) + least(1) + error(pixel) / 4
        };
        let some = self.wrong.iter().step_by(self.wrong.len().div_ceil(2000).max(1));
        some.copied().max_by_key(clarity).filter(|_| self.is_in_frame)
    }

    /// A fault that has no place in the picture.
    fn whole(description: String, yours: &Answer, expected: &Answer) -> Self {
        Self { severity: 1.0, ..Self::new(description, &yours.frame, &expected.frame, Vec::new()) }
    }
}

/// What is wrong with `yours`, if anything is.
pub fn compare(judge: Judge, yours: &Answer, expected: &Answer) -> Option<Fault> {
    let whole = |description: String| Some(Fault::whole(description, yours, expected));
    if yours.frame.dimensions() != expected.frame.dimensions() {
        return whole("The frame is of the wrong size.".into());
    }
    match (judge, &yours.export, &expected.export) {
        (Judge::None, ..) => compare(Judge::FRAMES, yours, expected),
        (Judge::Frames { levels, slack, region }, ..) => {
            frames(&yours.frame, &expected.frame, levels, slack, region)
        }
        (Judge::Means { cell, levels }, ..) => means(&yours.frame, &expected.frame, cell, levels),
        (Judge::Mask { share, levels }, Some(Export::Mask(a)), Some(Export::Mask(b))) => {
            match (a.dimensions(), b.dimensions()) {
                (size, right) if size == right => masks(a, b, share)
                    .or_else(|| means(&yours.frame, &expected.frame, MASK_SQUARE, levels?)),
                (size, right) => whole(format!(
                    "The mask is {}x{}, and should be {}x{}.",
                    size.0, size.1, right.0, right.1
                )),
            }
        }
        (Judge::Points { distance }, Some(Export::Points(a)), Some(Export::Points(b))) => {
            points(a, b, distance, &expected.frame)
        }
        (Judge::Mask { .. }, ..) => {
            whole("No shadow mask was exported. Does `draw` make the task's `export` call?".into())
        }
        (Judge::Points { .. }, ..) => {
            whole("No points were exported. Does `draw` make the task's `export` call?".into())
        }
    }
}

fn frames(
    yours: &RgbaImage,
    expected: &RgbaImage,
    levels: u8,
    slack: u32,
    least: usize,
) -> Option<Fault> {
    let regions = wrong_regions(yours, expected, levels, slack, least);
    let largest = regions.first()?;
    let wrong = regions.concat();
    let colour_differs = |&&(x, y): &&Pixel| {
        (0..3).any(|it| yours[(x, y)][it].abs_diff(expected[(x, y)][it]) > levels)
    };
    // Edge pixels differ in colour too, and are not the fault.
    let only_alpha = wrong.iter().filter(colour_differs).count() * 5 < wrong.len();
    let description = words::region(largest, wrong.len(), yours, expected, only_alpha);
    Some(Fault { only_alpha, is_in_frame: true, ..Fault::new(description, yours, expected, wrong) })
}

fn means(yours: &RgbaImage, expected: &RgbaImage, cell: u32, levels: u8) -> Option<Fault> {
    let (width, height) = expected.dimensions();
    let blocks = |frame| {
        let small = imageops::thumbnail(frame, width.div_ceil(cell), height.div_ceil(cell));
        RgbaImage::from_fn(width, height, |x, y| {
            small[(x * small.width() / width, y * small.height() / height)]
        })
    };
    let fault = frames(&blocks(yours), &blocks(expected), levels, 0, 1)?;
    Some(Fault { yours: yours.clone(), expected: expected.clone(), ..fault })
}

fn masks(yours: &GrayImage, expected: &GrayImage, allowed: f32) -> Option<Fault> {
    let differing = yours
        .enumerate_pixels()
        .filter(|&(x, y, level)| level[0].abs_diff(expected[(x, y)][0]) > MASK_LEVELS);
    let wrong: Vec<_> = differing.map(|(x, y, _)| (x, y)).collect();
    let percent = |count: usize| 100.0 * count as f32 / expected.len() as f32;
    let too_dark = wrong.iter().filter(|&&cell| yours[cell][0] < expected[cell][0]).count();
    let description = format!(
        "{:.2}% of the shadow mask is wrong, and {:.2}% may be: {:.2}% is in shadow and should be lit, and \
         {:.2}% is lit and should be in shadow.",
        percent(wrong.len()),
        100.0 * allowed,
        percent(too_dark),
        percent(wrong.len() - too_dark),
    );
    (percent(wrong.len()) > 100.0 * allowed)
        .then(|| Fault::new(description, &yours.convert(), &expected.convert(), wrong))
}

fn points(
    yours: &[[f32; 2]],
    expected: &[[f32; 2]],
    distance: f32,
    frame: &RgbaImage,
) -> Option<Fault> {
    let strays = |these: &[[f32; 2]], those: &[[f32; 2]]| -> Vec<[f32; 2]> {
        let is_matched =
            |[x, y]: [f32; 2]| those.iter().any(|[u, v]| (x - u).hypot(y - v) <= distance);
        these.iter().copied().filter(|&point| !is_matched(point)).collect()
    };
    let (extra, missing) = (strays(yours, expected), strays(expected, yours));
    let [x, y] = *extra.iter().chain(&missing).next()?;
    let description = format!(
        "{} of your {} points are where none should be, and {} of the {} expected are missing. One is at {x:.1},{y:.1}.",
        extra.len(),
        yours.len(),
        missing.len(),
        expected.len(),
    );
    let marked = |points: &[[f32; 2]]| {
        let mut picture = frame.clone();
        picture.pixels_mut().for_each(|it| *it = Rgba([it[0] / 3, it[1] / 3, it[2] / 3, 255]));
        dots(points, frame).into_iter().for_each(|pixel| picture[pixel] = Rgba([255; 4]));
        picture
    };
    Some(Fault::new(
        description,
        &marked(yours),
        &marked(expected),
        dots(&[extra, missing].concat(), frame),
    ))
}

/// The pixels of a dot at each point. One that is off the frame is drawn at its edge.
fn dots(points: &[[f32; 2]], frame: &RgbaImage) -> Vec<Pixel> {
    let on_frame = |at: f32, by: i32, end: u32| ((at + by as f32) as u32).min(end - 1);
    let dot = |[x, y]: [f32; 2]| {
        (0..25).map(move |it| {
            (on_frame(x, it % 5 - 2, frame.width()), on_frame(y, it / 5 - 2, frame.height()))
        })
    };
    let mut pixels: Vec<_> = points.iter().copied().flat_map(dot).collect();
    pixels.sort();
    pixels.dedup();
    pixels
}
