//! Noticing that a shader, script or other file of the lesson's has been saved.

use std::collections::BTreeSet;
use std::path::PathBuf;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

use super::Notice;
use crate::source::files_read;

pub struct Saves {
    watcher: notify::Result<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
}

impl Saves {
    pub fn new(proxy: EventLoopProxy<Notice>) -> Self {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too, and reloading reads them all.
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            if event.paths.iter().any(|path| files_read().contains(path)) {
                proxy.send_event(Notice::Saved).ok();
            }
        });
        Self { watcher, folders: BTreeSet::new() }
    }

    /// Many editors save by putting a new file in the old one's place, so it is the folders that
    /// are watched.
    pub fn watch_files_read(&mut self) {
        for folder in files_read().iter().filter_map(|file| file.parent()) {
            if self.folders.insert(folder.to_owned()) {
                let failure = match &mut self.watcher {
                    Ok(watcher) => watcher
                        .watch(folder, RecursiveMode::NonRecursive)
                        .err()
                        .map(|it| it.to_string()),
                    Err(error) => Some(error.to_string()),
                };
                if let Some(why) = failure {
                    eprintln!(
                        "warning: files saved in {} will not reload: {why}",
                        folder.display()
                    );
                }
            }
        }
    }
}
