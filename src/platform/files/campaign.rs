//! The levels of a campaign on disk: which maps they are, and adding, duplicating and renaming their files.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{absolute, real_file, real_folder, short_path};
use super::project_files::replace_project_file;
use super::project_search::would_be_new_in_home;
use super::read::read_file;
use super::save::{create, is_free};
use super::{Loader, Replacement, Source, built_in_maps};
use crate::format::cub::{Key, MAX_FILE_BYTES, Oversize};
use crate::level::pack;
use crate::level::project::{BrokenFile, FILE_NAME, ProjectFile};

/// The labels in `NAME.LABEL.cub`, of the versions that a merge or a failed recovery sets aside.
const LABELS_OF_COPIES: [&str; 3] = ["mine", "disk", "unsaved"];

/// The levels that the project file lists.
pub fn levels(project: &ProjectFile) -> Vec<Source> {
    if project.is_built_in() {
        return built_in_maps().map(Source::BuiltIn).collect();
    }
    project.project().campaign.paths().map(|path| Source::File(short_path(path).into())).collect()
}

/// The project whose campaign `cub3d FOLDER` plays: the folder's own, or one above whose levels are all in the folder.
pub fn project_of_folder(folder: &Path, loader: &Loader) -> Option<ProjectFile> {
    let project = loader.project_for(&Source::File(folder.join("any.cub")), &mut Vec::new());
    let (folder, campaign) = (real_folder(folder), &project.project().campaign);
    let has_the_levels = project.location.folder() == folder
        || campaign.paths().all(|path| real_file(path).starts_with(&folder));
    let has_a_list = campaign.paths().len() > 0;
    (has_a_list && has_the_levels).then_some(project)
}

pub fn missing_level(project: &ProjectFile) -> Option<Arc<BrokenFile>> {
    project.missing_level(|path| project.is_built_in() || path.exists()).map(Arc::new)
}

/// Drops the exports, the packs and the copies that cub3d made of other maps in the list, and sorts the rest for playing.
pub fn keep_levels(maps: &mut Vec<PathBuf>) {
    let mut counts_by_name: HashMap<_, usize> = HashMap::new();
    for name in maps.iter().filter_map(|path| path.file_name()) {
        *counts_by_name.entry(name.to_owned()).or_default() += 1;
    }
    let has_a_namesake = |path: &Path| path.file_name().is_some_and(|name| counts_by_name[name] > 1);
    let is_a_copy =
        |path: &Path| is_set_aside(path) || is_packed(path) || (has_a_namesake(path) && is_an_export(path));
    let originals = Vec::from_iter(maps.iter().filter(|path| !is_a_copy(path)).cloned());
    if !originals.is_empty() {
        *maps = originals;
    }
    maps.sort_by_cached_key(|path| key_for_sorting(&path.to_string_lossy()));
}

fn is_set_aside(path: &Path) -> bool {
    let original = path.with_extension("");
    let label = original.extension().unwrap_or_default().to_string_lossy();
    let label = label.trim_end_matches(|last: char| last.is_ascii_digit() || last == '-');
    LABELS_OF_COPIES.contains(&label) && absolute(&original.with_extension("cub")).exists()
}

fn is_packed(path: &Path) -> bool {
    let project = read_file(&absolute(&path.with_file_name(FILE_NAME)), MAX_FILE_BYTES).ok().flatten();
    project.is_some_and(|bytes| bytes.starts_with(pack::MARK.trim_end().as_bytes()))
}

/// A plain map can hold no mark, so an export is known by how it names its textures.
fn is_an_export(path: &Path) -> bool {
    let Ok(map) = Source::File(path.into()).read() else { return false };
    let stem_of =
        |key, ending: &str| Some(map.value(key)?.strip_prefix("./textures/")?.rsplit_once(ending)?.0);
    let stems =
        [(Key::North, "_north."), (Key::South, "_south."), (Key::West, "_west."), (Key::East, "_east.")]
            .map(|(key, ending)| stem_of(key, ending));
    stems[0].is_some() && stems.iter().all(|stem| *stem == stems[0]) && map.settings.len() == 6
}

/// Numbers count by their value, so that `level2` comes before `level10`.
fn key_for_sorting(path: &str) -> Vec<u8> {
    const WIDTH_OF_A_NUMBER: usize = 20;
    let mut key = Vec::new();
    for piece in path.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit()) {
        if piece[0].is_ascii_digit() {
            key.extend(std::iter::repeat_n(b'0', WIDTH_OF_A_NUMBER.saturating_sub(piece.len())));
        }
        key.extend(piece.to_ascii_lowercase());
    }
    key
}

/// Edits the map's project file on disk. If another program saves it meanwhile, the edit is made again.
pub fn edit_project_file(
    map: &Source,
    loader: &Loader,
    edit: impl Fn(&ProjectFile) -> Result<ProjectFile, String>,
) -> io::Result<ProjectFile> {
    const MAX_TRIES: usize = 4;
    for _ in 0..MAX_TRIES {
        let on_disk = loader.project_for(map, &mut Vec::new());
        let edited = edit(&on_disk).map_err(io::Error::other)?;
        if edited.text() != on_disk.text() && would_be_new_in_home(&on_disk.location.path, &loader.options) {
            return Err(io::Error::other("cub3d.toml does not belong in your home folder"));
        }
        if replace_project_file(&on_disk, edited.text())? == Replacement::Done {
            return Ok(edited);
        }
    }
    Err(io::Error::other("another program is writing cub3d.toml"))
}

/// Renames a map within its folder, and returns its new name in the project file.
///
/// A copy holds the new name while the project file changes, so a kill at any step leaves the campaign whole.
pub fn rename(old: &Path, new: &Path, loader: &Loader) -> io::Result<String> {
    let (old, new) = (absolute(old), absolute(new));
    if !is_free(&new) {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists"));
    }
    let bytes = read_file(&old, MAX_FILE_BYTES)?.ok_or_else(|| io::Error::other(Oversize::File))?;
    create(&new, &bytes)?;
    let new_name =
        loader.project_for(&Source::File(new.clone()), &mut Vec::new()).map_path.unwrap_or_default();
    edit_project_file(&Source::File(old.clone()), loader, |project| project.with_map_renamed(&new_name))
        .inspect_err(|_| _ = fs::remove_file(&new))?;
    // The real file replaces the copy, with its permissions and any save that has come meanwhile.
    fs::rename(&old, &new)?;
    Ok(new_name)
}
