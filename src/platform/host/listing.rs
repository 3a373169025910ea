//! Lists the maps and the pictures of a project, for the pickers.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use crate::app::{FileChoice, FileKind, ListedFile, Listing, ProjectMap, Target};
use crate::format::cub::printable;
use crate::level::project::ProjectFile;
use crate::level::{Level, library};
use crate::platform::files::{self, Loader, ProjectFolder, Source, campaign, walk};

/// Larger pictures are not compared, so that a folder of photographs is listed at once.
const MAX_COMPARED_BYTES: u64 = 256 << 10;
const MAX_COMPARED_FILES: usize = 2000;

pub(super) fn list(kind: FileKind, map_path: &Path, level: &Level) -> Listing {
    let folder = ProjectFolder::of(map_path, level);
    let on_disk = if kind == FileKind::Map { folder.maps() } else { folder.pictures() };
    let uses = uses_of_pictures(level);
    let listed = |file: FileChoice| {
        let label = match &file {
            FileChoice::OnDisk(path) => path.strip_prefix(folder.top()).unwrap_or(path).display().to_string(),
            FileChoice::BuiltIn(name) => format!("built-in/{}", name.trim_start_matches("textures/")),
        };
        let used_for = uses.iter().filter(|(used, _)| *used == file).map(|&(_, target)| target).collect();
        ListedFile { file, label: printable(label), used_for, group: None }
    };
    let mut files = Vec::from_iter(on_disk.paths.into_iter().map(FileChoice::OnDisk).map(listed));
    if kind == FileKind::Map {
        files.extend(files::built_in_maps().map(FileChoice::BuiltIn).map(listed));
    } else {
        let mut listed_stems = drop_copies(&mut files);
        for entry in library::entries()
            .iter()
            .filter(|entry| entry.used_picture.is_none())
            .rev()
            .chain(library::entries())
        {
            for path in entry
                .picture
                .iter()
                .chain(&entry.used_picture)
                .filter(|path| listed_stems.insert(stem_of(path)))
            {
                files.push(ListedFile { group: Some(&entry.group), ..listed(FileChoice::BuiltIn(path)) });
            }
        }
        files.sort_by_cached_key(|listed| {
            (matches!(listed.file, FileChoice::BuiltIn(_)), listed.label.clone())
        });
    }
    Listing { kind, files, is_cut_short: on_disk.is_cut_short, map_folder: folder.map_folder().into() }
}

fn stem_of(path: &str) -> &OsStr {
    Path::new(path).file_stem().unwrap_or_default()
}

/// Removes identical files, except those in use or else the first. Returns the stems of any built-in pictures found.
fn drop_copies(files: &mut Vec<ListedFile>) -> HashSet<&'static OsStr> {
    let (mut hashes, mut built_in_stems) = (HashSet::new(), HashSet::new());
    files.sort_by_key(|listed| listed.used_for.is_empty());
    files.retain_mut(|listed| {
        let FileChoice::OnDisk(path) = &listed.file else { return true };
        let is_small = path.metadata().is_ok_and(|metadata| metadata.len() <= MAX_COMPARED_BYTES);
        let Some(bytes) =
            (is_small && hashes.len() < MAX_COMPARED_FILES).then(|| fs::read(path).ok()).flatten()
        else {
            return true;
        };
        if let Some(original) = files::built_in_picture_with(&bytes) {
            built_in_stems.insert(stem_of(original));
            listed.group = files::library_entry_for(original).map(|entry| entry.group.as_str());
        }
        hashes.insert(xxh3_128(&bytes)) || !listed.used_for.is_empty()
    });
    built_in_stems
}

fn uses_of_pictures(level: &Level) -> Vec<(FileChoice, Target)> {
    let textures = &level.textures;
    let mut lookups: Vec<_> = textures.iter().map(|(key, lookup)| (lookup, Target::Setting(*key))).collect();
    for kind in level.map.grid.legend().kinds() {
        lookups.extend(textures.of_kind(kind.symbol).map(|lookup| (lookup, Target::Kind(kind.symbol))));
    }
    let choice_of = |file: &Path| {
        let built_in = files::built_in_pictures().find(|path| file.is_relative() && file.ends_with(path));
        built_in.map_or_else(|| FileChoice::OnDisk(files::real_file(file)), FileChoice::BuiltIn)
    };
    lookups.into_iter().filter_map(|(lookup, target)| Some((choice_of(lookup.file()?), target))).collect()
}

/// Lists the project's maps. The default levels are the open map, and the maps in its folder that have no errors.
pub(super) fn project_maps(
    map_path: &Path,
    level: &Level,
    project: &ProjectFile,
    loader: &Loader,
) -> Vec<ProjectMap> {
    if project.is_built_in() {
        let listed = |name: &'static str| ProjectMap {
            name: name.into(),
            file: FileChoice::BuiltIn(name),
            is_played_by_default: true,
        };
        return files::built_in_maps().map(listed).collect();
    }
    let folder = ProjectFolder::of(map_path, level);
    let mut paths = folder.maps().paths;
    walk::remove_links_to_other_maps(&mut paths);
    campaign::keep_levels(&mut paths);
    let loader = Loader::for_checking(loader.options.clone()).for_one_pass();
    let has_no_list = project.level_names().is_empty();
    let describe = |path: PathBuf| {
        let source = Source::File(path.clone());
        let its_project = loader.project_for(&source, &mut Vec::new());
        let name = its_project.map_path.filter(|_| its_project.location.path == project.location.path)?;
        let has_no_errors =
            || source.read().is_ok_and(|map| !loader.level(&source, Arc::new(map)).report.is_broken());
        let is_played_by_default = project.map_path.as_ref() == Some(&name)
            || (has_no_list && path.starts_with(folder.map_folder()) && has_no_errors());
        Some(ProjectMap { name, file: FileChoice::OnDisk(path), is_played_by_default })
    };
    paths.into_par_iter().filter_map(describe).collect()
}
