//! Identifies a map across runs of the game. The name is stored, so it must never change between releases.

use super::{Source, resolved};

/// A name that is the same for every path to the file, even after it is deleted.
pub fn lasting_name_of(source: &Source) -> String {
    match source.path() {
        Some(path) => resolved(path).display().to_string(),
        None => format!("built-in:{}", source.label()),
    }
}
