//! A wrong region, as one would describe it to a student.

use crate::regions::Pixel;
use image::RgbaImage;

pub fn region(
    pixels: &[Pixel],
    all_wrong: usize,
    yours: &RgbaImage,
    expected: &RgbaImage,
    only_alpha: bool,
) -> String {
    let (found, wanted) = (mean(pixels, yours), mean(pixels, expected));
    let place = place(pixels, expected);
    let extent = match all_wrong - pixels.len() {
        0 => format!("{} pixels {place}", pixels.len()),
        more => format!("{} pixels {place} (and {more} elsewhere)", pixels.len()),
    };
    if only_alpha {
        return format!(
            "The colours are right, but {extent} have an alpha of {} in place of {}.",
            found[3], wanted[3]
        );
    }
    let brightness = |[red, green, blue, _]: [u8; 4]| brightness([red, green, blue]);
    let errs = |way: i32| {
        pixels.iter().any(|&it| (brightness(yours[it].0) - brightness(expected[it].0)) * way > 0)
    };
    let contrast =
        match (colour_name(found), colour_name(wanted), brightness(found) - brightness(wanted)) {
            (Some(found), Some(wanted), _) if found != wanted => {
                format!("are {found} and should be {wanted}")
            }
            (Some(found), None, _) => format!("are {found} and should not be"),
            (None, Some(wanted), _) => format!("should be {wanted}"),
            (.., ..-24) => "are too dark".into(),
            (.., 25..) => "are too bright".into(),
            // Errors either way have cancelled out, and the means would say nothing.
            _ if errs(1) && errs(-1) && (0..3).all(|it| found[it].abs_diff(wanted[it]) <= 8) => {
                return format!("{extent} are too dark in some places, and too bright in others.");
            }
            _ => "show something else".into(),
        };
    let rgb = |[red, green, blue, _]: [u8; 4]| format!("({red}, {green}, {blue})");
    format!("{extent} {contrast}: on average {} in place of {}.", rgb(found), rgb(wanted))
}

/// From 0 for black to 765 for white.
pub fn brightness(colour: [u8; 3]) -> i32 {
    colour.into_iter().map(i32::from).sum()
}

fn mean(pixels: &[Pixel], frame: &RgbaImage) -> [u8; 4] {
    let sum = |channel: usize| {
        pixels.iter().map(|&pixel| usize::from(frame[pixel][channel])).sum::<usize>()
    };
    std::array::from_fn(|channel| (sum(channel) / pixels.len()) as u8)
}

/// A name for the few colours that everyone would call the same.
fn colour_name([red, green, blue, _]: [u8; 4]) -> Option<&'static str> {
    match [red, green, blue] {
        [..20, ..20, ..20] => Some("black"),
        [245..=255, 245..=255, 245..=255] => Some("white"),
        [200..=255, ..40, ..40] => Some("red"),
        _ => None,
    }
}

fn place(pixels: &[Pixel], frame: &RgbaImage) -> &'static str {
    const PLACES: [[&str; 3]; 3] = [
        ["at the top left", "at the top", "at the top right"],
        ["on the left", "in the middle", "on the right"],
        ["at the bottom left", "at the bottom", "at the bottom right"],
    ];
    if pixels.len() * 2 > frame.pixels().len() {
        return "all over the frame";
    }
    let third = |along: fn(&Pixel) -> u32, length: u32| {
        3 * pixels.iter().map(|pixel| along(pixel) as usize).sum::<usize>()
            / pixels.len()
            / length as usize
    };
    PLACES[third(|pixel| pixel.1, frame.height())][third(|pixel| pixel.0, frame.width())]
}
