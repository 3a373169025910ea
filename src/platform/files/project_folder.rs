//! The folder that holds a map's project: the files in it, and the paths by which the map can name them.

use std::path::{Path, PathBuf};

use super::find::{Finder, SearchFolders, has_image_extension};
use super::importer::{holds, picture_bytes};
use super::paths::{map_path, path_in_project, real_file, real_folder};
use super::project_search::{MAX_FOLDERS_UP, ProjectSearch, is_the_home_folder, looks_like_a_top};
use super::walk::{FileList, list_files};
use crate::check::Lookup;
use crate::format::cub;
use crate::level::Level;
use crate::level::project::relative_path;

/// Every path here is absolute, with its links resolved.
pub struct ProjectFolder<'a> {
    map_path: &'a Path,
    level: &'a Level,
    map_folder: PathBuf,
    top: PathBuf,
    /// The folder of the project file. Without one, the same as `top`.
    top_for_writing: PathBuf,
}

impl<'a> ProjectFolder<'a> {
    /// The top is that of the project or, if the map's textures lie a little further up, the folder that has both.
    pub fn of(map_path: &'a Path, level: &'a Level) -> Self {
        let map_folder = real_folder(map_path.parent().unwrap_or(map_path));
        let options = &level.setup.options;
        let search = ProjectSearch::for_map(map_path, options);
        let mut top = search.top.as_path();
        let folders_above =
            map_folder.ancestors().take(MAX_FOLDERS_UP + 1).filter(|it| search.top.starts_with(it));
        for folder in folders_above.take_while(|it| it.parent().is_some() && !is_the_home_folder(it, options))
        {
            if files_of_textures(level).any(|file| file.starts_with(folder) && !file.starts_with(top)) {
                top = folder;
            }
            if looks_like_a_top(folder) {
                break;
            }
        }
        let top_for_writing = if search.has_file { &search.top } else { top }.into();
        Self { map_path, level, top: top.into(), top_for_writing, map_folder }
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    pub fn top_for_writing(&self) -> &Path {
        &self.top_for_writing
    }

    pub fn map_folder(&self) -> &Path {
        &self.map_folder
    }

    pub fn maps(&self) -> FileList {
        list_files(&self.top, cub::has_map_extension)
    }

    pub fn pictures(&self) -> FileList {
        list_files(&self.top, has_image_extension)
    }

    /// Finds a file with the same name and bytes, in a folder that the level's pictures come from.
    pub fn existing_copy_of(&self, picture: &Path) -> Option<PathBuf> {
        let (name, bytes) = (picture.file_name()?, picture_bytes(picture).ok()?);
        let mut candidates = files_of_textures(self.level).map(|texture| texture.with_file_name(name));
        candidates.find(|file| file.starts_with(&self.top) && holds(file, &bytes))
    }

    /// The folder that the map's own textures are in, or should be.
    pub fn folder_for_pictures(&self) -> PathBuf {
        let own_texture = files_of_textures(self.level).find(|file| file.starts_with(&self.top_for_writing));
        match own_texture.as_deref().and_then(Path::parent) {
            Some(folder) => folder.into(),
            None => real_folder(&self.start_of_paths()).join("textures"),
        }
    }

    /// The path to write in the map for a file. It starts where the map's other paths do.
    pub fn path_in_the_map(&self, file: &Path) -> String {
        // A built-in level has no folder. It names its own pictures as they are, and others by their whole path.
        if self.level.setup.project.is_built_in() {
            return map_path(&relative_path(Path::new(""), file).replace("maps/../", ""));
        }
        let path = map_path(&path_in_project(&self.start_of_paths(), file));
        let search = SearchFolders::new(Some(self.map_path), &self.level.setup.options);
        let found = Finder::default().find(&path, &search, &mut Vec::new());
        if found.is_some_and(|found| real_file(&found.file) == real_file(file)) {
            return path;
        }
        // A file in a nearer folder has the same path, and would hide this one.
        map_path(&path_in_project(&self.map_folder, file))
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

/// A built-in texture's path is not absolute.
fn files_of_textures(level: &Level) -> impl Iterator<Item = PathBuf> {
    level.textures.values().filter_map(Lookup::file).filter(|file| file.is_absolute()).map(real_file)
}
