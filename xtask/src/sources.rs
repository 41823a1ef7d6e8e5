//! A step's Rust and GLSL, as the crate that it would be if it stood alone.
//!
//! A step points at the modules and shaders that it shares with earlier steps. Here the pointers
//! are followed and taken out, so `diff`, `start`, `handout` and the book see the same files under
//! the same names in every step, and in a student's crate.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::course::{Course, Step};

/// The folders of a crate that hold a student's work.
pub const FOLDERS: [&str; 2] = ["src", "shaders"];
/// The most that a crate's sources may hold. A finished worksheet is a thousandth of this.
pub const MOST_BYTES: u64 = 16 * files::MEGABYTE;
const MOST_FILES: usize = 1_000;
/// Of a file, with its folders within the crate.
const LONGEST_NAME: usize = 255;

static MODULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"#\[path\s*=\s*"([^"]+)"\]\s*((?:pub\s+)?mod\s+(\w+)\s*;)"#)
        .expect("a valid pattern")
});
static SHADER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"shader!\(\s*"([^"]+)"\s*,\s*"([^"]+)"\s*\)"#).expect("a valid pattern")
});

/// Files by name, such as `src/main.rs` and `shaders/quad.frag`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sources(pub BTreeMap<String, Vec<u8>>);

/// How much of its limits a crate or a submission has used.
#[derive(Default)]
pub struct Room {
    bytes: u64,
    files: usize,
}

impl Room {
    pub fn take(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        (self.bytes, self.files) = (self.bytes + bytes.len() as u64, self.files + 1);
        ensure!(name.len() <= LONGEST_NAME, "a file's name is over {LONGEST_NAME} letters long");
        ensure!(self.bytes <= MOST_BYTES, "its sources are past the limit of 16 MB");
        ensure!(self.files <= MOST_FILES, "it has more than {MOST_FILES} source files");
        Ok(())
    }
}

impl Sources {
    pub fn of_step(course: &Course, step: &Step) -> Result<Self> {
        course.require_released(step)?;
        let mut sources = Self::default();
        for (name, origin) in origins(course, &step.folder)? {
            let text = read_text(&origin)?;
            let text = SHADER.replace_all(&text, r#"shader!("$2")"#);
            sources.0.insert(name, MODULE.replace_all(&text, "$2").into_owned().into());
        }
        Ok(sources)
    }

    /// The code that `step` begins from: that of the step `before`, and any files that it gives.
    pub fn at_start_of(course: &Course, step: &Step, before: &Step) -> Result<Self> {
        let mut sources = Self::of_step(course, before)?;
        let given = Self::of_crate(&step.folder.join("given"))?;
        if !given.0.is_empty() {
            sources.0.extend(given.0);
            // The shaders of a scene that has been replaced go with it.
            let code: String = sources.0.keys().map(|name| sources.text(name)).collect();
            sources
                .0
                .retain(|name, _| name.strip_prefix("shaders/").is_none_or(|it| code.contains(it)));
        }
        Ok(sources)
    }

    /// A crate that stands alone already.
    pub fn of_crate(folder: &Path) -> Result<Self> {
        let (mut sources, mut room) = (Self::default(), Room::default());
        for (name, path) in own_files(folder)? {
            let bytes = files::read(&path, MOST_BYTES)?;
            let fits = room.take(&name, &bytes);
            fits.with_context(|| format!("{} cannot be handed in", folder.display()))?;
            sources.0.insert(name, bytes);
        }
        Ok(sources)
    }

    /// A file as text, with Unix line ends; empty if there is no such file.
    pub fn text(&self, name: &str) -> String {
        self.0
            .get(name)
            .map_or(String::new(), |bytes| files::text::decode(bytes).replace("\r\n", "\n"))
    }

    /// Whether their program may hold its folder's name, or a file's text, but by `shader!`.
    pub fn finds_own_files(&self) -> bool {
        let mut texts = self.0.keys().map(|name| self.text(name));
        texts.any(|text| ["env!", "include!", "include_"].iter().any(|word| text.contains(word)))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        self.0.iter().try_for_each(|(name, bytes)| write_file(&folder.join(name), bytes))
    }
}

/// Where each of a crate's files really is, by its name.
pub fn origins(course: &Course, folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let mut origins = own_files(folder)?;
    let mut unread: Vec<_> = origins.values().cloned().collect();
    while let Some(file) = unread.pop() {
        // A comment may give a pointer as an example.
        let text = files::read_text(&file)?;
        let text: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        for module in MODULE.captures_iter(&text) {
            let origin = file.with_file_name(&module[1]);
            if origins.insert(format!("src/{}.rs", &module[3]), origin.clone()).is_none() {
                unread.push(origin);
            }
        }
        for shader in SHADER.captures_iter(&text) {
            let origin = course.root.join("shaders").join(&shader[1]).join(&shader[2]);
            let earlier = origins.insert(format!("shaders/{}", &shader[2]), origin.clone());
            ensure!(
                earlier.is_none_or(|it| it == origin),
                "{} uses two shaders named {}",
                course.show(folder),
                &shader[2]
            );
        }
    }
    Ok(origins)
}

/// A link counts as the file that it leads to, as it does for the compiler.
fn own_files(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let mut found = BTreeMap::new();
    for part in FOLDERS.iter().map(|part| folder.join(part)).filter(|part| part.is_dir()) {
        let is_work = |path: &Path| !is_litter(&relative_name(path, folder));
        for entry in
            WalkDir::new(part).follow_links(true).into_iter().filter_entry(|it| is_work(it.path()))
        {
            match entry {
                Ok(it) if it.file_type().is_file() => {
                    found.insert(relative_name(it.path(), folder), it.into_path());
                }
                // An editor's lock is a link to nowhere, and its draft may be gone already.
                Err(error) if error.path().is_none_or(Path::exists) => return Err(error.into()),
                _ => {}
            }
        }
    }
    Ok(found)
}

/// The folder of a crate in which a file of this name belongs, if it is Rust or GLSL.
pub fn folder_for(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "rs" => Some("src"),
        "vert" | "frag" | "glsl" => Some("shaders"),
        _ => None,
    }
}

/// Whether a file is one that an editor or a file manager leaves about.
pub fn is_litter(name: &str) -> bool {
    name.ends_with('~')
        || name.contains(':')
        || name.split('/').any(|part| part.starts_with(['.', '#']) || part == "__MACOSX")
}

/// Every plain file in and below a folder, in order. Links are not followed.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> =
        WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    Ok(entries.into_iter().filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect())
}

/// A path within `folder`, with `/` between its parts on every system.
pub fn relative_name(path: &Path, folder: &Path) -> String {
    let parts: Vec<_> =
        path.strip_prefix(folder).unwrap_or(path).iter().map(|it| it.to_string_lossy()).collect();
    parts.join("/")
}

/// A file's text with Unix line ends, whichever the checkout has.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(files::read_text(path)?.replace("\r\n", "\n"))
}

pub fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// Writes a file, and any folders that lead to it.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map_or(Ok(()), create_folder)?;
    files::write(path, bytes)
}

/// Moves a file or a folder, and makes any folders that lead to its new place.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), create_folder)?;
    files::rename(from, to)
}

/// Moves a file or a folder to the first of `attic/1/name`, `attic/2/name`… that is free.
pub fn set_aside(path: &Path, attic: &Path, name: &str) -> Result<PathBuf> {
    let mut places = (1..).map(|number: u32| attic.join(number.to_string()).join(name));
    let place = places.find(|place| !place.exists()).context("no room for a backup")?;
    rename(path, &place).map(|()| place)
}
