//! The folder that relative paths start from.
//!
//! A git checkout can remove the working directory and make it anew. The process then stays in the removed
//! one, where no relative path leads anywhere, so paths are made absolute here before they are opened.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static LAST_KNOWN_FOLDER: Mutex<PathBuf> = Mutex::new(PathBuf::new());

/// The working directory or, once that has been removed, the path that it had.
pub fn working_folder() -> PathBuf {
    let current_folder = std::env::current_dir();
    let mut last_known_folder = LAST_KNOWN_FOLDER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Ok(folder) = current_folder {
        *last_known_folder = folder;
    }
    last_known_folder.clone()
}

/// The path to open for one that the user gave. Messages should still show the user's own.
pub fn absolute(path: &Path) -> PathBuf {
    // An empty path names nothing, and must not come to name the working directory.
    if path.is_absolute() || path.as_os_str().is_empty() {
        return path.to_path_buf();
    }
    working_folder().join(path)
}
