//! Writes a level's plain copy into a folder, whole or not at all.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::read::read_file;
use super::save::{draft_beside, folder_of, is_free};
use super::{Source, absolute, reason};
use crate::check::Lookup;
use crate::cub::printable;
use crate::export::{self, ExistingFiles, ExportedFile, TextureOptions, Unexportable};
use crate::level::Level;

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

/// It displays as a clause that is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum ExportFailure {
    #[error(transparent)]
    Unexportable(#[from] Unexportable),
    /// With `ExistingFiles::Overwrite` the export would go ahead.
    #[error("{} exists already", printable(.0.display()))]
    Exists(PathBuf),
    #[error("{} is the original, which an export never overwrites; choose another folder", printable(.0.display()))]
    IsOriginal(PathBuf),
    #[error("{} cannot be written: {}", printable(.0.display()), printable(reason(.1)))]
    CannotWrite(PathBuf, io::Error),
}

/// The level comes from `Loader::for_drawing`, and may hold unsaved text. `source` names the copy.
pub fn export(
    level: &Level,
    source: &Source,
    folder: &Path,
    options: &ExportOptions,
) -> Result<ExportReport, ExportFailure> {
    let copy = export::plain_copy(level, &source.file_name().unwrap_or_default(), options.textures)?;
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
    Ok(ExportReport { map_path: folder.join(&copy.map.path), changes: copy.changes })
}

fn holds_already(path: &Path, bytes: &[u8]) -> bool {
    read_file(&absolute(path), bytes.len() as u64).is_ok_and(|content| content.as_deref() == Some(bytes))
}

fn is_original(path: &Path, level: &Level, source: &Source) -> bool {
    let Ok(real_path) = absolute(path).canonicalize() else { return false };
    let mut originals = level.textures.values().filter_map(Lookup::file).chain(source.path());
    originals.any(|original| absolute(original).canonicalize().is_ok_and(|other| other == real_path))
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
    for (path, draft) in drafts {
        let target = absolute(&path);
        let is_replaced = replaced_paths.contains(&path);
        let outcome = if is_replaced { draft.persist(&target) } else { draft.persist_noclobber(&target) };
        outcome.map_err(|failure| ExportFailure::CannotWrite(path, failure.error))?;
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
