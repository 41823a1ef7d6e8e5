//! Text for a frame itself, so that screenshots and web pages have their labels too.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::GrayImage;

/// How much of each pixel the letters of `text` cover, in a line `height` pixels high with a
/// margin of one pixel.
///
/// ```
/// let (word, blank) = (lettering::line("shadow", 20), lettering::line(" ", 20));
/// assert_eq!(word.height(), 22);
/// assert!(word.iter().any(|&cover| cover > 200) && blank.iter().all(|&cover| cover == 0));
/// ```
pub fn line(text: &str, height: u32) -> GrayImage {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("a valid font");
    let font = font.as_scaled(height as f32);
    // The font is a light one. Each letter is struck twice, this far apart, to give it body.
    let weight = height as f32 / 32.0;
    let mut caret = point(1.0, 1.0 + font.ascent().round());
    let mut outlines = Vec::new();
    for letter in text.chars().map(|letter| font.glyph_id(letter)) {
        let strikes = [caret, caret + point(weight, -weight / 2.0)];
        let glyphs = strikes.map(|at| letter.with_scale_and_position(font.scale, at));
        outlines.extend(glyphs.into_iter().filter_map(|glyph| font.outline_glyph(glyph)));
        caret.x += font.h_advance(letter) + weight / 2.0;
    }

    let mut cover = GrayImage::new(caret.x.ceil() as u32 + 1, height + 2);
    for outline in outlines {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, share| {
            if let Some(pixel) =
                cover.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y)
            {
                pixel[0] += (f32::from(255 - pixel[0]) * share.min(1.0)) as u8;
            }
        });
    }
    cover
}
