//! Two frames and their difference, in one picture.

use crate::regions::Pixel;
use crate::words::brightness;
use font8x8::legacy::BASIC_LEGACY;
use image::buffer::ConvertBuffer;
use image::{Rgb, RgbImage, RgbaImage};

use super::Fault;

const MARGIN: u32 = 12;
const LEAST_SIDE: u32 = 480;
const CAPTION: u32 = 20;
const PAPER: Rgb<u8> = Rgb([32, 34, 40]);
const INK: Rgb<u8> = Rgb([230, 230, 230]);
const TOO_DARK: Rgb<u8> = Rgb([40, 110, 255]);
const TOO_BRIGHT: Rgb<u8> = Rgb([255, 120, 20]);

/// Two frames and their difference, each with its caption.
pub type Panels<'a> = [(&'a str, RgbImage); 3];

impl Fault {
    /// Yours, expected, and the difference. Where only alpha is wrong, alpha is what is shown.
    pub fn panels(&self) -> Panels<'static> {
        if !self.only_alpha {
            return panels([("yours", &self.yours), ("expected", &self.expected)], &self.wrong);
        }
        let alpha = |frame: &RgbaImage| {
            RgbaImage::from_fn(frame.width(), frame.height(), |x, y| [frame[(x, y)][3]; 4].into())
        };
        panels(
            [("your alpha", &alpha(&self.yours)), ("expected alpha", &alpha(&self.expected))],
            &self.wrong,
        )
    }

    /// The same, side by side.
    pub fn picture(&self) -> RgbImage {
        in_a_row(self.panels())
    }
}

/// Two named frames, and where they differ.
pub fn side_by_side(frames: [(&str, &RgbaImage); 2], differing: &[Pixel]) -> RgbImage {
    in_a_row(panels(frames, differing))
}

/// The third is a pale copy of the second on which the pixels `differing` are marked: blue where the
/// first is darker, and orange where it is brighter.
fn panels<'a>(frames: [(&'a str, &RgbaImage); 2], differing: &[Pixel]) -> Panels<'a> {
    let [first, second]: [RgbImage; 2] = frames.map(|(_, frame)| frame.convert());
    let mut difference = second.clone();
    difference.pixels_mut().for_each(|it| *it = Rgb([190 + (brightness(it.0) / 12) as u8; 3]));
    for &pixel in differing {
        difference[pixel] = if brightness(first[pixel].0) < brightness(second[pixel].0) {
            TOO_DARK
        } else {
            TOO_BRIGHT
        };
    }
    [(frames[0].0, first), (frames[1].0, second), ("blue: darker, orange: lighter", difference)]
}

fn in_a_row(panels: Panels) -> RgbImage {
    // A small frame is enlarged, so that its pixels can be seen.
    let (width, height) = panels[1].1.dimensions();
    let scale = (LEAST_SIDE / width.max(height)).max(1);
    let (width, height) = (width * scale, height * scale);
    let pitch = width.max(240) + MARGIN;
    let mut picture =
        RgbImage::from_pixel(3 * pitch + MARGIN, height + CAPTION + 2 * MARGIN, PAPER);
    for (index, (caption, panel)) in (0..).zip(panels) {
        let left = MARGIN + index * pitch;
        write(&mut picture, left, MARGIN, &caption[..caption.len().min(pitch as usize / 8 - 1)]);
        let panel = RgbImage::from_fn(width, height, |x, y| panel[(x / scale, y / scale)]);
        image::imageops::replace(&mut picture, &panel, left.into(), (MARGIN + CAPTION).into());
    }
    picture
}

/// Writes ASCII text in letters 8 pixels wide.
fn write(picture: &mut RgbImage, left: u32, top: u32, text: &str) {
    for (place, letter) in (0..).zip(text.bytes()) {
        for (y, row) in (0..).zip(BASIC_LEGACY[usize::from(letter & 127)]) {
            for x in (0..8).filter(|x| row >> x & 1 == 1) {
                picture[(left + 8 * place + x, top + y)] = INK;
            }
        }
    }
}
