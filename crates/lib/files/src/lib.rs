//! Reading and writing, the same way in every step and command: errors name the file, a file that
//! is too large is refused before it is read, and a failed write leaves the old file whole.

pub mod images;
pub mod spelling;
pub mod text;

mod busy;

use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageBuffer, ImageEncoder, PixelWithColorType};
use serde::de::DeserializeOwned;

pub use busy::{patiently, remove, rename};

pub const MEGABYTE: u64 = 1 << 20;
/// The most bytes in a shader, script, source file or TOML file.
pub const TEXT_LIMIT: u64 = 16 * MEGABYTE;
/// The most bytes in an image file.
pub const IMAGE_LIMIT: u64 = 256 * MEGABYTE;

/// Whether a name is safe as a file's name on every system.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// A path for a file of one type, so that a slip cannot put a PNG in place of a source file.
pub fn named(path: impl AsRef<Path>, extension: &str) -> Result<PathBuf> {
    let path = path.as_ref();
    let fits = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    ensure!(fits, "the file's name must end in .{extension}");
    Ok(path.into())
}

/// A file's bytes, if there are at most `limit` of them.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let attempt = || {
        let too_large = || format!("it is larger than the limit of {} MB", limit / MEGABYTE);
        let file = patiently(|| File::open(path))?;
        let length = file.metadata()?.len();
        ensure!(length <= limit, too_large());
        // A pipe or a device has no length, so the limit is kept while reading too.
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit, too_large());
        Ok(bytes)
    };
    attempt().with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(text::decode(&read(path, TEXT_LIMIT)?))
}

/// A PNG, as it is stored.
pub fn read_image(path: &Path) -> Result<DynamicImage> {
    Ok(images::png(&read(path, IMAGE_LIMIT)?).with_context(|| cannot_read(path))?.0)
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    text::toml(&read_text(path)?).with_context(|| cannot_read(path))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read_text(path)?).with_context(|| cannot_read(path))
}

/// Lets `fill` write a file beside `path`, which takes that name only once it is complete.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let attempt = || -> Result<()> {
        let folder = folder_of(path)?;
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        let mut writer = BufWriter::new(draft.as_file());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        let mut draft = draft.into_temp_path();
        patiently(|| std::fs::rename(&draft, path))?;
        draft.disable_cleanup(true);
        Ok(())
    };
    attempt().with_context(|| cannot_write(path))
}

/// As [`write_with`], for work so long that the user may press Ctrl-C. Until it is complete the
/// file has no name, and the system removes it however the program ends.
pub fn write_slowly(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    let attempt = || -> Result<File> {
        let mut nameless = tempfile::tempfile_in(folder_of(path)?)?;
        let mut writer = BufWriter::new(&nameless);
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        nameless.rewind()?;
        Ok(nameless)
    };
    let mut nameless = attempt().with_context(|| cannot_write(path))?;
    write_with(path, |file| Ok(std::io::copy(&mut nameless, file).map(drop)?))
}

fn folder_of(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let folder = absolute.parent().context("it is not a file")?;
    ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());
    Ok(folder.into())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes.as_ref())?))
}

pub fn write_png<P>(path: &Path, image: &ImageBuffer<P, Vec<u8>>) -> Result<()>
where
    P: PixelWithColorType<Subpixel = u8>,
{
    write_pixels(path, image, image.dimensions(), P::COLOR_TYPE)
}

/// Not generic, so that the encoder is compiled here, with optimisation.
fn write_pixels(
    path: &Path,
    bytes: &[u8],
    size: (u32, u32),
    colour: ExtendedColorType,
) -> Result<()> {
    write_with(path, |file| Ok(PngEncoder::new(file).write_image(bytes, size.0, size.1, colour)?))
}
