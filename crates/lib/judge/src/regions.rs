//! Which pixels of a frame are wrong, allowing for how drivers differ.
//!
//! Two drivers disagree along edges, by a pixel, and in filtered textures, by a few levels. So a
//! pixel is wrong only if its colour is not to be found near it in the other frame, and wrong
//! pixels are a fault only where they form a region, or are scattered thickly.

use image::RgbaImage;

/// Wrong pixels that form no region are still a fault above this share of the frame, if they are
/// also enough for two regions.
const SCATTERED_SHARE: f32 = 0.002;

pub type Pixel = (u32, u32);

/// The regions of wrong pixels, largest first; none if the frames agree.
pub fn wrong_regions(
    yours: &RgbaImage,
    expected: &RgbaImage,
    levels: u8,
    slack: u32,
    least: usize,
) -> Vec<Vec<Pixel>> {
    let (width, height) = expected.dimensions();
    let pairs = yours.as_chunks::<4>().0.iter().zip(expected.as_chunks::<4>().0);
    let differs = |(index, (a, b)): (u32, (&[u8; 4], &[u8; 4]))| {
        let pixel = (index % width, index / width);
        a != b
            && !(found_near(*a, expected, pixel, levels, slack)
                && found_near(*b, yours, pixel, levels, slack))
    };
    let mut wrong: Vec<bool> = (0..).zip(pairs).map(differs).collect();

    let mut regions = Vec::new();
    for start in 0..wrong.len() {
        if std::mem::take(&mut wrong[start]) {
            let mut region = vec![(start as u32 % width, start as u32 / width)];
            let mut next = 0;
            while let Some(&pixel) = region.get(next) {
                let touching = near(pixel, 1, (width, height));
                region.extend(
                    touching.filter(|(x, y)| std::mem::take(&mut wrong[(y * width + x) as usize])),
                );
                next += 1;
            }
            regions.push(region);
        }
    }
    let total: usize = regions.iter().map(Vec::len).sum();
    if total <= (2 * least).max((SCATTERED_SHARE * wrong.len() as f32) as usize) {
        regions.retain(|region| region.len() >= least);
    }
    regions.sort_by_key(|region| std::cmp::Reverse(region.len()));
    regions
}

/// Whether no channel of two colours is more than `levels` apart.
pub fn agree(a: [u8; 4], b: [u8; 4], levels: u8) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= levels)
}

/// Whether each channel of `colour` lies between those of the pixels round `pixel`.
fn found_near(colour: [u8; 4], frame: &RgbaImage, pixel: Pixel, levels: u8, slack: u32) -> bool {
    let (mut reached_from_below, mut reached_from_above) = ([false; 4], [false; 4]);
    let nearest_first = std::iter::once(pixel).chain(near(pixel, slack, frame.dimensions()));
    nearest_first.map(|(x, y)| frame.get_pixel(x, y)).any(|other| {
        for channel in 0..4 {
            reached_from_below[channel] |= other[channel].saturating_sub(levels) <= colour[channel];
            reached_from_above[channel] |= other[channel].saturating_add(levels) >= colour[channel];
        }
        reached_from_below == [true; 4] && reached_from_above == [true; 4]
    })
}

pub fn near((x, y): Pixel, reach: u32, (width, height): (u32, u32)) -> impl Iterator<Item = Pixel> {
    let span = move |at: u32, end: u32| at.saturating_sub(reach)..(at + reach + 1).min(end);
    span(y, height).flat_map(move |y| span(x, width).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    /// A dark disc on a light ground.
    fn disc(x: f32, y: f32, radius: f32) -> RgbaImage {
        RgbaImage::from_fn(96, 64, |i, j| {
            let level = if (i as f32 - x).hypot(j as f32 - y) < radius { 100 } else { 200 };
            Rgba([level, level, level, 255])
        })
    }

    #[test]
    fn an_edge_may_move_by_a_pixel_and_not_by_three() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..40 {
            let (x, y, radius) = (30.0 + random.f32() * 30.0, 32.0, 8.0 + random.f32() * 12.0);
            let (down, across) = (random.f32() * std::f32::consts::TAU).sin_cos();
            let moved = |by: f32| disc(x + across * by, y + down * by, radius);
            assert!(wrong_regions(&moved(0.9), &disc(x, y, radius), 8, 1, 10).is_empty());
            assert!(!wrong_regions(&moved(3.0), &disc(x, y, radius), 8, 1, 10).is_empty());
        }
    }

    #[test]
    fn a_small_shadow_is_missed_in_neither_frame() {
        let (blank, spot) = (disc(0.0, 0.0, 0.0), disc(40.0, 30.0, 2.0));
        assert_eq!(wrong_regions(&spot, &blank, 8, 1, 9).len(), 1);
        assert_eq!(wrong_regions(&blank, &spot, 8, 1, 9).len(), 1);
    }

    #[test]
    fn a_few_specks_pass_and_many_do_not() {
        let blank = disc(0.0, 0.0, 0.0);
        let specked = |every| {
            let mut frame = blank.clone();
            frame.pixels_mut().step_by(every).for_each(|pixel| pixel[0] = 0);
            wrong_regions(&frame, &blank, 8, 1, 10).len()
        };
        assert_eq!(specked(1001), 0);
        assert!(specked(101) > 50);
    }
}
