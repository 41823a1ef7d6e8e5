use std::fmt;

use serde::{Deserialize, Serialize};

/// A key that a lesson can answer. In a file it is `"PageUp"`, `"PageDown"` or what it types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a key is \"PageUp\", \"PageDown\" or one letter")]
pub enum Key {
    PageUp,
    PageDown,
    /// What the key types, with letters in lower case.
    #[serde(untagged)]
    Char(char),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PageUp => "Page Up".fmt(f),
            Self::PageDown => "Page Down".fmt(f),
            Self::Char(letter) => write!(f, "{letter:?}"),
        }
    }
}
