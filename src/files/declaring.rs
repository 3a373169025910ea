//! Adds to a map's project file. All else in it stays as it is.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::project_files::{path_in_project, real_folder};
use super::read::read_file;
use super::replace::{Contents, replace_contents_if_unchanged};
use super::{ProjectFolder, Replacement, built_in};
use crate::check::ProjectFileChoice;
use crate::cub::{self, Role};
use crate::project::{self, KindToDeclare};

/// The file that holds for the map or, if there is none yet, where one should go.
pub fn project_file_for(folder: &ProjectFolder, choice: &ProjectFileChoice) -> io::Result<PathBuf> {
    match choice {
        ProjectFileChoice::None => Err(io::Error::other("--no-config turns the project file off")),
        ProjectFileChoice::Named(path) => Ok(path.clone()),
        ProjectFileChoice::Nearest => {
            Ok(nearest_project_file(folder.map_folder()).unwrap_or(folder.top().join(project::FILE_NAME)))
        }
    }
}

pub struct KindWithFile<'a> {
    pub symbol: char,
    pub role: Role,
    pub picture: Option<&'a Path>,
}

pub fn declare_kind(project_file: &Path, map_path: &Path, kind: &KindWithFile) -> io::Result<()> {
    let folder = project_file.parent().unwrap_or(project_file);
    let texture = kind.picture.map(|file| path_in_project(folder, file));
    let to_declare = KindToDeclare { symbol: kind.symbol, role: kind.role, texture: texture.as_deref() };
    rewrite(project_file, |text| project::with_kind(text, &path_in_project(folder, map_path), &to_declare))
}

/// Gives a copy of a built-in level its kinds and its light, under a heading of its own. Its textures lie beside it.
pub fn declare_copy_of_built_in(map_name: &str, copy: &Path) -> io::Result<()> {
    let Some(lines) = built_in::declarations_of(map_name) else {
        return Ok(());
    };
    let map_folder = real_folder(copy.parent().unwrap_or(copy));
    let project_file = nearest_project_file(&map_folder).unwrap_or(map_folder.join(project::FILE_NAME));
    let folder = project_file.parent().unwrap_or(&project_file);
    let lines = lines.replace("../textures", &path_in_project(folder, &map_folder.join("textures")));
    rewrite(&project_file, |text| project::with_section(text, &path_in_project(folder, copy), &lines))
}

/// Gives the copy of a map the sections of the original. A copy in another project is left to that project.
pub fn declare_copy(original: &Path, copy: &Path, choice: &ProjectFileChoice) -> io::Result<()> {
    let project_file_of = |map: &Path| match choice {
        ProjectFileChoice::None => None,
        ProjectFileChoice::Named(path) => Some(super::absolute(path)),
        ProjectFileChoice::Nearest => nearest_project_file(&real_folder(map.parent().unwrap_or(map))),
    };
    let Some(project_file) = project_file_of(original) else { return Ok(()) };
    if project_file_of(copy).as_ref() != Some(&project_file) {
        return Ok(());
    }
    let Some(bytes) = read_file(&project_file, project::MAX_FILE_BYTES)? else { return Ok(()) };
    let (text, _) = cub::decode(&bytes);
    let folder = project_file.parent().unwrap_or(&project_file);
    let copy_path = path_in_project(folder, copy);
    match project::lines_for_a_copy(&text, &path_in_project(folder, original), &copy_path) {
        Some(lines) => rewrite(&project_file, |text| project::with_section(text, &copy_path, &lines)),
        None => Ok(()),
    }
}

fn nearest_project_file(folder: &Path) -> Option<PathBuf> {
    folder
        .ancestors()
        .map(|above| above.join(project::FILE_NAME))
        .find(|path| path.symlink_metadata().is_ok())
}

/// If another program saves the file at the same moment, that save wins.
fn rewrite(project_file: &Path, change: impl FnOnce(&str) -> Result<String, String>) -> io::Result<()> {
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
    let text = change(expected.map_or("", |contents| contents.text)).map_err(io::Error::other)?;
    match replace_contents_if_unchanged(project_file, expected, &text)? {
        Replacement::Done => Ok(()),
        Replacement::Refused { .. } => Err(io::Error::other("another program is writing it; try again")),
    }
}
