//! On Windows, a file that an antivirus program, an indexer or a viewer has open cannot be moved,
//! replaced or removed, and nor can its folder. They soon let go.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

/// Access is denied, the file is shared, the file is locked, and the folder is not yet empty.
const BUSY: &[i32] = if cfg!(windows) { &[5, 32, 33, 145] } else { &[] };
const PAUSE: Duration = Duration::from_millis(25);
/// Three seconds in all.
const RETRIES: usize = 120;

/// Tries something on a file, and again for a while if another program is in the way.
pub fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    outlast(BUSY, || std::thread::sleep(PAUSE), attempt)
}

fn outlast<T>(
    busy: &[i32],
    pause: impl Fn(),
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for _ in 0..RETRIES {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| busy.contains(&code)) => pause(),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Moves a file or a folder.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    patiently(|| std::fs::rename(from, to))
        .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

/// Removes a file, or a folder and all that it holds, if there is one.
pub fn remove(path: &Path) -> Result<()> {
    let attempt = || match path.is_dir() {
        true => std::fs::remove_dir_all(path),
        false => std::fs::remove_file(path),
    };
    match patiently(attempt) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("cannot remove {}", path.display())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The error that is left, when the first `times` attempts fail with `code`.
    fn after(times: usize, code: i32) -> Option<i32> {
        let mut errors = std::iter::repeat_n(code, times).map(io::Error::from_raw_os_error);
        outlast(&[5, 32], || (), || errors.next().map_or(Ok(()), Err)).err()?.raw_os_error()
    }

    #[test]
    fn only_a_busy_file_is_waited_for_and_not_for_ever() {
        assert_eq!([after(1, 5), after(RETRIES, 32)], [None, None]);
        assert_eq!([after(1, 2), after(usize::MAX, 32)], [Some(2), Some(32)]);
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_another_program_holds_is_read_replaced_moved_and_removed() {
        use std::os::windows::fs::OpenOptionsExt;

        let hold = |path: &Path| {
            let file = std::fs::File::options().read(true).share_mode(0).open(path).unwrap();
            assert!(std::fs::remove_file(path).is_err());
            std::thread::spawn(move || {
                std::thread::sleep(4 * PAUSE);
                drop(file);
            });
        };
        let folder = tempfile::TempDir::new().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        crate::write(&old, "first").unwrap();
        hold(&old);
        crate::write(&old, "second").unwrap();
        hold(&old);
        rename(&old, &new).unwrap();
        hold(&new);
        assert_eq!(crate::read_text(&new).unwrap(), "second");
        hold(&new);
        remove(folder.path()).unwrap();
        assert!(!folder.path().exists());
    }
}
