//! Users' files and settings, against shadows worked out on paper.

use std::fs;
use std::path::Path;

use image::{GrayAlphaImage, GrayImage, LumaA};
use xtask::testing::{command, refuses, render, succeeds};

use crate::{STEPS, mask, probe};

/// The mask that the last step saves, run in `folder`.
fn export(folder: &Path, options: &str) -> GrayImage {
    let options = format!("{options} --size 16x16 --set frames=1 --export mask.png");
    succeeds(command("terrain-6-fast").current_dir(folder).args(options.split(' ')));
    image::open(folder.join("mask.png")).unwrap().into_luma8()
}

#[test]
fn every_step_casts_a_walls_shadow() {
    let folder = tempfile::tempdir().unwrap();
    let (mut probes, mut expected) = (Vec::new(), Vec::new());
    for (width, height, azimuth) in [(31, 7, 90.0), (31, 1, -90.0), (1, 31, 360.0), (5, 31, 180.0)]
    {
        // A wall 10 high crosses the middle, and a strip with no data lies 3 cells behind it.
        let behind = |x: u32, y: u32| {
            let (east, north) = f32::to_radians(azimuth).sin_cos();
            ((15.0 - x as f32) * east + (y as f32 - 15.0) * north).round() as i32
        };
        let cell = |x, y| match behind(x, y) {
            0 => LumaA([10, 255]),
            3 => LumaA([200, 0]),
            _ => LumaA([0, 255]),
        };
        let file = folder.path().join(format!("{width}x{height}.png"));
        GrayAlphaImage::from_fn(width, height, cell).save(&file).unwrap();

        // At exactly 45° the tenth cell would be on the shadow's edge.
        for (altitude, shaded) in [(46.0, 1..=9), (90.0, 99..=99), (0.0, -99..=99)] {
            let settings = [("cell", 1.0), ("azimuth", azimuth), ("altitude", altitude)];
            probes.push(probe(&file, &settings));
            expected.push(GrayImage::from_fn(width, height, |x, y| {
                let dark = shaded.contains(&behind(x, y)) && (behind(x, y) != 3 || altitude == 0.0);
                [if dark { 0 } else { 255 }].into()
            }));
        }
    }
    for step in STEPS {
        for ((answer, expected), probe) in render(step, &probes).iter().zip(&expected).zip(&probes)
        {
            assert_eq!(mask(answer), expected, "{step}: {probe}");
        }
    }
}

#[test]
fn a_script_is_exported_with_north_at_the_top() {
    let folder = tempfile::tempdir().unwrap();
    let post = "columns, rows, cell = 3, 4, 10\r\n\
                function height(x, y) return (x == 20 and y == 0) and 25 or 0 end";
    fs::write(folder.path().join("post.lua"), post).unwrap();
    let mask = export(folder.path(), "--script post.lua --set azimuth=0 --set altitude=45");
    assert_eq!(*mask, [255, 255, 255, 255, 255, 0, 255, 255, 0, 255, 255, 255]);
}

#[test]
fn a_world_file_gives_the_cells_and_a_setting_the_unit() {
    let folder = tempfile::tempdir().unwrap();
    let post = |x, _| [if x == 0 { 100 } else { 0 }].into();
    GrayImage::from_fn(30, 1, post).save(folder.path().join("post.png")).unwrap();
    fs::write(folder.path().join("post.pgw"), "4\n0\n0\n-4\n500000\n4000000\n").unwrap();
    let options = "--heightmap post.png --set unit=ft --set azimuth=270 --set altitude=45";
    // A hundred feet are 7.6 cells of 4 m.
    assert_eq!(export(folder.path(), options).iter().filter(|&&level| level == 0).count(), 7);
}

#[test]
fn a_map_longer_than_any_texture_keeps_its_whole_mask() {
    let folder = tempfile::tempdir().unwrap();
    let post = |x, _| [if x == 59_000 { 3 } else { 0 }].into();
    GrayImage::from_fn(60_000, 2, post).save(folder.path().join("strip.png")).unwrap();
    let mask = export(folder.path(), "--heightmap strip.png --set azimuth=270 --set altitude=46");
    let shaded = mask.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == [0]);
    assert!(shaded.map(|(x, ..)| x).eq([59_001, 59_002, 59_001, 59_002]));
}

#[test]
fn bad_input_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.lua"), "\n\nio.open('file')").unwrap();
    fs::write(folder.path().join("bad.tif"), "II*\0\x08\0\0\0").unwrap();
    for (options, words) in [
        ("--script bad.lua", ["bad.lua", "line 3"]),
        ("--heightmap bad.tif", ["bad.tif", "cut short"]),
        ("--script bad.lua --heightmap bad.tif", ["--script", "--heightmap"]),
        ("--set cell=0", ["cell", "metres"]),
    ] {
        let mut step = command("terrain-0-heights");
        step.current_dir(&folder).args(["--screenshot", "out.png"]).args(options.split(' '));
        refuses(&mut step, &words);
    }
}
