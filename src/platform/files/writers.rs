//! Finds a program that has a file open for writing. Works only on Linux, for this user's local programs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::read::Stamp;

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

/// Scans every open file of every process, which takes some milliseconds. Without `/proc` it finds none.
pub(super) fn writer_of_any<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<Writer> {
    let resolve = |path| dunce::canonicalize(super::absolute(path)).ok();
    let wanted_files = WantedFiles::at(paths.into_iter().filter_map(resolve).collect());
    for entry in fs::read_dir("/proc").ok()?.flatten() {
        let Some(process) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
            continue;
        };
        if wanted_files.is_any_written_by(&entry.path()) {
            let program = fs::read_to_string(entry.path().join("comm")).unwrap_or_default();
            return Some(Writer { program: program.trim_end().into(), process });
        }
    }
    None
}

struct WantedFiles {
    resolved_paths: HashSet<PathBuf>,
    /// Identifies the files when a program opened them by another name, such as a hard link.
    devices_and_inodes: HashSet<(u64, u64)>,
}

impl WantedFiles {
    fn at(resolved_paths: HashSet<PathBuf>) -> Self {
        let stamps = resolved_paths.iter().filter_map(|path| Stamp::of(path));
        Self { devices_and_inodes: stamps.map(|stamp| stamp.identity).collect(), resolved_paths }
    }

    fn is_any_written_by(&self, process_folder: &Path) -> bool {
        let Ok(descriptors) = fs::read_dir(process_folder.join("fd")) else {
            return false;
        };
        descriptors.flatten().any(|descriptor| self.is_any_written_through(&descriptor, process_folder))
    }

    fn is_any_written_through(&self, descriptor: &fs::DirEntry, process_folder: &Path) -> bool {
        let Ok(target) = fs::read_link(descriptor.path()) else { return false };
        // Pipes and sockets have no path. The link's own permissions say how the file was opened.
        if !target.is_absolute() || !descriptor.metadata().is_ok_and(|link| !link.permissions().readonly()) {
            return false;
        }
        if self.resolved_paths.contains(&target) {
            return true;
        }
        // `stat` on another program's file could hang on a dead network mount, so compare the inode first.
        let inode = inode_in(&process_folder.join("fdinfo").join(descriptor.file_name()));
        if !self.devices_and_inodes.iter().any(|&(_, wanted_inode)| Some(wanted_inode) == inode) {
            return false;
        }
        Stamp::of(&descriptor.path()).is_some_and(|stamp| self.devices_and_inodes.contains(&stamp.identity))
    }
}

/// The inode number from `fdinfo`, which has it since Linux 5.14.
fn inode_in(descriptor_info: &Path) -> Option<u64> {
    let text = fs::read_to_string(descriptor_info).ok()?;
    text.lines().find_map(|line| line.strip_prefix("ino:"))?.trim().parse().ok()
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

    #[test]
    fn a_writer_that_knows_the_file_by_another_name_is_found() {
        let folder = Folder::new();
        let path = folder.write("a.cub", "");
        let _writer_of_another_file = File::create(folder.path("b.cub")).unwrap();
        folder.wait_until_closed("a.cub");
        fs::hard_link(&path, folder.path("link.txt")).unwrap();
        let _writer = File::options().append(true).open(folder.path("link.txt")).unwrap();
        assert!(is_open_for_writing(&path));
    }
}
