//! Opening what was handed in: folders, loose files, and archives within archives.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use files::MEGABYTE;
use flate2::read::GzDecoder;
use sevenz_rust2::{ArchiveReader, Password};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::sources::{self, FOLDERS, MOST_BYTES};
use crate::student::PROGRESS;

/// A student who hands in their whole checkout, built, hands in about a tenth of these.
const MOST_FILES: usize = 200_000;
const MOST_UNPACKED: u64 = 16_000 * MEGABYTE;
/// Of sources and inner archives together.
const MOST_HELD: u64 = 256 * MEGABYTE;
const MOST_NESTING: usize = 4;

const ARCHIVES: [&str; 9] = ["zip", "7z", "tar", "tgz", "gz", "rar", "xz", "bz2", "zst"];
/// How the archives begin that we cannot open.
const CLOSED: [(&[u8], &str); 4] =
    [(b"Rar!", "RAR"), (b"\xfd7zXZ", "xz"), (b"BZh", "bzip2"), (b"\x28\xb5\x2f\xfd", "zstd")];

/// An archive counts as a folder: `work.zip/my-planar/src/main.rs`.
#[derive(Default)]
pub struct Contents {
    /// The files that may be a crate's.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The names of the first few others.
    pub others: Vec<String>,
    /// Why an archive could not be opened.
    pub closed: Vec<String>,
    seen: usize,
    held: u64,
}

impl Contents {
    /// Adds a file or a folder, under `name`. A folder's may be empty.
    pub fn add(&mut self, name: &str, path: &Path) -> Result<()> {
        let is_wanted =
            |it: &walkdir::DirEntry| !is_left_out(&sources::relative_name(it.path(), path));
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let entry = entry?;
            if entry.path().is_file() && (entry.depth() == 0 || !entry.path_is_symlink()) {
                let name = format!("{name}/{}", sources::relative_name(entry.path(), path));
                let (name, mut file) = (name.trim_matches('/'), File::open(entry.path())?);
                if is_archive(name) {
                    self.open(name, BufReader::new(file));
                } else {
                    self.take(name, &mut file)?;
                }
            }
        }
        Ok(())
    }

    /// An archive that cannot be opened to its end adds nothing but the reason.
    pub fn open(&mut self, name: &str, file: impl BufRead + Seek) {
        if let Err(why) = self.unpack(name, file) {
            self.files.retain(|inner, _| !inner.starts_with(&format!("{name}/")));
            self.closed.push(format!("{name} cannot be opened: {why:#}"));
        }
    }

    /// Goes by the first bytes, as students rename their files to please the site.
    fn unpack(&mut self, name: &str, mut file: impl BufRead + Seek) -> Result<()> {
        ensure!(nesting(name) <= MOST_NESTING, "it lies within {MOST_NESTING} other archives");
        let start = file.fill_buf()?;
        ensure!(!start.is_empty(), "it is empty");
        if let Some((_, kind)) = CLOSED.iter().find(|(sign, _)| start.starts_with(sign)) {
            bail!("it is packed with {kind}, which the grader does not read");
        }
        let mut take = |inner: &str, file: &mut dyn Read| {
            let inner = inner.replace('\\', "/");
            match inner.trim_start_matches("./") {
                inner if is_left_out(inner) => self.count(),
                inner => self.take(&format!("{name}/{inner}"), file),
            }
        };
        match start {
            [0x1f, 0x8b, ..] => tar(GzDecoder::new(file), &mut take),
            [b'7', b'z', ..] => seven_zip(file, &mut take),
            _ if start.get(257..262) == Some(b"ustar") => tar(file, &mut take),
            _ => zip(file, &mut take),
        }
    }

    fn count(&mut self) -> Result<()> {
        self.seen += 1;
        ensure!(self.seen <= MOST_FILES, "it holds more than {MOST_FILES} files");
        Ok(())
    }

    fn take(&mut self, name: &str, file: &mut dyn Read) -> Result<()> {
        self.count()?;
        if !is_worth_reading(name) {
            self.others.extend((self.others.len() < 5).then(|| name.into()));
            return Ok(());
        }
        // A source file that is cut short here is still too large for its crate.
        let most = if is_archive(name) { MOST_HELD } else { MOST_BYTES };
        let mut bytes = Vec::new();
        ensure!(self.held <= MOST_HELD, "it holds over 256 MB of sources and archives");
        self.held += file.take(most + 1).read_to_end(&mut bytes)? as u64;
        ensure!(self.held <= MOST_HELD, "it holds over 256 MB of sources and archives");
        if is_archive(name) {
            self.open(name, Cursor::new(bytes));
        } else {
            self.files.insert(name.into(), bytes);
        }
        Ok(())
    }
}

/// Is given each file of an archive, with its name.
type Take<'a> = &'a mut dyn FnMut(&str, &mut dyn Read) -> Result<()>;

fn zip(file: impl Read + Seek, take: Take) -> Result<()> {
    let mut zip = ZipArchive::new(file).context("it is damaged, or no zip file")?;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let (name, is_file) = (entry.name()?.to_string(), entry.is_file());
        drop(entry);
        match is_file {
            true if is_worth_reading(&name.replace('\\', "/")) => {
                take(&name, &mut zip.by_index(index)?)?
            }
            true => take(&name, &mut io::empty())?,
            false => {}
        }
    }
    Ok(())
}

fn tar(file: impl Read, take: Take) -> Result<()> {
    for entry in tar::Archive::new(file.take(MOST_UNPACKED)).entries()? {
        let mut entry = entry.context("it is damaged, or no tar file")?;
        if entry.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            take(&name, &mut entry)?;
        }
    }
    Ok(())
}

fn seven_zip(file: impl Read + Seek, take: Take) -> Result<()> {
    let explain = |error: sevenz_rust2::Error| match error.to_string() {
        cause if cause.contains("AES") || cause.contains("Password") => {
            anyhow::anyhow!("it has a password")
        }
        cause => anyhow::anyhow!("it is damaged, or packed in an unusual way: {cause}"),
    };
    let mut archive = ArchiveReader::new(file, Password::empty()).map_err(explain)?;
    let entries = &archive.archive().files;
    let size = entries.iter().fold(0, |sum: u64, it| sum.saturating_add(it.size));
    ensure!(size <= MOST_UNPACKED, "it unpacks to more than 16 GB");
    // Each file can be reached only through those before it, so we stop at the last that we need.
    let is_needed = |name: &str| is_worth_reading(name) && !is_left_out(name);
    let is_needed = |it: &sevenz_rust2::ArchiveEntry| {
        !it.is_directory && is_needed(&it.name.replace('\\', "/"))
    };
    let (mut left, mut taken) = (entries.iter().filter(|it| is_needed(it)).count(), Ok(()));
    let walk = archive.for_each_entries(|entry, file| {
        if !entry.is_directory && taken.is_ok() {
            taken = take(&entry.name, file);
        }
        left -= usize::from(is_needed(entry));
        io::copy(file, &mut io::sink())?;
        Ok(left > 0 && taken.is_ok())
    });
    walk.map_err(explain).and(taken)
}

/// A `..` is litter too, as it begins with a dot, so no name can lead out of its crate.
fn is_left_out(name: &str) -> bool {
    sources::is_litter(name)
        || name.contains("target/debug")
        || name.contains("target/xtask")
        || name.contains("target/release")
}

fn is_worth_reading(name: &str) -> bool {
    is_archive(name)
        || sources::folder_for(name).is_some()
        || name.ends_with(PROGRESS)
        || name.split('/').any(|part| FOLDERS.contains(&part))
}

pub fn is_archive(name: &str) -> bool {
    ARCHIVES.iter().any(|ending| files::named(name, ending).is_ok())
}

/// How many archives a name leads through.
pub fn nesting(name: &str) -> usize {
    name.split('/').filter(|part| is_archive(part)).count()
}

/// A zip file of these files. One that begins with `#!` can be run.
pub fn zip_of<N: AsRef<str>, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (N, B)>,
) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if bytes.as_ref().starts_with(b"#!/") { 0o755 } else { 0o644 };
        zip.start_file(
            name.as_ref(),
            zip::write::SimpleFileOptions::default().unix_permissions(mode),
        )?;
        io::Write::write_all(&mut zip, bytes.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}
