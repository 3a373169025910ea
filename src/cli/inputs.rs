//! Turns the paths that were given into the maps to check.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::platform::files::walk::{is_folder, is_map, remove_links_to_other_maps};
use crate::platform::files::{self, Loader, Source};

/// A larger file with a wrong name is not read, since it is a picture or a program, not a test map.
const MAX_MISNAMED_MAP_BYTES: u64 = 1 << 20;

/// Which files of a folder are maps.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    ByName,
    /// Leaves out what git ignores.
    NotIgnored,
    /// A folder of bad maps has some whose only fault is a name such as `a.txt`.
    MisnamedMapsToo,
}

#[derive(Default)]
pub struct Inputs {
    /// In the order given, and sorted by name within a folder.
    pub sources: Vec<Source>,
    /// The folders in which a new map could appear.
    pub folders: Vec<PathBuf>,
    /// The reasons why some maps cannot be checked.
    pub failures: Vec<String>,
}

impl Inputs {
    /// The maps that are named, and those in the folders that git does not ignore.
    pub fn find(paths: &[PathBuf]) -> Self {
        Self::search(paths, Search::NotIgnored)
    }

    /// As `find`, but a search also skips what the project file excludes.
    pub fn find_included(paths: &[PathBuf], loader: &Loader) -> Self {
        let loader = loader.for_one_pass();
        Self::search_without(paths, Search::NotIgnored, &|path| {
            loader.is_excluded(&Source::File(path.into()))
        })
    }

    pub fn search(paths: &[PathBuf], search: Search) -> Self {
        Self::search_without(paths, search, &|_| false)
    }

    fn search_without(paths: &[PathBuf], search: Search, is_excluded: &dyn Fn(&Path) -> bool) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            if is_standard_input(path) {
                inputs.sources.push(Source::Unnamed);
            } else if files::absolute(path).is_dir() {
                inputs.add_folder(path, search, is_excluded);
            } else {
                inputs.sources.push(Source::File(path.clone()));
            }
        }
        inputs.remove_repeats();
        inputs
    }

    fn add_folder(&mut self, folder: &Path, search: Search, is_excluded: &dyn Fn(&Path) -> bool) {
        let absolute_folder = files::absolute(folder);
        let as_given = |path: &Path| match path.strip_prefix(&absolute_folder) {
            Ok(inner_path) if inner_path != Path::new("") => folder.join(inner_path),
            _ => folder.to_path_buf(),
        };
        let mut maps = Vec::new();
        for entry in walk(&absolute_folder, search) {
            match entry {
                Ok(entry) if is_folder(&entry) => self.folders.push(as_given(entry.path())),
                Ok(entry) => {
                    let path = entry.into_path();
                    if is_map(&path) || search == Search::MisnamedMapsToo && reads_as_a_map(&path) {
                        maps.push(path);
                    }
                }
                Err(error) => {
                    if let Some((path, reason)) = unreadable_path(&error) {
                        self.failures.push(format!("{} cannot be read: {reason}", as_given(path).display()));
                    }
                }
            }
        }
        // A folder that is named is searched even if it is excluded.
        if !is_excluded(&absolute_folder) {
            maps.retain(|path| !is_excluded(&as_given(path)));
        }
        remove_links_to_other_maps(&mut maps);
        if maps.is_empty() {
            let is_all_ignored =
                walk(&absolute_folder, Search::ByName).flatten().any(|entry| is_map(entry.path()));
            let ending = if is_all_ignored { " that is not ignored or excluded" } else { "" };
            self.failures.push(format!("{} has no .cub file{ending}", folder.display()));
        }
        self.sources.extend(maps.iter().map(|path| Source::File(as_given(path))));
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

fn walk(root: &Path, search: Search) -> ignore::Walk {
    let mut builder = files::walk::walk(root, |name| name == ".git");
    builder.standard_filters(search == Search::NotIgnored).hidden(false).build()
}

fn reads_as_a_map(path: &Path) -> bool {
    if !path.metadata().is_ok_and(|metadata| metadata.len() <= MAX_MISNAMED_MAP_BYTES) {
        return false;
    }
    let Ok(map) = Source::File(path.into()).read() else { return false };
    !map.rows.is_empty() && map.has_a_wall_setting()
}

/// Returns `None` for what hides no map: a loop, a link to nowhere, or a mistake in an ignore file.
fn unreadable_path(error: &ignore::Error) -> Option<(&Path, String)> {
    let ignore::Error::WithPath { path, err } = error else { return None };
    let io_error = err.io_error()?;
    let is_broken_link =
        path.is_symlink() && !path.exists() && io_error.kind() != ErrorKind::PermissionDenied;
    // The walker wraps the system's error in one that repeats the path.
    let system_error = path.read_dir().err()?;
    (!is_broken_link).then(|| (path.as_path(), files::reason(&system_error)))
}
