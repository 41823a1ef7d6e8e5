//! What each step gains over the one before. `--nocapture` prints the figures.

use std::path::Path;

use image::{GrayImage, Rgb, RgbImage, RgbaImage, imageops};
use probe::{Probe, Size};
use xtask::testing::render;

use crate::{STEPS, mask, probe};

/// The island from the sky, one pixel a cell.
fn from_above(time: f32, settings: &[(&str, f32)]) -> Probe {
    let island = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/heightmap.tif");
    let mut probe = Probe { time, size: Size::new(257, 257), ..probe(&island, settings) };
    probe.set.insert("overhead".into(), true.into());
    probe
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

fn percent_different(a: &GrayImage, b: &GrayImage) -> f32 {
    mean(a.iter().zip(b.iter()).map(|(a, b)| if a == b { 0.0 } else { 100.0 }))
}

/// How far the middle of three frames is from the mean of the other two, which is nothing for
/// steady change: the root mean square, in levels of red.
fn flicker([a, b, c]: [&RgbaImage; 3]) -> f32 {
    let reds = a.pixels().zip(b.pixels()).zip(c.pixels()).map(|((a, b), c)| [a[0], b[0], c[0]]);
    mean(reds.map(|reds| reds.map(f32::from)).map(|[a, b, c]| (b - (a + c) / 2.0).powi(2))).sqrt()
}

/// The march's shadows in grey, with extra shadow in red and missing shadow in blue.
fn differences(march: &GrayImage, other: &GrayImage) -> RgbImage {
    RgbImage::from_fn(march.width(), march.height(), |x, y| {
        Rgb(match (march[(x, y)][0], other[(x, y)][0]) {
            (0, 0) => [185, 190, 200],
            (0, _) => [20, 70, 220],
            (_, 0) => [224, 49, 49],
            _ => [250, 247, 240],
        })
    })
}

#[test]
fn each_step_is_closer_to_the_march_or_steadier_than_the_last() {
    let moments = [3.0, 41.0].map(|time| [0.0, 1.0, 2.0].map(|frame| time + frame / 60.0));
    let probes: Vec<_> = moments.as_flattened().iter().map(|&time| from_above(time, &[])).collect();
    let answers = STEPS.map(|step| render(step, &probes));

    let errors = answers.each_ref().map(|step| {
        mean(
            step.iter()
                .zip(&answers[0])
                .map(|(ours, march)| percent_different(mask(ours), mask(march))),
        )
    });
    let flickers = answers.each_ref().map(|step| {
        mean(step.as_chunks().0.iter().map(|three| flicker(three.each_ref().map(|it| &it.frame))))
    });
    for (index, step) in STEPS.iter().enumerate() {
        println!("{step}: {:.2}% wrong, flicker {:.2}", errors[index], flickers[index]);
    }
    let mut picture = RgbImage::new(3 * 257, 257);
    for (place, step) in (0..).zip([1, 2, 5]) {
        let panel = differences(mask(&answers[0][0]), mask(&answers[step][0]));
        imageops::replace(&mut picture, &panel, 257 * place, 0);
    }
    picture.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join("terrain-errors.png")).unwrap();

    let [_, sweep, oversample, blur, smooth, fast] = errors;
    assert!(sweep < 5.0 && oversample < 0.7 * sweep && fast < oversample);
    assert_eq!([blur, smooth], [oversample; 2], "the export comes before any blur");
    let [_, sweep, oversample, blur, smooth, fast] = flickers;
    assert!(oversample < 0.8 * sweep && blur < 0.8 * oversample && smooth < 0.5 * blur);
    assert!(fast < 0.5 * blur);
}

#[test]
fn a_blended_picture_is_fixed_and_does_not_fade_in() {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../probe.lua");
    let at = |time, speed| Probe {
        size: Size::new(96, 96),
        files: [("script".into(), script.clone())].into(),
        ..from_above(time, &[("speed", speed)])
    };
    let resting = at(0.0, 0.0);
    let probes = [resting.clone(), at(2.0, 30.0), at(9.0, 30.0), at(2.0, 30.0)];
    let blended = render("terrain-5-smooth", &probes);
    assert!(blended[0].frame == render("terrain-4-blur", &[resting])[0].frame);
    assert!(blended[1].frame == blended[3].frame && blended[1].frame != blended[2].frame);
}
