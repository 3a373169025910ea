//! Finds the file that a texture's path names or, failing that, the reason why there is none.

mod completion;
mod disk;
mod listing;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use completion::textures_in;

use super::paths::{logical_folder, real_folder};
use crate::check::{Hint, Options};
use disk::{Disk, RealDisk};
use listing::Listing;

/// No system opens a longer path, so no other spelling of one is looked for.
const MAX_PATH_BYTES: usize = 4096;
/// A hint tries to cut a path at no more than this many places.
const MAX_CUTS: usize = 8;

/// The folders from which the relative paths of one map are tried, in order.
pub(super) struct SearchFolders<'a> {
    map_path: Option<&'a Path>,
    working_folder: PathBuf,
    folders: Vec<PathBuf>,
    is_strict: bool,
}

impl<'a> SearchFolders<'a> {
    pub fn new(map_path: Option<&'a Path>, options: &Options) -> Self {
        let working_folder = options.working_folder.clone().unwrap_or_else(super::working_folder);
        let mut folders = Vec::from_iter(options.root.clone());
        if !options.strict {
            folders.extend(lenient_folders(map_path, &working_folder));
        } else if folders.is_empty() {
            // `--strict` tries only the folder that a student's engine is run from, as that engine does.
            folders.push(working_folder.clone());
        }
        Self { map_path, working_folder, folders, is_strict: options.strict }
    }

    /// There is always at least one.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }
}

/// The map's folder, each folder above it, and then the working directory.
fn lenient_folders(map_path: Option<&Path>, working_folder: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut later_folders = vec![working_folder.to_path_buf()];
    if let Some(map_folder) = map_path.and_then(Path::parent) {
        folders.extend(real_folder(map_folder).ancestors().map(PathBuf::from));
        // A folder that is reached through a link also has the folders above that link.
        later_folders.extend(logical_folder(map_folder).ancestors().map(PathBuf::from));
    }
    for folder in later_folders {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

#[derive(Debug, PartialEq)]
pub(super) struct FoundFile {
    pub file: PathBuf,
    /// The path in the letter case that the disk has, if the map has another.
    pub respelled: Option<String>,
}

/// Lists each folder at most once, so that a folder of many maps costs no more than its size.
///
/// It never learns that a folder has changed, so it must not outlive one pass over some maps.
pub(super) struct Finder {
    disk: Box<dyn Disk>,
    /// One thread lists a folder while the others that want it wait.
    listings: Mutex<HashMap<PathBuf, Arc<OnceLock<Arc<Listing>>>>>,
}

impl Default for Finder {
    fn default() -> Self {
        Self::on(RealDisk)
    }
}

impl Finder {
    fn on(disk: impl Disk + 'static) -> Self {
        Self { disk: Box::new(disk), listings: Mutex::default() }
    }

    /// Adds to `tried` each path where a change would change the answer.
    pub fn find(&self, path: &str, search: &SearchFolders, tried: &mut Vec<PathBuf>) -> Option<FoundFile> {
        for folder in &search.folders {
            let file = folder.join(path);
            tried.push(file.components().collect());
            if self.disk.is_file(&file) {
                return Some(FoundFile { file, respelled: self.other_case_on_disk(folder, path) });
            }
        }
        if search.is_strict {
            return None;
        }
        for folder in &search.folders {
            let Some(respelled) = self.respell(folder, path, Listing::same_but_for_case) else {
                continue;
            };
            let file = folder.join(&respelled);
            tried.push(file.components().collect());
            if self.disk.is_file(&file) {
                return Some(FoundFile { file, respelled: Some(respelled) });
            }
        }
        None
    }

    /// The likely reason why `find` found nothing.
    pub fn hint(&self, path: &str, search: &SearchFolders) -> Option<Hint> {
        if search.folders.iter().any(|folder| self.disk.exists(&folder.join(path))) {
            return Some(Hint::NotAFile);
        }
        if search.is_strict {
            for folder in lenient_folders(search.map_path, &search.working_folder) {
                if self.disk.is_file(&folder.join(path)) {
                    return Some(Hint::FoundFrom(folder));
                }
            }
        }
        for (offset, _) in path.match_indices([' ', '\t', ';', ',']).take(MAX_CUTS) {
            let (before, after) = path.split_at(offset);
            if self.is_file_in_any(&search.folders, before) {
                return Some(Hint::TextAfter(after.trim().into()));
            }
        }
        self.similar_path(path, &search.folders).map(Hint::Near)
    }

    /// Tries the whole path, and then the path without its first folders, which helps when a map has moved.
    fn similar_path(&self, path: &str, folders: &[PathBuf]) -> Option<String> {
        let mut tails = vec![path];
        for (slash, _) in path.match_indices('/').take(MAX_CUTS) {
            tails.push(&path[slash + 1..]);
        }
        tails.retain(|tail| !tail.is_empty());
        for tail in tails {
            for folder in folders {
                if let Some(similar) = self.respell(folder, tail, Listing::most_similar)
                    && self.is_file_in_any(folders, &similar)
                {
                    return Some(similar);
                }
            }
        }
        None
    }

    fn is_file_in_any(&self, folders: &[PathBuf], path: &str) -> bool {
        folders.iter().any(|folder| self.disk.is_file(&folder.join(path)))
    }

    /// Follows the path from the folder. Where a name is not there, `choose` picks another from the listing.
    fn respell(
        &self,
        folder: &Path,
        path: &str,
        choose: for<'a> fn(&'a Listing, &str) -> Option<&'a str>,
    ) -> Option<String> {
        respell_each_name(folder, path, |parent, name| {
            if self.disk.exists(&parent.join(name)) {
                return Some(name.into());
            }
            choose(&self.listing(parent), name).map(String::from)
        })
    }

    /// A disk that ignores letter case opens a path however it is written, so only its listings tell the truth.
    fn other_case_on_disk(&self, folder: &Path, path: &str) -> Option<String> {
        let mut differs = false;
        let respelled = respell_each_name(folder, path, |parent, name| {
            let real_name = self.name_on_disk(parent, name);
            differs |= real_name != name;
            Some(real_name)
        });
        if differs { respelled } else { None }
    }

    /// How the disk spells a name that it is known to open.
    fn name_on_disk(&self, folder: &Path, name: &str) -> String {
        let upper_case = name.to_ascii_uppercase();
        let other_case = if upper_case == name { name.to_ascii_lowercase() } else { upper_case };
        // One look tells that a folder heeds case, and that spares listing it.
        if !self.disk.exists(&folder.join(other_case)) {
            return name.into();
        }
        let listing = self.listing(folder);
        if listing.contains(name) {
            return name.into();
        }
        listing.same_but_for_case(name).unwrap_or(name).into()
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = listings.entry(folder.into()).or_default().clone();
        drop(listings);
        slot.get_or_init(|| Arc::new(Listing::new(self.disk.names_in(folder)))).clone()
    }
}

/// The path with each name replaced by what `respell_name` makes of it, given the folder that the name is in.
fn respell_each_name(
    folder: &Path,
    path: &str,
    mut respell_name: impl FnMut(&Path, &str) -> Option<String>,
) -> Option<String> {
    if path.len() > MAX_PATH_BYTES {
        return None;
    }
    let mut parent = folder.to_path_buf();
    let mut respelled = PathBuf::new();
    for component in Path::new(path).components() {
        let name = match component {
            Component::Normal(name) => respell_name(&parent, name.to_str()?)?.into(),
            _ => component.as_os_str().to_owned(),
        };
        parent.push(&name);
        respelled.push(name);
    }
    Some(respelled.to_str()?.replace('\\', "/"))
}

pub(super) fn has_image_extension(path: &Path) -> bool {
    const EXTENSIONS: [&str; 9] = ["xpm", "xpm42", "png", "bmp", "jpg", "jpeg", "gif", "tga", "webp"];
    let Some(extension) = path.extension() else {
        return false;
    };
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
