//! Reading that never blocks on a pipe and never goes past a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use crate::cub::{self, Map, Oversize};

/// None past the limit.
pub(super) fn read_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() {
            "it is a folder"
        } else {
            "it is not a regular file"
        }));
    }
    if metadata.len() > limit {
        return Ok(None);
    }
    read_up_to(File::open(path)?, metadata.len(), limit)
}

fn read_up_to(reader: impl Read, expected: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(expected as usize);
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

fn parsed(bytes: Option<Vec<u8>>) -> Map {
    bytes.map_or_else(|| Map::too_large(Oversize::File), |bytes| Map::from_bytes(&bytes))
}

pub fn read_map(path: &Path) -> io::Result<Map> {
    read_file(path, cub::MAX_FILE_BYTES).map(parsed)
}

pub fn read_map_from(reader: impl Read) -> io::Result<Map> {
    read_up_to(reader, 0, cub::MAX_FILE_BYTES).map(parsed)
}

/// An error in words, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

/// What `stat` says of a file. If it differs, the content may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The device and inode.
    pub identity: (u64, u64),
    size: u64,
    pub modified: Option<SystemTime>,
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let (identity, changed) = {
            use std::os::unix::fs::MetadataExt;
            ((metadata.dev(), metadata.ino()), (metadata.ctime(), metadata.ctime_nsec()))
        };
        #[cfg(not(unix))]
        let (identity, changed) = Default::default();
        Some(Self { identity, size: metadata.len(), modified: metadata.modified().ok(), changed })
    }
}
