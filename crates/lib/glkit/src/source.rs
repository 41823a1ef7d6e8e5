//! Files that a lesson reads: built into the binary, or named by the user.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use files::{images, text};
use image::RgbaImage;

/// A shader, built in and reloaded when it is saved.
///
/// `shader!("quad.frag")` is in the crate's own `shaders` folder, as a student's are.
/// `shader!("planar/3-depth", "quad.frag")` is in that folder of the workspace's `shaders`.
#[macro_export]
macro_rules! shader {
    ($name:literal) => {
        $crate::built_in!(concat!("shaders/", $name), concat!("/shaders/", $name))
    };
    ($folder:literal, $name:literal) => {
        $crate::built_in!(
            concat!("shaders/", $folder, "/", $name),
            concat!("/../../../shaders/", $folder, "/", $name)
        )
    };
}

/// A file in the workspace's `assets`, built in and reloaded when it is saved. This is for a
/// worksheet's `scene` crate: a student's crate has to stand alone.
#[macro_export]
macro_rules! asset {
    ($name:literal) => {
        $crate::built_in!(concat!("assets/", $name), concat!("/../../../assets/", $name))
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! built_in {
    ($name:expr, $path:expr) => {
        $crate::Source::built_in(
            $name,
            // What `cargo xtask` compiles is run in the folder of the sources that it judges.
            match option_env!("SHADOWLAB_SNAPSHOT") {
                Some(_) => concat!(".", $path),
                None => concat!(env!("CARGO_MANIFEST_DIR"), $path),
            },
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), $path)),
        )
    };
}

/// Every file that has been read from disk. The window watches these.
static READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn files_read() -> BTreeSet<PathBuf> {
    READ.lock().expect("no panic while the list is held").clone()
}

/// A page has no disk, and supplies files in its place: each with the name that it goes by, under
/// the name of the one that it stands for.
static SUPPLIED: Mutex<BTreeMap<String, (String, Vec<u8>)>> = Mutex::new(BTreeMap::new());

#[cfg(target_arch = "wasm32")]
pub(crate) fn supply(original: String, name: String, bytes: Vec<u8>) {
    SUPPLIED.lock().expect("no panic while the list is held").insert(original, (name, bytes));
}

/// A file that a lesson can read. It displays as its name, for error messages.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    origin: Origin,
    /// What `--set` has said about it.
    settings: BTreeMap<&'static str, String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Origin {
    BuiltIn { name: &'static str, original: &'static str, bytes: &'static [u8] },
    User(PathBuf),
}

impl Source {
    #[doc(hidden)]
    pub const fn built_in(
        name: &'static str,
        original: &'static str,
        bytes: &'static [u8],
    ) -> Self {
        Self { origin: Origin::BuiltIn { name, original, bytes }, settings: BTreeMap::new() }
    }

    /// A file on disk.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { origin: Origin::User(path.into()), settings: BTreeMap::new() }
    }

    pub(crate) fn set(&mut self, name: &'static str, text: &str) {
        self.settings.insert(name, text.trim().into());
    }

    /// What `--set` has said about this file: `up` for a mesh, or `unit` for a heightmap.
    pub fn setting<T: FromStr<Err: fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &String| {
            text.parse().map_err(|why| anyhow!("--set: cannot set {name}={text}: {why}"))
        };
        self.settings.get(name).map(parse).transpose()
    }

    /// Whether this file comes with the step, rather than from the user.
    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn { .. })
    }

    /// Where the file is on disk, if it is to be read from there.
    ///
    /// A built-in file is read from its original while the step runs in its checkout. An installed
    /// step keeps to its own copy, whatever has become of the checkout since.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::User(path) => Some(path),
            Origin::BuiltIn { original, .. } => {
                let in_checkout = cfg!(debug_assertions) || std::env::var_os("CARGO").is_some();
                Some(Path::new(original)).filter(|path| in_checkout && path.is_file())
            }
        }
    }

    /// The file's bytes, or an error if there are more than `limit`.
    pub fn bytes(&self, limit: u64) -> Result<Cow<'static, [u8]>> {
        if let Some((_, bytes)) = self.supplied() {
            return Ok(bytes.into());
        }
        match (&self.origin, self.path()) {
            (_, Some(path)) => {
                READ.lock().expect("no panic while the list is held").extend(path.canonicalize());
                Ok(files::read(path, limit)?.into())
            }
            (Origin::BuiltIn { bytes, .. }, None) => Ok((*bytes).into()),
            (Origin::User(_), None) => unreachable!("a user's file has a path"),
        }
    }

    fn supplied(&self) -> Option<(String, Vec<u8>)> {
        let supplied = SUPPLIED.lock().expect("no panic while the list is held");
        supplied.get(&self.origin.to_string()).cloned()
    }

    /// Reads the file with `parse`, and adds the file's name to any error.
    pub fn parse<T>(&self, limit: u64, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.bytes(limit)?).with_context(|| format!("cannot read {self}"))
    }

    /// The file as text, of at most 16 MB: UTF-8, or what its byte-order mark announces.
    pub fn text(&self) -> Result<String> {
        Ok(text::decode(&self.bytes(files::TEXT_LIMIT)?))
    }

    /// The file as a PNG or JPEG image. A user's picture is laid on paper, as a viewer shows it:
    /// its transparent pixels are mostly stored as black, on which no shadow shows.
    pub fn image(&self) -> Result<RgbaImage> {
        let image = self.parse(files::IMAGE_LIMIT, images::decode)?;
        Ok(if self.is_built_in() { image } else { images::on_paper(image) })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.supplied() {
            Some((name, _)) => name.fmt(f),
            None => self.origin.fmt(f),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn { name, .. } => name.fmt(f),
            Self::User(path) => path.display().fmt(f),
        }
    }
}
