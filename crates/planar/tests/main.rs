//! The planar steps against geometry that is worked out here, without GL.

mod rays;

use std::sync::LazyLock;

use image::{Rgb, RgbImage, Rgba};
use probe::{Answer, Probe, Size};
use rays::{Seen, clear_pixels};
use xtask::testing::render;

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Square, wide and tall frames, at times all round the light's circle; one or two frames in.
static PROBES: LazyLock<Vec<Probe>> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(5);
    let probe = |index: u32| Probe {
        size: [Size::new(256, 256), Size::new(420, 230), Size::new(201, 300)][index as usize % 3],
        time: 0.7 * index as f32 + 0.3 * random.f32(),
        frames_before: index % 2,
        ..Probe::default()
    };
    (0..9).map(probe).collect()
});

/// Step 1's frames, which are the ground with no shadow on it.
static UNSHADOWED: LazyLock<Vec<Answer>> = LazyLock::new(|| render("planar-1-texture", &PROBES));

fn is_near(found: [u8; 4], wanted: [u8; 4], levels: u8) -> bool {
    found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= levels)
}

fn halved([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [red / 2, green / 2, blue / 2, alpha]
}

/// Holds every pixel of a step to what the rays see. `shadow` is given the ground's own colour.
fn holds(step: &str, shadow: fn([u8; 4]) -> [u8; 4], overhang: [u8; 4]) {
    let (mut shadows, mut overhangs) = (0, 0);
    for ((probe, answer), plain) in PROBES.iter().zip(render(step, &PROBES)).zip(&*UNSHADOWED) {
        for (pixel, seen) in clear_pixels(probe) {
            let ground = plain.frame[pixel].0;
            let wanted = match seen {
                Seen::Object => RED,
                Seen::Sky => WHITE,
                Seen::Overhang => overhang,
                Seen::Shadow => shadow(ground),
                Seen::Ground => ground,
            };
            let found = answer.frame[pixel].0;
            assert!(
                is_near(found, wanted, 2),
                "{step} at {probe}: {pixel:?} is {seen:?}, so {wanted:?} and not {found:?}"
            );
            shadows += usize::from(seen == Seen::Shadow);
            overhangs += usize::from(seen == Seen::Overhang);
        }
    }
    assert!(shadows > 2000 && overhangs > 20, "the probes show too little: {shadows}, {overhangs}");
}

#[test]
fn step_1_has_its_quads_in_place_and_no_shadow() {
    holds("planar-1-texture", |ground| ground, WHITE);
}

#[test]
fn step_1_fills_the_ground_once_and_the_right_way_up() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let file = folder.join("gradient.png");
    RgbImage::from_fn(256, 256, |x, y| Rgb([x as u8, y as u8, 128])).save(&file).unwrap();
    let probe = Probe { files: [("texture".into(), file)].into(), ..Probe::default() };
    let frame = render("planar-1-texture", std::slice::from_ref(&probe)).remove(0).frame;

    let mut checked = 0;
    for (pixel, _) in clear_pixels(&probe)
        .into_iter()
        .filter(|(_, seen)| matches!(seen, Seen::Ground | Seen::Shadow))
    {
        let (across, down) = rays::on_image(&probe, pixel).unwrap();
        // Near the image's edge, a mipmap blends in the opposite one.
        if (0.1..0.9).contains(&across) && (0.1..0.9).contains(&down) {
            let wanted = [(256.0 * across) as u8, (256.0 * down) as u8, 128, 255];
            assert!(
                is_near(frame[pixel].0, wanted, 3),
                "{pixel:?}: {:?}, not {wanted:?}",
                frame[pixel]
            );
            checked += 1;
        }
    }
    assert!(checked > 5000);
}

#[test]
fn step_2_casts_red_shadows_that_overhang() {
    holds("planar-2-light", |_| RED, RED);
}

#[test]
fn step_3_casts_black_shadows_that_do_not() {
    holds("planar-3-depth", |_| BLACK, WHITE);
}

#[test]
fn step_4_halves_the_ground_and_keeps_its_alpha() {
    holds("planar-4-blend", halved, WHITE);
}

#[test]
fn the_lessons_worked_example_is_a_corner_of_the_shadow() {
    // (0.9, −1, −1.5) is at (0.6, −2/3) in a square frame, which is the pixel (720, 750) of 900.
    let probe = Probe { size: Size::new(900, 900), ..Probe::default() };
    let frame = render("planar-2-light", &[probe]).remove(0).frame;
    assert_eq!(
        [frame[(716, 748)], frame[(723, 748)], frame[(716, 752)]].map(|it| it.0 == RED),
        [true, false, false]
    );
}

#[test]
fn step_5_darkens_no_pixel_twice_unless_the_stencil_is_off() {
    // On a plain grey ground, a grey pixel's level counts how often it was halved.
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("grey.png");
    RgbImage::from_pixel(1, 1, Rgb([200; 3])).save(&file).unwrap();
    let frames = |stencil: bool| {
        let with = |probe: &Probe| Probe {
            set: [("stencil".into(), stencil.into())].into(),
            files: [("texture".into(), file.clone())].into(),
            ..probe.clone()
        };
        render("planar-5-stencil", &PROBES.iter().map(with).collect::<Vec<_>>())
    };
    let grey =
        |&Rgba([red, green, blue, _]): &Rgba<u8>| (red == green && green == blue).then_some(red);

    for ((probe, once), often) in PROBES.iter().zip(frames(true)).zip(frames(false)) {
        let mut mended = 0;
        for (once, often) in once.frame.pixels().zip(often.frame.pixels()) {
            match grey(often) {
                Some(level @ ..=101) => {
                    assert!(
                        is_near(once.0, [100, 100, 100, 255], 1),
                        "{probe}: {once:?} where there is shadow"
                    );
                    mended += usize::from(level < 60);
                }
                _ => assert_eq!(once, often, "{probe}: the stencil changed what is not shadow"),
            }
        }
        assert!(mended > 50, "{probe}: only {mended} pixels show the fault");
    }
}
