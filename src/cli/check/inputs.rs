//! From the paths that were given to the maps to check.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::files::{self, Source};

#[derive(Default)]
pub struct Inputs {
    /// In the order given, and by name within a folder.
    pub sources: Vec<Source>,
    /// Where a new map could turn up.
    pub folders: Vec<PathBuf>,
    /// Why some maps cannot be checked.
    pub troubles: Vec<String>,
}

impl Inputs {
    pub fn find(paths: &[PathBuf]) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            match path {
                _ if path.as_os_str() == "-" => inputs.sources.push(Source::Unnamed),
                _ if path.is_dir() => inputs.search(path),
                _ => inputs.sources.push(Source::File(path.clone())),
            }
        }
        let mut seen = HashSet::new();
        inputs.sources.retain(|source| seen.insert(source.path().map(|path| path.as_os_str().to_owned())));
        inputs
    }

    fn search(&mut self, folder: &Path) {
        let before = self.sources.len();
        let is_git = |entry: &DirEntry| entry.depth() > 0 && entry.file_name() == ".git";
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_git(entry))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => self.folders.push(entry.into_path()),
                Ok(entry) if is_map(&entry) => self.sources.push(Source::File(entry.into_path())),
                Ok(_) => {}
                Err(error) => {
                    let why = error.io_error().map_or_else(|| error.to_string(), files::reason);
                    self.troubles
                        .push(format!("{} cannot be read: {why}", error.path().unwrap_or(folder).display()));
                }
            }
        }
        if self.sources.len() == before {
            self.troubles.push(format!("{} holds no .cub file", folder.display()));
        }
    }
}

/// Not the `._NAME.cub` that macOS leaves beside a file, nor Emacs's lock, which is a link to nowhere.
fn is_map(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes().to_ascii_lowercase();
    name.ends_with(b".cub") && !name.starts_with(b"._") && entry.path().is_file()
}
