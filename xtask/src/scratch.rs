//! What the commands leave behind. It is all in `target/xtask`, so `cargo clean` clears it and git
//! ignores it. Any number of commands may be at work there at once, and any may be killed.

use std::fs::{File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::course::{self, subfolders};
use crate::sources::create_folder;

pub fn folder(name: &str) -> Result<PathBuf> {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let folder = course::root()?.join(target).join("xtask").join(name);
    create_folder(&folder)?;
    Ok(folder)
}

/// A folder that goes when it is dropped or, if we are killed, when the next command begins.
pub fn temporary() -> Result<TempDir> {
    static OURS: OnceLock<Claim> = OnceLock::new();
    if OURS.get().is_none() {
        let shelf = Shelf::open(folder("running")?)?;
        shelf.clear_unclaimed()?;
        OURS.set(shelf.claim(&format!("{:08x}", fastrand::u32(..)))?).ok();
    }
    let ours = &OURS.get().context("no folder was claimed")?.folder;
    create_folder(ours)?;
    TempDir::new_in(ours).with_context(|| format!("cannot create a folder in {}", ours.display()))
}

/// A name for a file that is made from `inputs`, and from nothing else.
pub fn key(inputs: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A folder of folders, which no other command adds to or clears while this is held.
pub struct Shelf {
    pub folder: PathBuf,
    _lock: File,
}

/// A folder that is ours for as long as this is held.
pub struct Claim {
    pub folder: PathBuf,
    _lock: File,
}

// A file system without locks is used all the same, as Cargo does, and nothing is cleared there.
impl Shelf {
    pub fn open(folder: PathBuf) -> Result<Self> {
        let lock = lock_file(&folder)?;
        lock.lock().ok();
        Ok(Self { folder, _lock: lock })
    }

    pub fn claim(&self, name: &str) -> Result<Claim> {
        let folder = self.folder.join(name);
        let lock = lock_file(&folder)?;
        lock.lock_shared().ok();
        Ok(Claim { folder, _lock: lock })
    }

    pub fn clear_unclaimed(&self) -> Result<()> {
        for (_, folder) in subfolders(&self.folder)? {
            if lock_file(&folder).is_ok_and(|lock| lock.try_lock().is_ok()) {
                std::fs::remove_dir_all(folder).ok();
            }
        }
        Ok(())
    }
}

/// The first of the numbered folders in `parent` that no one else is using.
pub fn take_turn(parent: &Path) -> Result<Claim> {
    for number in 0.. {
        let folder = parent.join(format!("{number}"));
        let lock = lock_file(&folder)?;
        match lock.try_lock() {
            Ok(()) => return Ok(Claim { folder, _lock: lock }),
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(_)) => break,
        }
    }
    anyhow::bail!("{} cannot be locked", parent.display())
}

fn lock_file(folder: &Path) -> Result<File> {
    create_folder(folder)?;
    let path = folder.join("lock");
    let file = File::options().read(true).append(true).create(true).open(&path);
    file.with_context(|| format!("cannot create {}", path.display()))
}

/// Gives a file a second name or, on a disk that has no links, a copy. Windows holds on to a program
/// while it runs, so there each name for one is a file of its own.
pub fn link(from: &Path, to: &Path) -> Result<()> {
    files::remove(to)?;
    let is_exe = [from, to].iter().any(|path| path.extension().is_some_and(|it| it == "exe"));
    if !is_exe && std::fs::hard_link(from, to).is_ok() {
        return Ok(());
    }
    files::patiently(|| std::fs::copy(from, to).map(drop))
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_cleared_only_once_its_command_has_ended() {
        let place = TempDir::new().unwrap();
        let shelf = || Shelf::open(place.path().into()).unwrap();
        let running = shelf().claim("running").unwrap();
        create_folder(&place.path().join("killed")).unwrap();
        shelf().clear_unclaimed().unwrap();
        assert!(running.folder.exists() && !place.path().join("killed").exists());
    }
}
