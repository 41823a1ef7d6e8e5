//! The folder that mdBook reads, and where each file of the course goes in it.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use crate::course::Course;
use crate::sources;

/// The most bytes in a file that a page shows or links to.
const LARGEST_FILE: u64 = 64 * files::MEGABYTE;

pub struct Site<'a> {
    pub course: &'a Course,
    pub folder: PathBuf,
}

impl<'a> Site<'a> {
    /// Starts from an empty folder, so that nothing withheld or removed lingers.
    pub fn begin(course: &'a Course, folder: PathBuf) -> Result<Self> {
        files::remove(&folder)?;
        Ok(Self { course, folder })
    }

    /// The book's settings, front page and theme.
    pub fn design(&self) -> PathBuf {
        self.course.root.join("docs/book")
    }

    /// A file's path in the site: `crates/planar/2-light/README.md` is `planar/2-light/index.md`.
    pub fn place(&self, file: &Path) -> String {
        let name = sources::relative_name(&tidy(file), &tidy(&self.course.root));
        let short = ["crates/", "docs/"].iter().find_map(|folder| name.strip_prefix(folder));
        short.unwrap_or(&name).replace("README.md", "index.md")
    }

    pub fn write(&self, place: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        sources::write_file(&self.folder.join("src").join(place), bytes)
    }

    pub fn copy(&self, file: &Path, place: &str) -> Result<()> {
        self.write(place, files::read(file, LARGEST_FILE)?)
    }

    pub fn copy_folder(&self, folder: &Path, place: &str) -> Result<()> {
        sources::files_under(folder)?.iter().try_for_each(|file| {
            self.copy(file, &format!("{place}/{}", sources::relative_name(file, folder)))
        })
    }

    /// `typesetter` is the folder that has the font and the style sheet for mathematics.
    pub fn add_theme(&self, typesetter: &Path) -> Result<()> {
        self.copy(&self.design().join("book.toml"), "../book.toml")?;
        self.copy_folder(&self.design().join("theme"), "../theme")?;
        self.copy(&typesetter.join("styles.css"), "mathematics/styles.css")?;
        self.copy_folder(&typesetter.join("font"), "mathematics/font")
    }
}

/// The way from the page at one place to another place.
pub fn link(page: &str, place: &str) -> String {
    "../".repeat(page.matches('/').count()) + place
}

/// A path without its `.` and `..`, as a browser would read it.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(tidy.pop()),
            part => tidy.push(part),
        }
    }
    tidy
}
