//! Which program has a file open for writing. Only Linux can tell, and only of this user's programs on this machine.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Writer {
    program: String,
    process: u32,
}

impl fmt::Display for Writer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} (process {})", self.program, self.process)
    }
}

pub fn is_open_for_writing(path: &Path) -> bool {
    writer_of(path).is_some()
}

pub fn writer_of(path: &Path) -> Option<Writer> {
    writer_of_any([path])
}

/// This looks at every open file of every process, which takes some milliseconds. With no `/proc` it finds none.
pub(super) fn writer_of_any<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<Writer> {
    let resolve = |path| super::absolute(path).canonicalize().ok();
    let resolved_paths: HashSet<PathBuf> = paths.into_iter().filter_map(resolve).collect();
    for entry in fs::read_dir("/proc").ok()?.flatten() {
        let Some(process) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
            continue;
        };
        if writes_to_any(&entry.path(), &resolved_paths) {
            let program = fs::read_to_string(entry.path().join("comm")).unwrap_or_default();
            return Some(Writer { program: program.trim_end().into(), process });
        }
    }
    None
}

/// Names are compared and not inodes: a look at another program's file could hang on a dead network mount.
fn writes_to_any(process_folder: &Path, resolved_paths: &HashSet<PathBuf>) -> bool {
    let Ok(descriptors) = fs::read_dir(process_folder.join("fd")) else {
        return false;
    };
    descriptors.flatten().any(|descriptor| {
        let is_wanted = fs::read_link(descriptor.path()).is_ok_and(|target| resolved_paths.contains(&target));
        // The link's own permissions say how the file was opened.
        is_wanted && descriptor.metadata().is_ok_and(|link| !link.permissions().readonly())
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs::File;

    use super::*;
    use crate::testing::Folder;

    #[test]
    fn a_writer_is_found_and_a_reader_is_not() {
        let folder = Folder::new();
        let path = folder.path("wall.xpm");
        let _reader = File::open(&path).unwrap();
        folder.wait_until_closed("wall.xpm");
        let _writer = File::options().append(true).open(&path).unwrap();
        assert!(is_open_for_writing(&path));
    }
}
