//! What differs between two sets of sources, for the terminal and for the book.

use std::collections::BTreeSet;

use similar::{Algorithm, ChangeTag, TextDiff};

use crate::sources::Sources;

pub struct ChangedFile {
    pub name: String,
    pub hunks: Vec<Hunk>,
}

/// Changed lines, with a few unchanged ones about them.
pub struct Hunk {
    /// As in a unified diff: `@@ -1,7 +1,9 @@`.
    pub header: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub tag: ChangeTag,
    /// The line in pieces, each with whether it is a word that changed.
    pub pieces: Vec<(bool, String)>,
}

/// The files that differ, with Rust before GLSL.
pub fn between(old: &Sources, new: &Sources) -> Vec<ChangedFile> {
    let names: BTreeSet<_> = old.0.keys().chain(new.0.keys()).collect();
    let changed = |name: &String| ChangedFile {
        name: name.clone(),
        hunks: hunks(&old.text(name), &new.text(name)),
    };
    names.into_iter().rev().map(changed).filter(|file| !file.hunks.is_empty()).collect()
}

fn hunks(before: &str, after: &str) -> Vec<Hunk> {
    let diff = TextDiff::configure().algorithm(Algorithm::Patience).diff_lines(before, after);
    let mut hunks = Vec::new();
    for hunk in diff.unified_diff().iter_hunks() {
        let changes = hunk.ops().iter().flat_map(|op| diff.iter_inline_changes(op));
        let lines = changes.map(|change| {
            let pieces = change.iter_strings_lossy();
            let pieces =
                pieces.map(|(changed, text)| (changed, text.trim_end_matches('\n').into()));
            Line { tag: change.tag(), pieces: pieces.collect() }
        });
        hunks.push(Hunk { header: hunk.header().to_string(), lines: lines.collect() });
    }
    hunks
}
