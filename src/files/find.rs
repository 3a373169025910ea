//! Where a texture's path leads.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::check::Hint;

/// The map's folder, each folder above it, then the working directory. Only the last under `--strict`.
pub(super) fn search_folders(map: Option<&Path>, strict: bool) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = Vec::new();
    if let Some(map) = map.filter(|_| !strict).and_then(|map| std::path::absolute(map).ok()) {
        // Resolved, so that the folder above `a/..` is not `a`.
        let own = map.parent().map(|folder| folder.canonicalize().unwrap_or_else(|_| folder.into()));
        folders.extend(own.iter().flat_map(|folder| folder.ancestors()).map(PathBuf::from));
    }
    folders.extend(std::env::current_dir().ok().filter(|working| !folders.contains(working)));
    folders
}

/// The file, and the path as the disk spells it if only another letter case is found.
/// Adds to `tried` each place where a change would change the answer.
pub(super) fn find(
    path: &str,
    folders: &[PathBuf],
    strict: bool,
    tried: &mut Vec<PathBuf>,
) -> Option<(PathBuf, Option<String>)> {
    let exact = folders.iter().map(|folder| (folder.join(path), None));
    let other_case = folders.iter().filter(|_| !strict).filter_map(|folder| {
        let real = respell(folder, path, same_but_for_case)?;
        Some((folder.join(&real), Some(real)))
    });
    exact
        .chain(other_case)
        .inspect(|(file, _)| tried.push(file.components().collect()))
        .find(|(file, _)| file.is_file())
}

/// `elsewhere` is where the search would have gone without `--strict`.
pub(super) fn hint(path: &str, folders: &[PathBuf], elsewhere: &[PathBuf]) -> Option<Hint> {
    let has_file = |path: &str| folders.iter().any(|folder| folder.join(path).is_file());
    if folders.iter().any(|folder| folder.join(path).exists()) {
        return Some(Hint::NotAFile);
    }
    if let Some(folder) = elsewhere.iter().find(|folder| folder.join(path).is_file()) {
        return Some(Hint::FoundFrom(folder.clone()));
    }
    let mut breaks = path.match_indices([' ', '\t', ';', ',']).take(8).map(|(at, _)| path.split_at(at));
    if let Some((_, after)) = breaks.find(|(before, _)| has_file(before)) {
        return Some(Hint::TextAfter(after.trim().into()));
    }
    // The path as it is, then without its first parts, as when a map has moved.
    let tails = std::iter::once(path).chain(path.match_indices('/').take(8).map(|(at, _)| &path[at + 1..]));
    let near = |tail| folders.iter().filter_map(move |folder| respell(folder, tail, slips));
    tails.filter(|tail| !tail.is_empty()).flat_map(near).find(|near| has_file(near)).map(Hint::Near)
}

fn is_image(path: &Path) -> bool {
    const EXTENSIONS: [&str; 7] = ["xpm", "xpm42", "png", "bmp", "jpg", "jpeg", "gif"];
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn same_but_for_case(wanted: &str, name: &str) -> Option<usize> {
    (wanted.to_lowercase() == name.to_lowercase()).then_some(0)
}

/// How many slips of the finger lie between two names, if few. Another image's extension is one.
fn slips(wanted: &str, name: &str) -> Option<usize> {
    let (wanted, name) = (wanted.to_lowercase(), name.to_lowercase());
    let stem = |name| Path::new(name).file_stem();
    let allowed = (stem(&wanted).map_or(0, |stem| stem.len()) / 3).min(3);
    let slips = strsim::osa_distance(&wanted, &name);
    if slips <= allowed {
        Some(slips)
    } else {
        (stem(&wanted) == stem(&name) && is_image(name.as_ref())).then_some(1)
    }
}

/// Follows the path from the folder, and where a name is not there takes the one at the least distance.
fn respell(folder: &Path, path: &str, distance: fn(&str, &str) -> Option<usize>) -> Option<String> {
    const MAX_PATH: usize = 4096;
    if path.len() > MAX_PATH {
        return None;
    }
    let (mut here, mut spelled) = (folder.to_path_buf(), PathBuf::new());
    for part in Path::new(path).components() {
        let name = match part {
            Component::Normal(wanted) if !here.join(wanted).exists() => {
                let names =
                    fs::read_dir(&here).ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
                names.filter_map(|name| Some((distance(wanted.to_str()?, &name)?, name))).min()?.1.into()
            }
            other => other.as_os_str().to_owned(),
        };
        here.push(&name);
        spelled.push(name);
    }
    Some(spelled.to_str()?.replace('\\', "/"))
}

/// The images and the folders (with a `/`) that could follow `folder` in a texture's path, sorted.
pub fn textures_in(folder: &str, map: Option<&Path>, strict: bool) -> BTreeSet<String> {
    const MAX_ENTRIES: usize = 500;
    let entries = |folder: &Path| {
        fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES).map(|entry| entry.path())
    };
    let mut names = BTreeSet::new();
    let folders = search_folders(map, strict)
        .into_iter()
        .map(|base| base.join(folder))
        .filter(|folder| folder.is_dir());
    for (distance, folder) in folders.enumerate() {
        for path in entries(&folder) {
            let Some(name) =
                path.file_name().and_then(|name| name.to_str()).filter(|name| !name.starts_with('.'))
            else {
                continue;
            };
            // Further up, only folders that hold images, or the list would run to the root's.
            if path.is_dir() && (distance == 0 || entries(&path).any(|inner| is_image(&inner))) {
                names.insert(format!("{name}/"));
            } else if is_image(&path) {
                names.insert(name.into());
            }
        }
    }
    names
}
