//! Carries a level to another place, with all that it needs: pictures, kinds, keys and look.
//!
//! The copy draws the same pixels and has the same problems, and no other map changes. Nothing is overwritten.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::{Table, Value};

use super::campaign::edit_project_file;
use super::find::{Finder, SearchFolders};
use super::importer::{Importer, holds, picture_bytes, usual_paths};
use super::paths::{map_path, real_file};
use super::project_search::{ProjectSearch, would_be_new_in_home};
use super::save::{create, folder_of, free_name_for_version, is_free, link_target, numbered};
use super::{Loader, Source, absolute};
use crate::check::{Lookup, Options};
use crate::format::cub::{self, Edit, Map};
use crate::level::project::{
    self, CELLS, KEYS, ProjectFile, TEXTURE, USED_TEXTURE, kinds_in, relative_path, set_entry,
};
use crate::level::{Level, Texts};

const ROOT: &str = "root";

/// Writes a copy of the level, and returns its path and its texts.
///
/// If the copy needs a project file and would lie in the home folder, it gets a folder of its own there.
pub fn carry(level: &Level, from: &Source, to: &Path, loader: &Loader) -> io::Result<(PathBuf, Texts)> {
    let project_file = loader.project_for(&Source::File(to.into()), &mut Vec::new()).location.path;
    let needs_a_project_file = level.setup.options.strict || !level.setup.project.settings().is_empty();
    let is_beside_that_file = real_file(to).parent() == project_file.parent();
    if needs_a_project_file && is_beside_that_file && would_be_new_in_home(&project_file, &loader.options) {
        return carry_to_a_new_folder(level, from, to, loader);
    }
    if !is_free(&link_target(to)) {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists"));
    }
    let mut carrier = Carrier::new(level, from, to, loader)?;
    match carrier.write_all() {
        Ok(texts) => Ok((to.into(), texts)),
        Err(error) => {
            carrier.importer.roll_back();
            Err(error)
        }
    }
}

/// For `hall.cub`, makes the project `hall`, or else `hall-2`, and carries the level into it.
pub fn carry_to_a_new_folder(
    level: &Level,
    from: &Source,
    to: &Path,
    loader: &Loader,
) -> io::Result<(PathBuf, Texts)> {
    let with_an_extension = to.with_extension(cub::EXTENSION);
    let mut folders = numbered(&with_an_extension).map(|path| path.with_extension(""));
    let folder = folders.find(|folder| is_free(folder)).ok_or(ErrorKind::AlreadyExists)?;
    create(&folder.join(project::FILE_NAME), b"")?;
    let outcome = carry(level, from, &folder.join(to.file_name().unwrap_or_default()), loader);
    if outcome.is_err() {
        // No map was written, and `carry` has removed its pictures.
        _ = fs::remove_file(folder.join(project::FILE_NAME));
        _ = fs::remove_dir(folder.join("textures"));
        _ = fs::remove_dir(folder);
    }
    outcome
}

/// Carries the level to `NAME.copy.cub` in this folder.
pub fn carry_to_a_copy(
    level: &Level,
    from: &Source,
    folder: &Path,
    loader: &Loader,
) -> io::Result<(PathBuf, Texts)> {
    let name = PathBuf::from(from.file_name().unwrap_or_default());
    carry(level, from, &free_name_for_version(&name, "copy", folder)?, loader)
}

struct Carrier<'a> {
    level: &'a Level,
    to: &'a Path,
    loader: &'a Loader,
    top: PathBuf,
    is_within_one_project: bool,
    project: ProjectFile,
    /// The options that the copy's textures are looked for with.
    options: Options,
    importer: Importer,
}

impl<'a> Carrier<'a> {
    fn new(level: &'a Level, from: &Source, to: &'a Path, loader: &'a Loader) -> io::Result<Self> {
        let project = loader.project_for(&Source::File(to.into()), &mut Vec::new());
        fs::create_dir_all(folder_of(&absolute(to)))?;
        let top = ProjectSearch::for_map(to, &loader.options).top;
        let source_top = from.path().map(|path| ProjectSearch::for_map(path, &loader.options).top);
        let importer = Importer::new(&top, &project, source_top.as_deref());
        let is_within_one_project = source_top.as_ref() == Some(&top);

        // A root is about the place, not the level, so the copy takes the one that it finds there.
        let mut options = level.setup.options.clone();
        if !is_within_one_project && !project.is_turned_off() {
            let root = project.declarations().root;
            let needs_a_root = root.is_some() || options.strict;
            let root_inside = root.filter(|root| root.is_dir() && importer.is_inside(&root.join("x")));
            options.root = root_inside.or(needs_a_root.then(|| top.clone()));
        }
        Ok(Self { level, to, loader, top, is_within_one_project, project, options, importer })
    }

    /// The map comes last, so that it is never on disk without what it needs.
    fn write_all(&mut self) -> io::Result<Texts> {
        let text = self.map_with_its_pictures()?;
        let settings = self.settings_with_their_pictures()?;
        let map = Arc::new(self.level.map.with_text(text));
        let project = self.declare(&settings, &map)?;
        create(&link_target(self.to), map.text.as_bytes())?;
        Ok(Texts { project: self.declare(&settings, &map).unwrap_or(project), map })
    }

    /// Makes the project file on disk give the copy these settings.
    fn declare(&self, settings: &Table, map: &Map) -> io::Result<ProjectFile> {
        edit_project_file(&Source::File(self.to.into()), self.loader, |on_disk| {
            on_disk.with_new_section(&with_harmless_extras(settings, on_disk, map))
        })
    }

    /// Copies the pictures that the map's settings name. Returns the map's text, with the paths that lead to them.
    fn map_with_its_pictures(&mut self) -> io::Result<String> {
        let Level { map, textures, .. } = self.level;
        let mut pictures = Vec::new();
        let mut edits = Vec::new();
        for setting in &map.settings {
            let spans = setting.path_spans(&map.text).into_iter().filter(|span| !span.is_empty());
            let lookups = textures.frames_of(setting.key);
            for ((span, path), lookup) in spans.zip(setting.paths(&map.text)).zip(lookups) {
                match lookup {
                    Lookup::Found { file, respelled, .. } => {
                        pictures
                            .push((span, Picture { path, file, respelled, is_a_frame: lookups.len() > 1 }));
                    }
                    Lookup::Missing { .. } => {
                        let new_path = self.still_missing(&path, Path::new(""));
                        edits.extend((new_path != path).then(|| Edit::new(span, new_path)));
                    }
                }
            }
        }
        for (span, picture) in pictures {
            let path = self.path_for(&picture)?;
            self.importer.reserve(Path::new(&path));
            if path != picture.path {
                edits.push(Edit::new(span, path));
            }
        }
        // A path keeps the separator that the map writes it with.
        for edit in edits.iter_mut().filter(|edit| map.text[edit.span.clone()].contains('\\')) {
            edit.text = edit.text.replace('/', "\\");
        }
        edits.sort_by_key(|edit| edit.span.start);
        Ok(cub::apply(&map.text, &edits))
    }

    /// The path for a picture that is missing. It gets a number if it would lead to some other picture here.
    fn still_missing(&mut self, path: &str, folder: &Path) -> String {
        let search = SearchFolders::new(Some(self.to), &self.options);
        let finds = |path: &PathBuf| {
            Finder::default().find(&folder.join(path).to_string_lossy(), &search, &mut Vec::new()).is_some()
        };
        if !finds(&path.into()) {
            self.importer.reserve(Path::new(path));
            return path.into();
        }
        let new_path = numbered(Path::new(path)).find(|path| !finds(path)).unwrap_or_default();
        self.importer.reserve(&new_path);
        new_path.to_string_lossy().replace('\\', "/")
    }

    /// The path by which the copy finds the picture. It is the old one wherever that can be made to work.
    fn path_for(&mut self, picture: &Picture) -> io::Result<String> {
        // A picture that cannot be read is an error in both places.
        let Ok(bytes) = picture_bytes(picture.file) else { return Ok(picture.path.clone()) };
        // The copy must find it from any working directory, unless `strict` looks nowhere else.
        let mut options = self.options.clone();
        if !options.strict {
            options.working_folder = Some(self.top.clone());
        }
        let search = SearchFolders::new(Some(self.to), &options);
        let leads_to_it = |path: &str| {
            Finder::default().find(path, &search, &mut Vec::new()).is_some_and(|found| {
                (self.is_within_one_project || self.importer.is_inside(&found.file))
                    && holds(&found.file, &bytes)
            })
        };
        if leads_to_it(&picture.path) {
            return Ok(picture.path.clone());
        }
        let nearest_folder = &search.folders()[0];
        let start = if search.folders().contains(&self.top) { &self.top } else { nearest_folder };
        if self.is_within_one_project {
            // The frames of an animation are separated by these characters.
            let can_be_written = |path: &String| !picture.is_a_frame || !path.contains([' ', '\t', ',', ';']);
            let paths = [start, nearest_folder]
                .map(|folder| map_path(&relative_path(folder, &real_file(picture.file))));
            if let Some(path) = paths.into_iter().find(|path| can_be_written(path) && leads_to_it(path)) {
                return Ok(path);
            }
        }

        // Each candidate is a path as the map would write it, and as the disk would spell it.
        let spelled = PathBuf::from(picture.respelled.as_ref().unwrap_or(&picture.path));
        let old_paths = numbered(Path::new(&picture.path)).zip(numbered(&spelled)).take(100);
        let new_paths = usual_paths(picture.file).map(|path| (Path::new(".").join(&path), path));
        for (written, spelled) in old_paths.filter(|(path, _)| path.is_relative()).chain(new_paths) {
            let folder = if spelled.starts_with("..") { nearest_folder } else { start };
            let target = folder.join(&spelled);
            // A path in the wrong letter case is tried last of all.
            let nearer_folders =
                search.folders().iter().take_while(|&other| other != folder || written != spelled);
            let is_hidden =
                nearer_folders.map(|other| other.join(&written)).any(|it| it != target && it.exists());
            if !is_hidden && self.importer.can_hold(&target, &bytes) {
                self.importer.write(&target, &bytes)?;
                return Ok(written.to_string_lossy().replace('\\', "/"));
            }
        }
        Err(io::Error::other(format!("there is no place for {} inside the project", picture.path)))
    }

    /// Copies the pictures of the kinds. Returns the level's settings, as the copy's project file must write them.
    fn settings_with_their_pictures(&mut self) -> io::Result<Table> {
        let source = &self.level.setup.project;
        let mut settings = source.settings();
        let is_in_one_file = source.location.path == self.project.location.path;
        if self.project.is_turned_off() {
            return Ok(settings);
        }
        let root = self.options.root.as_ref();
        let own_root = self
            .project
            .settings()
            .remove(ROOT)
            .filter(|_| self.project.declarations().root.as_ref() == root);
        match own_root.or(root.map(|root| self.project.path_to(root).into())) {
            Some(root) => settings.insert(ROOT.into(), root),
            None => settings.remove(ROOT),
        };
        if is_in_one_file {
            return Ok(settings);
        }
        let folder = self.project.location.folder().to_owned();
        for (symbol, kind) in kinds_in(&mut settings) {
            let textures = &self.level.textures;
            for (name, lookup) in
                [(TEXTURE, textures.of_kind(symbol)), (USED_TEXTURE, textures.used_of_kind(symbol))]
            {
                let Some(Value::String(path)) = kind.get_mut(name) else { continue };
                *path = match lookup.and_then(Lookup::file) {
                    Some(file) if picture_bytes(file).is_ok() => {
                        self.project.path_to(&self.importer.import(file, None)?)
                    }
                    _ => self.still_missing(&path.replace('\\', "/"), &folder),
                };
            }
        }
        Ok(settings)
    }
}

/// A picture that a setting of the map names.
struct Picture<'a> {
    path: String,
    file: &'a PathBuf,
    respelled: &'a Option<String>,
    is_a_frame: bool,
}

/// Adds the kinds and keys that the project would give the copy besides, if they change nothing about it.
fn with_harmless_extras(settings: &Table, project: &ProjectFile, map: &Map) -> Table {
    let mut with_extras = settings.clone();
    for (group, entries) in
        project.settings().into_iter().filter(|(group, _)| [CELLS, KEYS].contains(&group.as_str()))
    {
        let Value::Table(entries) = entries else { continue };
        for (name, value) in entries {
            if settings.get(&group).is_none_or(|own| own.get(&name).is_none()) {
                set_entry(&mut with_extras, &group, &name, value);
            }
        }
    }
    if with_extras == *settings {
        return with_extras;
    }
    let Ok(project) = project.with_new_section(&with_extras) else { return settings.clone() };
    let there = map.in_dialect(&project.declarations().dialect());
    let rows = map.text[map.rows_span()].to_lowercase();
    let mut new_kinds = there.grid.legend().kinds().iter().filter(|kind| kind.is_declared);
    // One kind of lamp is enough to change how a whole level is lit.
    let changes_the_level = new_kinds.any(|kind| {
        let is_extra = settings.get(CELLS).is_none_or(|own| own.get(kind.symbol.to_string()).is_none());
        is_extra && (kind.light.is_some() || rows.contains(&kind.symbol.to_lowercase().to_string()))
    });
    let is_read_alike = there.lines().eq(map.lines());
    if changes_the_level || !is_read_alike { settings.clone() } else { with_extras }
}
