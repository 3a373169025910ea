//! Writes a kind of cell to a map's project file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::project_files::path_in_project;
use super::read::read_file;
use super::replace::{Contents, replace_contents_if_unchanged};
use super::{ProjectFolder, Replacement};
use crate::check::ProjectFileChoice;
use crate::cub::{self, Role};
use crate::project::{self, KindToDeclare};

/// The file that holds for the map or, if there is none yet, where one should go.
pub fn project_file_for(folder: &ProjectFolder, choice: &ProjectFileChoice) -> io::Result<PathBuf> {
    match choice {
        ProjectFileChoice::None => Err(io::Error::other("--no-config turns the project file off")),
        ProjectFileChoice::Named(path) => Ok(path.clone()),
        ProjectFileChoice::Nearest => {
            let mut candidates = folder.map_folder().ancestors().map(|above| above.join(project::FILE_NAME));
            let nearest = candidates.find(|path| path.symlink_metadata().is_ok());
            Ok(nearest.unwrap_or(folder.top().join(project::FILE_NAME)))
        }
    }
}

pub struct KindWithFile<'a> {
    pub symbol: char,
    pub role: Role,
    pub picture: Option<&'a Path>,
}

/// All else in the file stays as it is. If another program saves it at the same moment, that save wins.
pub fn declare_kind(project_file: &Path, map_path: &Path, kind: &KindWithFile) -> io::Result<()> {
    let old = match read_file(project_file, project::MAX_FILE_BYTES) {
        Ok(Some(bytes)) => Some(cub::decode(&bytes)),
        Ok(None) => return Err(io::Error::other("it is larger than the limit of 1 MiB")),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let expected = old.as_ref().map(|(text, encoding)| Contents { text, encoding: *encoding });
    if expected.is_some_and(|contents| contents.encoding == cub::Encoding::Undecodable) {
        return Err(io::Error::other("it has bytes that are not UTF-8"));
    }
    let folder = project_file.parent().unwrap_or(project_file);
    let texture = kind.picture.map(|file| path_in_project(folder, file));
    let to_declare = KindToDeclare { symbol: kind.symbol, role: kind.role, texture: texture.as_deref() };
    let old_text = expected.map_or("", |contents| contents.text);
    let text = project::with_kind(old_text, &path_in_project(folder, map_path), &to_declare)
        .map_err(io::Error::other)?;
    match replace_contents_if_unchanged(project_file, expected, &text)? {
        Replacement::Done => Ok(()),
        Replacement::Refused { .. } => Err(io::Error::other("another program is writing it; try again")),
    }
}
