//! Finding a student's crate in whatever a course site has made of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::sources::{self, FOLDERS, MOST_BYTES, Room, Sources};
use crate::student::{ARRIVING, BACKUPS, PASSED, PROGRESS, Progress, Workbench};

const MAIN: &str = "src/main.rs";
/// A student who hands in their whole checkout, built, hands in about a tenth of this.
const MOST_FILES: usize = 200_000;

/// A zip file or a folder, with a student's name.
pub struct Submission {
    pub student: String,
    pub path: PathBuf,
}

/// All that is taken from a submission.
#[derive(Default, Hash)]
pub struct Work {
    pub last: Sources,
    /// The copies kept of earlier passes, by the name of their step.
    pub kept: BTreeMap<String, Sources>,
    /// The steps that the student skipped or started past, and has not passed since.
    pub skipped: BTreeSet<String>,
}

impl Submission {
    /// Every zip file and folder in `folder`, and the names of whatever else is there.
    pub fn all_in(folder: &Path) -> Result<(Vec<Self>, Vec<String>)> {
        ensure!(
            folder.is_dir(),
            "{} is not a folder; if it is the course site's zip file, unpack it first",
            folder.display()
        );
        let (mut found, mut others) = (Vec::new(), Vec::new());
        for entry in WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
            let path = entry?.into_path();
            let name = sources::relative_name(&path, folder);
            match (sources::is_litter(&name), path.is_dir(), is_zip(&name)) {
                (true, ..) => {}
                (_, true, _) => found.push(Self { student: name, path }),
                // A folder of the same name may be another hand-in, so the two rows must differ.
                (_, _, true) if path.with_extension("").is_dir() => {
                    found.push(Self { student: name, path })
                }
                (_, _, true) => {
                    found.push(Self { student: name[..name.len() - ".zip".len()].into(), path })
                }
                _ => others.push(name),
            }
        }
        Ok((found, others))
    }
}

/// A submission holds more than one crate, and none is plainly the one meant.
#[derive(Debug)]
pub struct Ambiguous(Vec<String>);

impl std::fmt::Display for Ambiguous {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "it holds more than one crate or zip file ({}); leave only the one to grade",
            self.0.join(", ")
        )
    }
}

impl std::error::Error for Ambiguous {}

impl Work {
    /// A student's own crate, as `check` sees it.
    pub fn of_bench(bench: &Workbench) -> Result<Self> {
        Ok(Self {
            last: bench.sources()?,
            kept: bench.kept()?,
            skipped: bench.progress()?.unearned(),
        })
    }

    /// Reads a folder, a zip file, or a folder that holds one.
    pub fn read(path: &Path, worksheet: &str) -> Result<Self> {
        if !path.is_dir() {
            return Self::read_zip(BufReader::new(File::open(path)?), worksheet);
        }
        let worth_entering = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !["target", ".git"].contains(&&*entry.file_name().to_string_lossy())
        };
        let mut paths = BTreeMap::new();
        for entry in WalkDir::new(path).into_iter().filter_entry(worth_entering) {
            let entry = entry?;
            ensure!(paths.len() < MOST_FILES, "it holds more than {MOST_FILES} files");
            let name = sources::relative_name(entry.path(), path);
            if entry.file_type().is_file() && !sources::is_litter(&name) {
                paths.insert(name, entry.into_path());
            }
        }
        let zips: Vec<_> = paths.keys().filter(|name| is_zip(name)).cloned().collect();
        match (paths.keys().any(|name| name.ends_with(MAIN)), zips.as_slice()) {
            (false, [only]) => Self::read(&paths[only], worksheet),
            (false, [_, _, ..]) => Err(Ambiguous(zips).into()),
            _ => Self::gather(&paths, worksheet, |path| files::read(path, MOST_BYTES)),
        }
    }

    fn read_zip(file: impl Read + Seek, worksheet: &str) -> Result<Self> {
        let mut zip = ZipArchive::new(file).context("the zip file is damaged")?;
        ensure!(zip.len() <= MOST_FILES, "it holds more than {MOST_FILES} files");
        let mut entries = BTreeMap::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            let name = entry.name()?.replace('\\', "/");
            let name = name.trim_start_matches("./");
            // A `..` is litter too, as it begins with a dot, so no name can lead out of the crate.
            if entry.is_file() && !sources::is_litter(name) {
                entries.insert(name.to_owned(), index);
            }
        }
        Self::gather(&entries, worksheet, |&index| {
            let mut bytes = Vec::new();
            zip.by_index(index)?
                .take(MOST_BYTES + 1)
                .read_to_end(&mut bytes)
                .context("the zip file is damaged")?;
            Ok(bytes)
        })
    }

    /// Reads the crate's sources, shaders and progress, and no other file.
    fn gather<T>(
        entries: &BTreeMap<String, T>,
        worksheet: &str,
        mut read: impl FnMut(&T) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let root = crate_root(entries.keys(), worksheet)?;
        let (mut work, mut room) = (Self::default(), Room::default());
        for (name, entry) in entries {
            let Some(name) = name.strip_prefix(&root) else { continue };
            let parts: Vec<_> = name.split('/').collect();
            let (sources, parts) = match parts.as_slice() {
                [PASSED, step, rest @ ..] => (work.kept.entry(step.to_string()).or_default(), rest),
                all => (&mut work.last, all),
            };
            if parts.len() > 1 && FOLDERS.contains(&parts[0]) && !parts.contains(&"") {
                let bytes = read(entry)?;
                room.take(name, &bytes)?;
                sources.0.insert(parts.join("/"), bytes);
            }
        }
        for (name, copy) in std::mem::take(&mut work.kept) {
            // The name with the ending sorts later, and so takes the other's place.
            work.kept.insert(name.trim_end_matches(ARRIVING).into(), copy);
        }
        // A record that cannot be read says no more than one that was left out.
        let text = entries.get(&(root + PROGRESS)).map(read).transpose()?.unwrap_or_default();
        let progress = files::text::toml::<Progress>(&files::text::decode(&text));
        Ok(Self { skipped: progress.unwrap_or_default().unearned(), ..work })
    }

    /// Writes a zip file that [`Self::read`] reads, with the crate in a folder `name`.
    pub fn write_zip(&self, path: &Path, name: &str) -> Result<()> {
        let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let kept =
            self.kept.iter().map(|(step, sources)| (format!("{name}/{PASSED}/{step}"), sources));
        for (folder, sources) in kept.chain([(name.to_owned(), &self.last)]) {
            for (file, bytes) in &sources.0 {
                zip.start_file(format!("{folder}/{file}"), SimpleFileOptions::default())?;
                zip.write_all(bytes)?;
            }
        }
        let progress =
            toml::Table::from_iter([("skipped".into(), toml::Value::try_from(&self.skipped)?)]);
        zip.start_file(format!("{name}/{PROGRESS}"), SimpleFileOptions::default())?;
        zip.write_all(progress.to_string().as_bytes())?;
        files::write(path, zip.finish()?.into_inner())
    }
}

fn is_zip(name: &str) -> bool {
    files::named(name, "zip").is_ok()
}

/// The start of the names of the crate's files: empty, or ending in `/`.
fn crate_root<'a>(names: impl Iterator<Item = &'a String>, worksheet: &str) -> Result<String> {
    let roots = names
        .filter_map(|name| name.strip_suffix(MAIN))
        .filter(|root| root.is_empty() || root.ends_with('/'));
    let is_copy =
        |root: &&str| root.split('/').any(|part| [PASSED, BACKUPS, "target"].contains(&part));
    let mut roots: Vec<_> = roots.filter(|root| !is_copy(root)).collect();
    // In a whole checkout, only one of the crates is the student's.
    let is_own = |root: &&str| root.ends_with(&format!("mine/{worksheet}/"));
    if roots.iter().any(is_own) {
        roots.retain(is_own);
    }
    match roots.as_slice() {
        [] => bail!("it holds no {MAIN}"),
        [only] => Ok(only.to_string()),
        _ => {
            Err(Ambiguous(roots.iter().take(5).map(|root| format!("{root}{MAIN}")).collect())
                .into())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn zip_of(names: &[&str]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(name.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn read(names: &[&str]) -> Result<Work> {
        Work::read_zip(Cursor::new(zip_of(names)), "planar")
    }

    #[test]
    fn the_crate_is_found_however_it_was_packed() {
        for (main, others) in [
            ("src/main.rs", &["backups/1/src/main.rs", "passed/planar-1-texture/src/main.rs"][..]),
            ("Zoë Ø/hand in/src/main.rs", &["__MACOSX/Zoë Ø/hand in/src/main.rs"]),
            ("work\\src\\main.rs", &[]),
            ("./src/main.rs", &[]),
            (
                "lab/crates/mine/planar/src/main.rs",
                &["lab/crates/mine/map/src/main.rs", "lab/xtask/src/main.rs"],
            ),
        ] {
            assert_eq!(read(&[&[main], others].concat()).unwrap().last.text(MAIN), main);
        }
    }

    #[test]
    fn only_sources_and_shaders_are_taken() {
        let names = [
            "src/main.rs",
            "shaders/a.frag",
            "Cargo.toml",
            "build.rs",
            "src/../../x",
            "src//etc/x",
            "src/C:/x",
        ];
        let taken: Vec<_> = read(&names).unwrap().last.0.into_keys().collect();
        assert_eq!(taken, ["shaders/a.frag", "src/main.rs"]);
    }

    #[test]
    fn a_kept_copy_that_was_still_arriving_is_the_one_that_counts() {
        let (old, new) =
            ("passed/planar-1-texture/src/main.rs", "passed/planar-1-texture.new/src/main.rs");
        for names in [&[MAIN, old, new][..], &[MAIN, new]] {
            assert_eq!(read(names).unwrap().kept["planar-1-texture"].text(MAIN), new);
        }
    }

    #[test]
    fn no_crate_and_two_crates_are_refused() {
        let refusal = |names| read(names).err().unwrap().to_string();
        assert!(refusal(&["report.pdf"]).contains("no src/main.rs"));
        let deep = format!("src/{}a.rs", "a/".repeat(20_000));
        assert!(read(&[MAIN, &deep]).err().unwrap().to_string().contains("255 letters"));
        assert!(
            refusal(&["a/src/main.rs", "b/src/main.rs"]).contains("a/src/main.rs, b/src/main.rs")
        );
    }

    #[test]
    fn a_damaged_zip_never_gives_a_name_outside_the_crate() {
        let mut random = fastrand::Rng::with_seed(4);
        let whole = zip_of(&[
            "a/src/main.rs",
            "a/shaders/quad.frag",
            "a/passed/planar-1-texture/src/main.rs",
        ]);
        for _ in 0..500 {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                bytes[random.usize(..whole.len())] = random.choice(*b"./\\\0\xff").unwrap();
            }
            for name in
                Work::read_zip(Cursor::new(bytes), "planar").unwrap_or_default().last.0.keys()
            {
                let plain = Path::new(name)
                    .components()
                    .all(|part| matches!(part, std::path::Component::Normal(_)));
                assert!(plain && FOLDERS.iter().any(|folder| name.starts_with(folder)), "{name}");
            }
        }
    }
}
