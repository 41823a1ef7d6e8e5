//! `handout.toml`, by which a folder knows that it is a handout, and what it came with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::spec::check_format;

pub const RECORD: &str = "handout.toml";

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub format: Option<u32>,
    /// The folders of the crates whose sources are left out.
    #[serde(default)]
    pub withheld: BTreeSet<String>,
    /// A checksum of each file that it came with, by which the next one knows what a student has edited.
    pub files: BTreeMap<String, u32>,
}

impl Record {
    /// None, if the folder is no handout.
    pub fn of(folder: &Path) -> Result<Option<Self>> {
        let file = folder.join(RECORD);
        let record: Option<Self> = file.exists().then(|| files::read_toml(&file)).transpose()?;
        check_format(record.as_ref().and_then(|it| it.format), &file).map(|()| record)
    }

    /// The files that the handout in `folder` came with, this record among them, and none of a student's.
    pub fn read_files(&self, folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
        let names = self.files.keys().map(String::as_str).chain([RECORD]);
        let read =
            |name: &str| Ok((name.into(), files::read(&folder.join(name), files::IMAGE_LIMIT)?));
        names.filter(|name| folder.join(name).exists()).map(read).collect()
    }

    /// Whether a step's folder is left from an earlier handout, in which it had another number.
    pub fn is_outdated(&self, worksheet: &str, step: &str) -> bool {
        let has = |name: &str| self.files.contains_key(&format!("crates/{worksheet}/{name}"));
        has("worksheet.toml") && !has(&format!("{step}/Cargo.toml"))
    }
}
