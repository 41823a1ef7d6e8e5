//! Images and TOML, whole and damaged.

use std::io::Cursor;

use files::{images, text};
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, RgbaImage};
use jpeg_encoder::{ColorType, Encoder};

/// Smooth enough to survive a JPEG, and different in every corner.
fn ramp() -> RgbImage {
    RgbImage::from_fn(75, 41, |x, y| Rgb([3 * x as u8, 6 * y as u8, 90]))
}

fn jpeg(image: &DynamicImage, prepare: impl FnOnce(&mut Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 98);
    prepare(&mut encoder);
    let colour = if image.color().has_color() { ColorType::Rgb } else { ColorType::Luma };
    encoder.encode(image.as_bytes(), image.width() as u16, image.height() as u16, colour).unwrap();
    bytes
}

fn png(image: &DynamicImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A baseline JPEG, a progressive one and a PNG.
fn files(image: &DynamicImage) -> [Vec<u8>; 3] {
    [jpeg(image, |_| {}), jpeg(image, |it| it.set_progressive(true)), png(image)]
}

#[track_caller]
fn assert_like(found: &RgbaImage, wanted: &DynamicImage) {
    let wanted = wanted.to_rgba8();
    assert_eq!(found.dimensions(), wanted.dimensions());
    assert!(found.iter().zip(wanted.iter()).all(|(a, b)| a.abs_diff(*b) <= 6));
}

#[track_caller]
fn assert_refused(bytes: &[u8], words: &str) {
    let message = format!("{:#}", images::decode(bytes).map(drop).unwrap_err());
    assert!(message.contains(words), "{message}");
}

#[test]
fn colour_and_grey_come_back_with_whatever_follows_them_ignored() {
    let colour = DynamicImage::from(ramp());
    for image in [colour.grayscale(), colour] {
        for file in files(&image) {
            assert_like(&images::decode(&file).unwrap(), &image);
            assert_like(
                &images::decode(&[&file, &b"a phone's video"[..]].concat()).unwrap(),
                &image,
            );
        }
    }
}

#[test]
fn a_cameras_tag_turns_the_picture() {
    for tag in 1..=8 {
        let exif =
            [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[tag][..], &[0; 6]];
        let mut image = DynamicImage::from(ramp());
        let file = jpeg(&image, |it| it.add_app_segment(1, &exif.concat()).unwrap());
        image.apply_orientation(Orientation::from_exif(tag).unwrap());
        assert_like(&images::decode(&file).unwrap(), &image);
    }
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    for file in files(&ramp().into()) {
        for length in (8..file.len() - 30).step_by(17) {
            assert_refused(&file[..length], "cut short");
        }
    }
}

#[test]
fn a_header_is_not_believed() {
    let mut file = jpeg(&ramp().into(), |_| {});
    let sides = file.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap() + 5;
    for (side, words) in [(16_000_u16, "too small to hold"), (60_000, "the limit is 16384")] {
        file[sides..][..4].copy_from_slice(&side.to_be_bytes().repeat(2));
        assert_refused(&file, words);
    }
}

#[test]
fn a_fault_in_toml_is_told_briefly_with_its_line() {
    let refusal = |text: &str| text::toml::<toml::Table>(text).unwrap_err().to_string();
    assert!(refusal("a = 1\r\nb = [1, \u{1b}\r\n").starts_with("line 2: "));
    let mut random = fastrand::Rng::with_seed(1);
    let pieces = ["[", "{a=", "a.", "é", "\u{1b}", "\n", "= "];
    for _ in 0..200 {
        let mut piece = || random.choice(pieces).unwrap().repeat(random.usize(1..2000));
        let message = refusal(&(piece() + &piece() + "?"));
        assert!(message.chars().count() < 450 && !message.contains('\u{1b}'), "{message}");
    }
}

#[test]
fn paper_shows_through_as_far_as_a_pixel_is_transparent() {
    let pixels = [[0, 0, 0, 0], [24, 24, 224, 51], [1, 2, 3, 255]].concat();
    let laid = files::images::on_paper(image::RgbaImage::from_raw(3, 1, pixels).unwrap());
    assert_eq!(*laid, [[224, 224, 224, 255], [184, 184, 224, 255], [1, 2, 3, 255]].concat());
}

#[test]
fn a_slow_write_has_no_draft_that_could_be_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gif");
    files::write_slowly(&path, |file| {
        std::io::Write::write_all(file, b"whole")?;
        // Windows lists the file, and removes it when the program ends.
        assert!(cfg!(windows) || folder.path().read_dir()?.next().is_none());
        Ok(())
    })
    .unwrap();
    assert_eq!(std::fs::read(path).unwrap(), b"whole");
}
