//! Reading that never blocks on a pipe and never goes past a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use crate::format::cub::{self, Map, Oversize};

/// Reads a file. Returns `None` if it has more bytes than the limit.
pub(super) fn read_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    // Opening a named pipe would wait for a writer, so the kind of file is looked at first.
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit {
        return Ok(None);
    }
    read_up_to(File::open(path)?, metadata.len(), limit)
}

fn read_up_to(reader: impl Read, expected_length: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(expected_length as usize);
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Ok(None);
    }
    Ok(Some(bytes))
}

pub fn read_map(path: &Path) -> io::Result<Map> {
    read_file(path, cub::MAX_FILE_BYTES).map(map_or_too_large)
}

pub fn read_map_from(reader: impl Read) -> io::Result<Map> {
    read_up_to(reader, 0, cub::MAX_FILE_BYTES).map(map_or_too_large)
}

fn map_or_too_large(bytes: Option<Vec<u8>>) -> Map {
    match bytes {
        Some(bytes) => Map::from_bytes(&bytes),
        None => Map::too_large(Oversize::File),
    }
}

/// The error's text in lower case and without its number, for the end of a message.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((words, _)) => words.trim_end_matches('.').to_lowercase(),
        // The program's own messages may hold a path.
        None => text,
    }
}

/// A file's `stat` data. If two stamps of one path differ, its content may have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The numbers of the device and the inode. They are 0 on a system that has none.
    pub identity: (u64, u64),
    size: u64,
    pub modified: Option<SystemTime>,
    /// Seconds and nanoseconds. Unlike `modified`, a program cannot set this back.
    inode_changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let stamp = Self {
            identity: (0, 0),
            size: metadata.len(),
            modified: metadata.modified().ok(),
            inode_changed: (0, 0),
        };
        #[cfg(unix)]
        let stamp = {
            use std::os::unix::fs::MetadataExt;
            let identity = (metadata.dev(), metadata.ino());
            let inode_changed = (metadata.ctime(), metadata.ctime_nsec());
            Self { identity, inode_changed, ..stamp }
        };
        Some(stamp)
    }
}
