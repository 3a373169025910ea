//! The folder that holds a map's project: the files in it, and the paths by which the map can name them.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::find::{Finder, SearchFolders, has_image_extension};
use super::project_files::{path_in_project, real_folder};
use super::save::numbered;
use super::starter::{can_hold, can_hold_and_hides_nothing, create_if_free};
use crate::check::Lookup;
use crate::cub;
use crate::level::Level;
use crate::project;

/// A project's top is at most this many folders above its map.
const MAX_FOLDERS_UP: usize = 3;
const SIGNS_OF_A_PROJECTS_TOP: [&str; 3] = [project::FILE_NAME, ".git", "Makefile"];
/// These keep a listing short even if the map lies in a home folder.
const MAX_FOLDERS_DOWN: usize = 6;
const MAX_ENTRIES: usize = 50_000;
const FOLDERS_OF_BUILDS: [&str; 2] = ["target", "node_modules"];

/// Every path here is absolute, with its links resolved.
pub struct ProjectFolder<'a> {
    map_path: &'a Path,
    level: &'a Level,
    map_folder: PathBuf,
    top: PathBuf,
}

pub struct FileList {
    /// The paths are sorted.
    pub paths: Vec<PathBuf>,
    pub is_cut_short: bool,
}

impl<'a> ProjectFolder<'a> {
    /// The top holds the map and its textures, and is the nearest folder that looks like a project's if there is one.
    pub fn of(map_path: &'a Path, level: &'a Level) -> Self {
        let map_folder = real_folder(map_path.parent().unwrap_or(map_path));
        let candidates: Vec<&Path> = map_folder.ancestors().take(MAX_FOLDERS_UP + 1).collect();
        let nearest_where = |holds: &dyn Fn(&Path) -> bool| {
            candidates.iter().position(|folder| folder.parent().is_some() && holds(folder)).unwrap_or(0)
        };
        let mut folders_up =
            nearest_where(&|folder| SIGNS_OF_A_PROJECTS_TOP.iter().any(|name| folder.join(name).exists()));
        for texture in files_of_textures(level) {
            folders_up = folders_up.max(nearest_where(&|folder| texture.starts_with(folder)));
        }
        Self { map_path, level, top: candidates[folders_up].into(), map_folder }
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    pub fn map_folder(&self) -> &Path {
        &self.map_folder
    }

    pub fn maps(&self) -> FileList {
        self.list(cub::has_map_extension)
    }

    pub fn pictures(&self) -> FileList {
        self.list(has_image_extension)
    }

    fn list(&self, is_wanted: impl Fn(&Path) -> bool) -> FileList {
        let walk = WalkDir::new(&self.top).max_depth(MAX_FOLDERS_DOWN).follow_links(true);
        let mut entries = walk.into_iter().filter_entry(is_worth_a_look).flatten();
        let files = entries.by_ref().take(MAX_ENTRIES).filter(|entry| entry.file_type().is_file());
        let mut paths: Vec<PathBuf> = files.map(DirEntry::into_path).filter(|path| is_wanted(path)).collect();
        paths.sort();
        FileList { paths, is_cut_short: entries.next().is_some() }
    }

    /// Writes a picture among the map's textures, unless it is there already. Nothing is overwritten.
    pub fn add_picture(&self, name: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
        let own_texture = files_of_textures(self.level).find(|file| file.starts_with(&self.top));
        let wanted = match own_texture {
            Some(texture) => texture.with_file_name(name),
            None => self.start_of_paths().join("textures").join(name),
        };
        let is_suitable = |path: &PathBuf| match path.strip_prefix(&self.map_folder) {
            Ok(from_the_map) => can_hold_and_hides_nothing(&self.map_folder, from_the_map, bytes),
            Err(_) => can_hold(path, bytes),
        };
        let path = numbered(&wanted).find(is_suitable).ok_or(ErrorKind::AlreadyExists)?;
        create_if_free(&path, bytes)?;
        Ok(path)
    }

    /// The path to write in the map for a file. It starts where the map's other paths do.
    pub fn path_in_the_map(&self, file: &Path) -> String {
        let path = with_a_leading_dot(path_in_project(&self.start_of_paths(), file));
        let search = SearchFolders::new(Some(self.map_path), &self.level.setup.options);
        let found = Finder::default().find(&path, &search, &mut Vec::new());
        if found.is_some_and(|found| real_file(&found.file) == real_file(file)) {
            return path;
        }
        // A file in a nearer folder has the same path, and would hide this one.
        with_a_leading_dot(path_in_project(&self.map_folder, file))
    }

    fn start_of_paths(&self) -> PathBuf {
        let options = &self.level.setup.options;
        if let Some(root) = &options.root {
            return root.clone();
        }
        if options.strict {
            return options.working_folder.clone().unwrap_or_else(super::working_folder);
        }
        let map = &self.level.map;
        for setting in &map.settings {
            let file = self.level.textures.get(&setting.key).and_then(Lookup::file);
            if let Some(path) = setting.path(&map.text)
                && let Some(folder) =
                    self.map_folder.ancestors().find(|folder| Some(&*folder.join(&path)) == file)
            {
                return folder.into();
            }
        }
        self.map_folder.clone()
    }
}

/// The file's own name is kept, even if it is a link.
pub fn real_file(file: &Path) -> PathBuf {
    real_folder(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default())
}

/// A built-in texture's path is not absolute.
fn files_of_textures(level: &Level) -> impl Iterator<Item = PathBuf> {
    level.textures.values().filter_map(Lookup::file).filter(|file| file.is_absolute()).map(real_file)
}

fn is_worth_a_look(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || FOLDERS_OF_BUILDS.contains(&&*name))
}

/// The subject writes its paths so.
fn with_a_leading_dot(path: String) -> String {
    if path.starts_with("../") { path } else { format!("./{path}") }
}
