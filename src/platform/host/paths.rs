//! Turns the paths that the user types or chooses into files.

use std::path::{Path, PathBuf};

use crate::app::FileChoice;
use crate::platform::files::{self, Source};

/// Where a path that the user has typed or chosen leads.
pub(super) fn beside_the_map(path: &Path, map_path: &Path) -> PathBuf {
    if let (Ok(within_home), Some(home)) = (path.strip_prefix("~"), std::env::home_dir()) {
        return home.join(within_home);
    }
    map_path.parent().unwrap_or(map_path).join(path.strip_prefix(".").unwrap_or(path))
}

/// A path within the working directory is made relative, as the user would have typed it.
pub(super) fn source_of(map: &FileChoice, open_map_path: &Path) -> Source {
    match map {
        FileChoice::BuiltIn(name) => Source::BuiltIn(name),
        FileChoice::OnDisk(path) => {
            let path = beside_the_map(path, open_map_path);
            Source::File(files::short_path(&path).into())
        }
    }
}

pub(super) fn index_in(sources: &[Source], wanted: &Source) -> Option<usize> {
    let real_path = |source: &Source| source.path().map(files::real_file);
    let has_its_name = |source: &Source| source.file_name() == wanted.file_name();
    sources.iter().position(|source| has_its_name(source) && real_path(source) == real_path(wanted))
}
