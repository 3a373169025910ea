//! Turns the paths that were given into the maps to check.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::files::{self, Source};

/// No map that tests a parser's eye for names is larger, so a folder's pictures and programs are not read.
const MAX_MISNAMED_MAP_BYTES: u64 = 1 << 20;

/// Which files of a folder are maps.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    ByName,
    /// A folder of bad maps has some whose only fault is a name such as `a.txt`.
    MisnamedMapsToo,
}

#[derive(Default)]
pub struct Inputs {
    /// The maps are in the order given, and sorted by name within a folder.
    pub sources: Vec<Source>,
    /// A new map could turn up in any of these.
    pub folders: Vec<PathBuf>,
    /// Each of these says why some maps cannot be checked.
    pub failures: Vec<String>,
}

impl Inputs {
    pub fn find(paths: &[PathBuf]) -> Self {
        Self::search(paths, Search::ByName)
    }

    pub fn search(paths: &[PathBuf], search: Search) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            if is_standard_input(path) {
                inputs.sources.push(Source::Unnamed);
            } else if files::absolute(path).is_dir() {
                inputs.add_folder(path, search);
            } else {
                inputs.sources.push(Source::File(path.clone()));
            }
        }
        inputs.remove_repeats();
        inputs
    }

    fn add_folder(&mut self, folder: &Path, search: Search) {
        let earlier_count = self.sources.len();
        let absolute_folder = files::absolute(folder);
        let as_given = |path: &Path| match path.strip_prefix(&absolute_folder) {
            Ok(inner_path) if inner_path != Path::new("") => folder.join(inner_path),
            _ => folder.to_path_buf(),
        };
        let walk = WalkDir::new(&absolute_folder).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !is_git_folder(entry)) {
            match entry {
                Ok(entry) => self.add_entry(&entry, as_given(entry.path()), search),
                Err(error) => {
                    let path = as_given(error.path().unwrap_or(&absolute_folder));
                    self.failures.push(describe_unreadable(&path, &error));
                }
            }
        }
        if self.sources.len() == earlier_count {
            self.failures.push(format!("{} holds no .cub file", folder.display()));
        }
    }

    fn add_entry(&mut self, entry: &DirEntry, path: PathBuf, search: Search) {
        if entry.file_type().is_dir() {
            self.folders.push(path);
        } else if is_map(entry) || search == Search::MisnamedMapsToo && reads_as_a_map(entry) {
            self.sources.push(Source::File(path));
        }
    }

    /// Paths are compared as they are written, so that each spelling that was asked for is in the output.
    fn remove_repeats(&mut self) {
        let mut seen_paths = HashSet::new();
        self.sources
            .retain(|source| seen_paths.insert(source.path().map(|path| path.as_os_str().to_owned())));
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn is_git_folder(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name() == ".git"
}

/// The `._NAME.cub` that macOS leaves beside a file is no map. Nor is Emacs's lock, which is a link to nowhere.
fn is_map(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes().to_ascii_lowercase();
    name.ends_with(b".cub") && !name.starts_with(b"._") && entry.path().is_file()
}

fn reads_as_a_map(entry: &DirEntry) -> bool {
    if !entry.path().metadata().is_ok_and(|metadata| metadata.len() <= MAX_MISNAMED_MAP_BYTES) {
        return false;
    }
    let Ok(map) = Source::File(entry.path().into()).read() else { return false };
    !map.rows.is_empty() && map.settings.iter().any(|setting| setting.key.is_for_a_wall())
}

fn describe_unreadable(path: &Path, error: &walkdir::Error) -> String {
    let reason = match error.io_error() {
        Some(io_error) => files::reason(io_error),
        None => error.to_string(),
    };
    format!("{} cannot be read: {reason}", path.display())
}
