//! Whether any of some files is open for writing. Only Linux can tell, and only of this user's programs.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

pub fn is_any_open_for_writing<'a>(paths: impl Iterator<Item = &'a Path>) -> bool {
    let real_paths: HashSet<PathBuf> = paths.filter_map(|path| path.canonicalize().ok()).collect();
    let Ok(processes) = fs::read_dir("/proc") else { return false };
    for process in processes.flatten() {
        let Ok(descriptors) = fs::read_dir(process.path().join("fd")) else { continue };
        for descriptor in descriptors.flatten() {
            let is_wanted = fs::read_link(descriptor.path()).is_ok_and(|target| real_paths.contains(&target));
            // The link's own permissions say how the file was opened.
            if is_wanted && descriptor.metadata().is_ok_and(|link| !link.permissions().readonly()) {
                return true;
            }
        }
    }
    false
}
