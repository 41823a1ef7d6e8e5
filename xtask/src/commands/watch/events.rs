//! Saves and keys, as one queue.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use console::{Key, Term};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several moves. This is long enough for it to finish.
const SAVE_SETTLES: Duration = Duration::from_millis(15);

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// Something in the student's crate has changed.
    Saved,
    Key(char),
    Quit,
}

pub struct Events {
    queue: Receiver<Event>,
    _watcher: RecommendedWatcher,
}

impl Events {
    pub fn new(folder: &Path) -> Result<Self> {
        let (sender, queue) = mpsc::channel();
        let saves = sender.clone();
        let parts = crate::sources::FOLDERS.map(|part| folder.join(part));
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let is_work =
                    |path: &std::path::PathBuf| parts.iter().any(|part| path.starts_with(part));
                if event
                    .is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_work))
                {
                    saves.send(Event::Saved).ok();
                }
            })?;
        watcher
            .watch(folder, RecursiveMode::Recursive)
            .with_context(|| format!("cannot watch {}", folder.display()))?;

        // With no terminal there are no keys, and saves are still checked.
        if Term::stdout().is_term() {
            std::thread::spawn(move || {
                // The terminal is raw only while a key is awaited, so quitting leaves it as it was.
                while let Ok(key) = Term::stdout().read_key_raw() {
                    match key {
                        Key::CtrlC | Key::Char('q' | 'Q' | '\u{4}') => break,
                        Key::Char(letter) => {
                            _ = sender.send(Event::Key(letter.to_ascii_lowercase()))
                        }
                        _ => {}
                    }
                }
                sender.send(Event::Quit).ok();
            });
        }
        Ok(Self { queue, _watcher: watcher })
    }

    pub fn next(&self) -> Event {
        let event = self.queue.recv().unwrap_or(Event::Quit);
        if event == Event::Saved {
            std::thread::sleep(SAVE_SETTLES);
        }
        event
    }
}
