//! The questions that the search for a texture asks of the disk.

use std::fs;
use std::path::Path;

/// Tests put a disk that ignores letter case in place of the real one.
pub trait Disk: Send + Sync {
    fn exists(&self, path: &Path) -> bool;

    fn is_file(&self, path: &Path) -> bool;

    /// A folder that cannot be read has no names. Names that are not UTF-8 are left out.
    fn names_in(&self, folder: &Path) -> Vec<String>;
}

pub struct RealDisk;

impl Disk for RealDisk {
    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let Ok(entries) = fs::read_dir(folder) else {
            return Vec::new();
        };
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
