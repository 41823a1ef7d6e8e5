//! Writing a handout, afresh or over an earlier one.

use std::path::{Component, Path};

use anyhow::Result;

use super::Handout;
use crate::course::{FORMAT, RECORD, Record, subfolders};
use crate::sources;

impl Handout<'_> {
    fn record(&self) -> Record {
        let files = self.files.iter().map(|(name, bytes)| (name.clone(), crc32fast::hash(bytes)));
        Record { format: Some(FORMAT), withheld: self.withheld.clone(), files: files.collect() }
    }

    /// Every file, the record among them.
    pub fn into_files(self) -> Result<impl Iterator<Item = (String, Vec<u8>)> + use<>> {
        let record = (RECORD.into(), toml::to_string(&self.record())?.into());
        Ok(self.files.into_iter().chain([record]))
    }

    pub fn write(&self, folder: &Path, earlier: Record) -> Result<()> {
        // Until the end, this marks the folder as a handout, so that a run cut short can be repeated.
        let earlier = Record { withheld: &earlier.withheld | &self.withheld, ..earlier };
        sources::write_file(&folder.join(RECORD), toml::to_string(&earlier)?)?;
        let present =
            |name: &str| std::fs::read(folder.join(name)).ok().map(|bytes| crc32fast::hash(&bytes));
        let set_aside = |name: &str, why: &str| {
            let place = sources::set_aside(&folder.join(name), &folder.join("edited"), name)?;
            println!("{name} {why}. It is kept as {}", place.display());
            anyhow::Ok(())
        };
        for (name, bytes) in &self.files {
            let (ours, before, theirs) =
                (crc32fast::hash(bytes), earlier.files.get(name).copied(), present(name));
            if theirs == Some(ours) || (theirs.is_some() && before == Some(ours)) {
                continue;
            }
            // Cargo prunes the lock file, and that is no edit of the student's.
            if theirs.is_some() && theirs != before && name != "Cargo.lock" {
                set_aside(name, "was edited, and has a new version")?;
            }
            sources::write_file(&folder.join(name), bytes)?;
        }
        for (name, checksum) in
            earlier.files.iter().filter(|(name, _)| !self.files.contains_key(*name))
        {
            let path = Path::new(name);
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            if is_inside && present(name) == Some(*checksum) {
                files::remove(&folder.join(name))?;
                path.ancestors()
                    .skip(1)
                    .try_for_each(|it| std::fs::remove_dir(folder.join(it)))
                    .ok();
            }
        }
        // A crate's folder with no manifest would stop the whole workspace.
        for (_, group) in subfolders(&folder.join("crates"))? {
            for (_, left) in
                subfolders(&group)?.iter().filter(|it| !it.1.join("Cargo.toml").exists())
            {
                set_aside(&sources::relative_name(left, folder), "is in the course no more")?;
            }
        }
        files::write(&folder.join(RECORD), toml::to_string(&self.record())?)
    }
}
