//! Walks a folder and those below it, and reaches nothing twice through links.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ignore::{DirEntry, WalkBuilder};

/// Limits that keep a listing short even if the map lies in a home folder.
const MAX_FOLDERS_DOWN: usize = 6;
const MAX_ENTRIES: usize = 50_000;
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

pub struct FileList {
    /// Sorted by name.
    pub paths: Vec<PathBuf>,
    pub is_cut_short: bool,
}

/// Lists a project's files, without the hidden ones and those of builds.
pub(super) fn list_files(top: &Path, is_wanted: impl Fn(&Path) -> bool) -> FileList {
    let is_skipped = |name: &OsStr| is_hidden(name) || BUILD_FOLDERS.iter().any(|folder| name == *folder);
    let mut entries = walk(top, is_skipped).max_depth(Some(MAX_FOLDERS_DOWN)).build().flatten();
    let paths = entries.by_ref().take(MAX_ENTRIES).map(DirEntry::into_path);
    let paths = paths.filter(|path| is_wanted(path) && path.is_file()).collect();
    FileList { paths, is_cut_short: entries.next().is_some() }
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Walks in the order of names. Follows links to folders, but enters no folder twice, and none above the root.
pub fn walk(root: &Path, is_skipped: fn(&OsStr) -> bool) -> WalkBuilder {
    let real_root = dunce::canonicalize(root).unwrap_or_else(|_| root.into());
    let entered_folders = Mutex::new(HashSet::new());
    let is_wanted = move |entry: &DirEntry| {
        if is_skipped(entry.file_name()) {
            return false;
        }
        if !is_folder(entry) {
            return true;
        }
        let Ok(real_path) = dunce::canonicalize(entry.path()) else { return true };
        let is_reached_by_its_own_name =
            real_path.strip_prefix(&real_root).is_ok_and(|inner_path| !inner_path.iter().any(is_skipped));
        if entry.path_is_symlink() && (is_reached_by_its_own_name || real_root.starts_with(&real_path)) {
            return false;
        }
        entered_folders.lock().unwrap_or_else(PoisonError::into_inner).insert(real_path)
    };
    let mut builder = WalkBuilder::new(root);
    builder.standard_filters(false).follow_links(true).sort_by_file_name(Ord::cmp).filter_entry(is_wanted);
    builder
}

pub fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|file_type| file_type.is_dir())
}

/// The `._NAME.cub` that macOS leaves beside a file is not a map. Nor is Emacs's lock, which is a link to nowhere.
pub fn is_map(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase();
    name.ends_with(b".cub") && !name.starts_with(b"._") && path.is_file()
}

/// A link with a wrong name stays, since that makes it another map, and a bad one.
pub fn remove_links_to_other_maps(maps: &mut Vec<PathBuf>) {
    let is_link = |path: &PathBuf| path.is_symlink() && is_map(path);
    if !maps.iter().any(is_link) {
        return;
    }
    let real_path = |path: &PathBuf| dunce::canonicalize(path).unwrap_or_else(|_| path.clone());
    let files = maps.iter().filter(|path| !path.is_symlink() && is_map(path));
    let mut found: HashSet<PathBuf> = files.map(real_path).collect();
    maps.retain(|path| !is_link(path) || found.insert(real_path(path)));
}
