//! The one search for a map's project, for reading and for writing.

use std::path::{Path, PathBuf};

use super::paths::{logical_folder, real_folder};
use crate::check::Options;
use crate::level::project::FILE_NAME;

/// A folder with no project file is a project's top only for maps this many folders below it, or fewer.
pub(super) const MAX_FOLDERS_UP: usize = 3;

pub struct ProjectSearch {
    /// The folder that has the project file, or would get it. Its links are resolved.
    pub top: PathBuf,
    pub has_file: bool,
    /// The path from the top to the folder where the search began.
    pub path_from_top: PathBuf,
    /// The home folder, if the search ended there. A project file in it does not apply to the projects below.
    pub home_above: Option<PathBuf>,
    /// A file that appears, changes or goes at any of these paths changes the answer.
    pub tried_paths: Vec<PathBuf>,
}

impl ProjectSearch {
    /// Looks in the folder and above it, up to the top of a repository or the home folder.
    ///
    /// A folder that is reached through a link has two sets of folders above it. The real ones win, unless the others have a nearer file.
    pub fn from_folder(folder: &Path, options: &Options) -> Self {
        let home = home_folder(options);
        let real_start = real_folder(folder);
        let mut real = Self::upwards_from(&real_start, home.as_deref());
        let logical_start = logical_folder(folder);
        if logical_start == real_start {
            return real;
        }
        let mut logical = Self::upwards_from(&logical_start, home.as_deref());
        real.tried_paths.append(&mut logical.tried_paths);
        let is_nearer = !real.has_file || logical.depth() < real.depth();
        if logical.has_file && logical.top != real.top && is_nearer {
            return Self { tried_paths: real.tried_paths, ..logical };
        }
        real
    }

    pub fn for_map(map_path: &Path, options: &Options) -> Self {
        Self::from_folder(map_path.parent().unwrap_or(map_path), options)
    }

    fn upwards_from(start: &Path, home: Option<&Path>) -> Self {
        let mut tried_paths = Vec::new();
        let mut top = None;
        let mut has_file = false;
        let mut home_above = None;
        for (steps, folder) in start.ancestors().enumerate() {
            let path = folder.join(FILE_NAME);
            tried_paths.push(path.clone());
            let is_home = home == Some(&real_folder(folder));
            if is_home && steps > 0 {
                home_above = home.map(PathBuf::from);
                break;
            }
            // A link to nowhere counts, so that it is reported and not skipped in silence.
            if path.symlink_metadata().is_ok() {
                top = Some(folder);
                has_file = true;
                break;
            }
            if top.is_none() && steps <= MAX_FOLDERS_UP && looks_like_a_top(folder) {
                top = Some(folder);
            }
            if is_home || is_a_repository(folder) {
                break;
            }
        }
        let top = top.unwrap_or(start);
        let path_from_top = start.strip_prefix(top).unwrap_or(start).into();
        Self { top: real_folder(top), has_file, path_from_top, home_above, tried_paths }
    }

    fn depth(&self) -> usize {
        self.path_from_top.components().count()
    }

    pub fn file(&self) -> PathBuf {
        self.top.join(FILE_NAME)
    }
}

fn is_a_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

pub(super) fn looks_like_a_top(folder: &Path) -> bool {
    folder.parent().is_some() && (is_a_repository(folder) || folder.join("Makefile").exists())
}

fn home_folder(options: &Options) -> Option<PathBuf> {
    Some(real_folder(&options.home_folder.clone().or_else(std::env::home_dir)?))
}

pub fn is_the_home_folder(folder: &Path, options: &Options) -> bool {
    home_folder(options) == Some(real_folder(folder))
}

/// Whether writing this project file would create it in the home folder, among all the user's other projects.
pub fn would_be_new_in_home(file: &Path, options: &Options) -> bool {
    file.symlink_metadata().is_err()
        && file.parent().is_some_and(|folder| is_the_home_folder(folder, options))
}
