//! The names that a text editor offers while a texture's path is being typed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{SearchFolders, has_image_extension};
use crate::check::Options;

/// Of a larger folder, only this many entries are looked at.
const MAX_ENTRIES: usize = 500;

/// The images and the folders that could follow `typed_folder` in a texture's path. A folder ends in `/`.
pub fn textures_in(typed_folder: &str, map_path: Option<&Path>, options: &Options) -> BTreeSet<String> {
    let search = SearchFolders::new(map_path, options);
    let folders = search.folders.iter().map(|base| base.join(typed_folder)).filter(|folder| folder.is_dir());
    let mut names = BTreeSet::new();
    for (index, folder) in folders.enumerate() {
        let is_nearest = index == 0;
        for path in entries(&folder) {
            let Some(name) = visible_name(&path) else {
                continue;
            };
            // Further up, only a folder with images is offered, or the list would hold every folder of the root.
            if path.is_dir() && (is_nearest || holds_an_image(&path)) {
                names.insert(format!("{name}/"));
            } else if has_image_extension(&path) {
                names.insert(name.into());
            }
        }
    }
    names
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.flatten().take(MAX_ENTRIES).map(|entry| entry.path()).collect()
}

fn visible_name(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?;
    if name.starts_with('.') { None } else { Some(name) }
}

fn holds_an_image(folder: &Path) -> bool {
    entries(folder).iter().any(|path| has_image_extension(path))
}
