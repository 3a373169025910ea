//! Absolute, real and short forms of a path.
//!
//! A git checkout can remove the working directory and make it anew. The process then stays in the removed
//! one, where no relative path leads anywhere, so paths are made absolute here before they are opened.

use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::level::project::relative_path;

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

/// The folder with its links resolved, so that the one above `a/..` is not taken to be `a`. It need not exist.
pub fn real_folder(folder: &Path) -> PathBuf {
    let folder = working_folder().join(folder);
    let existing = folder.ancestors().find_map(|start| Some((start, dunce::canonicalize(start).ok()?)));
    let Some((start, mut real)) = existing else { return folder };
    for step in folder.components().skip(start.components().count()) {
        match step {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(step),
        }
    }
    real
}

/// The folder as the user names it: absolute and with no `..`, but with the links after the last `..` kept.
pub(super) fn logical_folder(folder: &Path) -> PathBuf {
    let folder: PathBuf = working_folder().join(folder).components().collect();
    match folder.ancestors().find(|start| start.ends_with("..")) {
        Some(start) => {
            real_folder(start).join(folder.strip_prefix(start).unwrap_or(start)).components().collect()
        }
        None => folder,
    }
}

/// The file in its real folder. Its own name is kept, even if it is a link.
pub fn real_file(file: &Path) -> PathBuf {
    real_folder(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default())
}

/// The relative path from a folder to a file, with forward slashes.
pub fn path_in_project(folder: &Path, file: &Path) -> String {
    relative_path(&real_folder(folder), &real_file(file))
}

/// The path as the user would type it: relative, if it is inside the working directory.
pub fn short_path(path: &Path) -> &Path {
    path.strip_prefix(working_folder()).unwrap_or(path)
}

/// The subject starts a relative path with `./`.
pub(super) fn map_path(path: &str) -> String {
    if path.starts_with("../") || Path::new(path).is_absolute() { path.into() } else { format!("./{path}") }
}

/// The file with all links resolved. It need not exist. The result is stored, so it must never change between releases.
///
/// On Windows it starts with `\\?\`, so it equals only other results of this function.
pub fn resolved(path: &Path) -> PathBuf {
    let path = absolute(path).components().collect::<PathBuf>();
    let through_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(through_its_folder).unwrap_or(path)
}
