//! Writes a level's plain copy into a folder, whole or not at all.

use std::cell::LazyCell;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::read::{read_file, read_map};
use super::save::{draft_beside, folder_of, is_free, link_target, put_in_free_place, put_in_place};
use super::walk::{is_hidden, walk};
use super::{Source, absolute, real_file, reason};
use crate::check::{Lookup, counted};
use crate::format::cub::{has_map_extension, printable};
use crate::format::texture::MAX_FILE_BYTES;
use crate::level::Level;
use crate::level::export::{self, ExistingFiles, ExportedFile, TEXTURE_FOLDER, TextureOptions, Unexportable};

#[derive(Clone, Copy, Debug, Default)]
pub struct ExportOptions {
    pub textures: TextureOptions,
    pub existing_files: ExistingFiles,
}

#[derive(Debug)]
pub struct ExportReport {
    /// The path starts with the folder as it was given.
    pub map_path: PathBuf,
    /// Each says what differs from the level, as in "3 doors became floor". They are safe to print.
    pub changes: Vec<String>,
}

/// Why nothing was exported. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum ExportFailure {
    #[error(transparent)]
    Unexportable(#[from] Unexportable),
    /// With `ExistingFiles::Overwrite` the export would go ahead.
    #[error("{} already exists", printable(.0.display()))]
    Exists(PathBuf),
    #[error("{} is the original, which an export never overwrites; choose another folder", printable(.0.display()))]
    IsOriginal(PathBuf),
    #[error("{} cannot be written: {}", printable(.0.display()), printable(reason(.1)))]
    CannotWrite(PathBuf, io::Error),
}

/// The level comes from `Loader::for_drawing`, and may hold unsaved text. `name` is the copy's path within the folder.
pub fn export(
    level: &Level,
    source: &Source,
    name: &str,
    folder: &Path,
    options: &ExportOptions,
) -> Result<ExportReport, ExportFailure> {
    let map_name = export::map_name(name);
    let named_elsewhere = LazyCell::new(|| texture_lines_of_other_maps(folder, &map_name));
    // Not even `--force` may touch a texture that is someone's work, or that another map shows.
    let is_disposable = |texture_path: &str| {
        let path = folder.join(texture_path);
        let bytes = read_file(&absolute(&path), MAX_FILE_BYTES).ok().flatten().unwrap_or_default();
        export::is_sealed(&bytes, &map_name, texture_path)
            && !absolute(&path).is_symlink()
            && !is_original(&path, level, source)
            && !named_elsewhere.contains(texture_path)
    };
    let copy = export::plain_copy(level, name, options.textures, |texture| {
        let path = folder.join(&texture.path);
        !is_free(&path) && !holds_already(&path, &texture.bytes) && !is_disposable(&texture.path)
    })?;
    // The map comes last, so that it is never there without its textures.
    let mut files: Vec<&ExportedFile> = copy.textures.iter().chain([&copy.map]).collect();
    files.retain(|file| !holds_already(&folder.join(&file.path), &file.bytes));

    let taken_paths: Vec<PathBuf> =
        files.iter().rev().map(|file| folder.join(&file.path)).filter(|path| !is_free(path)).collect();
    if let Some(path) = taken_paths.iter().find(|path| is_original(path, level, source)) {
        return Err(ExportFailure::IsOriginal(path.clone()));
    }
    if let Some(path) = taken_paths.first()
        && options.existing_files == ExistingFiles::Keep
    {
        return Err(ExportFailure::Exists(path.clone()));
    }

    let mut new_entries = NewEntries::default();
    if let Err(failure) = write_all(&files, folder, &taken_paths, &mut new_entries) {
        new_entries.remove();
        return Err(failure);
    }
    let mut changes = copy.changes;
    let mut stale_paths = textures_starting_with(&export::texture_stem(name), folder);
    stale_paths
        .retain(|path| copy.textures.iter().all(|texture| texture.path != *path) && is_disposable(path));
    let removed_count =
        stale_paths.iter().filter(|path| fs::remove_file(absolute(&folder.join(path))).is_ok()).count();
    if removed_count > 0 {
        changes.push(format!("removed {} of an earlier export", counted(removed_count, "texture")));
    }
    Ok(ExportReport { map_path: folder.join(&copy.map.path), changes })
}

/// The paths start from the folder.
fn textures_starting_with(stem: &str, folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(absolute(&folder.join(TEXTURE_FOLDER))).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.starts_with(stem)).map(|name| format!("{TEXTURE_FOLDER}/{name}")).collect()
}

fn holds_already(path: &Path, bytes: &[u8]) -> bool {
    read_file(&absolute(path), bytes.len() as u64).is_ok_and(|content| content.as_deref() == Some(bytes))
}

/// The lines that name something in a `textures` folder, from the maps and project files in and below the folder.
fn texture_lines_of_other_maps(folder: &Path, own_name: &str) -> String {
    let folder = absolute(folder);
    let own_path = folder.join(own_name);
    let mut lines = String::new();
    for entry in walk(&folder, is_hidden).build().flatten() {
        let path = entry.path();
        if (has_map_extension(path) || path.ends_with("cub3d.toml"))
            && !is_among(path, [own_path.as_path()].into_iter())
            && let Ok(map) = read_map(path)
        {
            let text = map.text.to_ascii_lowercase().replace('\\', "/");
            lines.extend(text.split_inclusive('\n').filter(|line| line.contains("textures/")));
        }
    }
    lines
}

fn is_original(path: &Path, level: &Level, source: &Source) -> bool {
    is_among(path, level.textures.values().filter_map(Lookup::file).chain(source.path()))
}

/// Whether writing to the path would write to one of the others, which need not exist.
pub fn is_among<'a>(path: &Path, mut others: impl Iterator<Item = &'a Path>) -> bool {
    let real_path = written_file(path);
    others.any(|other| written_file(other) == real_path)
}

/// The file that a write to this path would change or create, with all links resolved.
pub fn written_file(path: &Path) -> PathBuf {
    let target = link_target(path);
    dunce::canonicalize(&target).unwrap_or_else(|_| real_file(&target))
}

/// Every file is written under a hidden name first, so a full disk is met before anything is replaced.
fn write_all(
    files: &[&ExportedFile],
    folder: &Path,
    replaced_paths: &[PathBuf],
    new_entries: &mut NewEntries,
) -> Result<(), ExportFailure> {
    let mut drafts = Vec::new();
    for file in files {
        let path = folder.join(&file.path);
        let target = absolute(&path);
        match new_entries.create_folder(folder_of(&target)).and_then(|()| draft_beside(&target, &file.bytes))
        {
            Ok(draft) => drafts.push((path, draft)),
            Err(error) => return Err(ExportFailure::CannotWrite(path, error)),
        }
    }
    for (path, mut draft) in drafts {
        let target = absolute(&path);
        let is_replaced = replaced_paths.contains(&path);
        let outcome = if is_replaced {
            put_in_place(&mut draft, &target)
        } else {
            put_in_free_place(&mut draft, &target)
        };
        outcome.map_err(|error| ExportFailure::CannotWrite(path, error))?;
        if !is_replaced {
            new_entries.files.push(target);
        }
    }
    Ok(())
}

/// What an export has added to the disk so far.
#[derive(Default)]
struct NewEntries {
    /// The outermost is first.
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl NewEntries {
    fn create_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing_folders: Vec<&Path> = folder.ancestors().take_while(|folder| is_free(folder)).collect();
        for missing_folder in missing_folders.into_iter().rev() {
            // A path with `..` in it can name one folder twice.
            if is_free(missing_folder) {
                fs::create_dir(missing_folder)?;
                self.folders.push(missing_folder.into());
            }
        }
        Ok(())
    }

    /// The error that led here is the one to report.
    fn remove(self) {
        for file in &self.files {
            _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}
