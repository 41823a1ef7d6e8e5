//! Noticing that a shader, script or other file of the lesson's has been saved.

use std::collections::BTreeSet;
use std::path::PathBuf;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

use super::Notice;
use crate::source::files_read;

pub struct Saves {
    watcher: notify::Result<RecommendedWatcher>,
    warned_of: BTreeSet<PathBuf>,
}

impl Saves {
    pub fn new(proxy: EventLoopProxy<Notice>) -> Self {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too, and reloading reads them all.
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let read = files_read();
            if event.paths.iter().any(|path| read.iter().any(|file| file.starts_with(path))) {
                proxy.send_event(Notice::Saved).ok();
            }
        });
        Self { watcher, warned_of: BTreeSet::new() }
    }

    /// Many editors save by putting a new file in the old one's place, so it is the folders that
    /// are watched, and theirs in turn. A folder may have been replaced too, so all are watched anew.
    pub fn watch_files_read(&mut self) {
        let read = files_read();
        let folders: BTreeSet<_> = read.iter().filter_map(|file| file.parent()).collect();
        let above: BTreeSet<_> = folders.iter().filter_map(|folder| folder.parent()).collect();
        for &folder in above.union(&folders).filter(|folder| folder.is_dir()) {
            let failure = match &mut self.watcher {
                Ok(watcher) => {
                    let watched = watcher.watch(folder, RecursiveMode::NonRecursive);
                    watched.err().map(|it| it.to_string())
                }
                Err(error) => Some(error.to_string()),
            };
            if let Some(why) = failure
                && folders.contains(folder)
                && self.warned_of.insert(folder.to_owned())
            {
                eprintln!("warning: files saved in {} will not reload: {why}", folder.display());
            }
        }
    }
}
