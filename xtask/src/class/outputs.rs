//! The files that `grade` writes beside its table. One that a person has changed is moved aside,
//! and never written over.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::sources;

pub struct Outputs {
    table: PathBuf,
    pub record: Record,
    /// Those of the record that this run has not written yet.
    stale: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// Each file's checksum, by its ending.
    files: BTreeMap<String, u32>,
    /// Every mark that has been put in an upload.
    pub sent: BTreeSet<String>,
}

impl Outputs {
    pub fn beside(table: &Path) -> Self {
        let record: Record = files::read_json(&table.with_extension("files").join("written.json"))
            .unwrap_or_default();
        Self { table: table.into(), stale: record.files.keys().cloned().collect(), record }
    }

    /// For `grades.csv` and `feedback/ada.html`, this is `grades.feedback/ada.html`.
    pub fn path(&self, ending: &str) -> PathBuf {
        let mut path = self.table.with_extension("").into_os_string();
        path.extend([".".as_ref(), ending.as_ref()] as [&std::ffi::OsStr; 2]);
        path.into()
    }

    /// Holds the pictures, and each finished piece of work, so that an interrupted run can resume.
    pub fn store(&self) -> PathBuf {
        self.path("files")
    }

    pub fn includes(&self, path: &Path) -> bool {
        let endings = ["csv", "html", "upload.csv", "files", "feedback", "feedback.zip", "edited"];
        endings.iter().any(|ending| is_same_file(&self.path(ending), path))
    }

    pub fn write(&mut self, ending: &str, bytes: &[u8]) -> Result<()> {
        self.stale.remove(ending);
        if std::fs::read(self.path(ending)).ok().as_deref() != Some(bytes) {
            self.spare(ending)?;
            sources::write_file(&self.path(ending), bytes)?;
        }
        self.record.files.insert(ending.into(), crc32fast::hash(bytes));
        Ok(())
    }

    /// Moves a file aside, unless it is as we left it.
    pub fn spare(&self, ending: &str) -> Result<()> {
        let path = self.path(ending);
        if std::fs::read(&path)
            .is_ok_and(|it| self.record.files.get(ending) != Some(&crc32fast::hash(&it)))
        {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let place = sources::set_aside(&path, &self.path("edited"), &name)?;
            println!(
                "{} may hold edits of yours, and is kept as {}",
                path.display(),
                place.display()
            );
        }
        Ok(())
    }

    /// Takes away what an earlier run wrote and this one did not, lest it be sent.
    pub fn finish(mut self) -> Result<()> {
        for ending in std::mem::take(&mut self.stale).iter().filter(|it| !it.contains("/..")) {
            self.spare(ending)?;
            files::remove(&self.path(ending)).ok();
            self.record.files.remove(ending);
        }
        files::write(&self.store().join("written.json"), serde_json::to_vec(&self.record)?)
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
