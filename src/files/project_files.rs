//! Finds and reads the project file of a map.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::read::{read_file, reason};
use super::{Source, absolute, built_in, working_folder};
use crate::check::{Options, ProjectFileChoice};
use crate::project::{self, BrokenFile, Declarations, FileLocation, Project};

/// What a project file says about one map.
#[derive(Default)]
pub(super) struct ProjectForMap {
    /// If the file is broken, these are from its last good version.
    pub declarations: Declarations,
    pub broken_file: Option<Arc<BrokenFile>>,
    /// This has the sections for other maps too.
    pub whole_file: Option<Arc<Project>>,
}

struct ReadFile {
    /// The folder from which the file's paths and patterns start.
    folder: PathBuf,
    project: Arc<Project>,
    broken_file: Option<Arc<BrokenFile>>,
}

/// What holds for all the maps of one folder.
struct FolderSearch {
    real_folder: PathBuf,
    file: Option<Arc<ReadFile>>,
    /// A file that appears, changes or goes at any of these paths changes the answer.
    tried_paths: Vec<PathBuf>,
}

/// Looks in each folder at most once. It never learns of a change, so it must not outlive one pass over some maps.
#[derive(Default)]
pub(super) struct ProjectFinder {
    /// The key is a map's folder, as it was given.
    searches: HashMap<PathBuf, Arc<FolderSearch>>,
    files: HashMap<PathBuf, Option<Arc<ReadFile>>>,
}

/// The last version of each project file that had no mistake, by the file's path.
#[derive(Default)]
pub(super) struct LastGoodProjects(Mutex<HashMap<PathBuf, Arc<Project>>>);

impl ProjectFinder {
    /// Adds to `tried` each path where a change would change the answer.
    pub fn project_for(
        &mut self,
        source: &Source,
        options: &Options,
        last_good: &LastGoodProjects,
        tried: &mut Vec<PathBuf>,
    ) -> ProjectForMap {
        if let Source::BuiltIn(name) = source {
            return ProjectForMap {
                declarations: built_in::project().declarations_for(Some(name)),
                ..ProjectForMap::default()
            };
        }
        if options.project_file == ProjectFileChoice::None {
            return ProjectForMap::default();
        }
        let folder = match source.path() {
            Some(path) => path.parent().unwrap_or(path).to_path_buf(),
            None => options.working_folder.clone().unwrap_or_default(),
        };
        let search = match self.searches.get(&folder) {
            Some(search) => search.clone(),
            None => {
                let search = Arc::new(self.search_from(&folder, &options.project_file, last_good));
                self.searches.insert(folder, search.clone());
                search
            }
        };
        tried.extend_from_slice(&search.tried_paths);
        let Some(file) = &search.file else { return ProjectForMap::default() };
        let map_path =
            source.file_name().map(|name| relative_path(&file.folder, &search.real_folder.join(name)));
        ProjectForMap {
            declarations: file.project.declarations_for(map_path.as_deref()),
            broken_file: file.broken_file.clone(),
            whole_file: Some(file.project.clone()),
        }
    }

    fn search_from(
        &mut self,
        folder: &Path,
        choice: &ProjectFileChoice,
        last_good: &LastGoodProjects,
    ) -> FolderSearch {
        let mut search =
            FolderSearch { real_folder: real_folder(folder), file: None, tried_paths: Vec::new() };
        if let ProjectFileChoice::Named(path) = choice {
            let path = absolute(path);
            let read = || Some(Arc::new(read_project_file(&path, last_good)));
            search.file = self.files.entry(path.clone()).or_insert_with(read).clone();
            search.tried_paths.push(path);
            return search;
        }
        for ancestor in search.real_folder.ancestors() {
            let path = ancestor.join(project::FILE_NAME);
            search.file =
                self.files.entry(path.clone()).or_insert_with(|| read_if_there(&path, last_good)).clone();
            search.tried_paths.push(path);
            if search.file.is_some() {
                break;
            }
        }
        search
    }
}

/// A link to nowhere counts as a file, so that it is reported and not passed over in silence.
fn read_if_there(path: &Path, last_good: &LastGoodProjects) -> Option<Arc<ReadFile>> {
    path.symlink_metadata().ok()?;
    Some(Arc::new(read_project_file(path, last_good)))
}

fn read_project_file(path: &Path, last_good: &LastGoodProjects) -> ReadFile {
    let folder = real_folder(path.parent().unwrap_or(path));
    let label = path.strip_prefix(working_folder()).unwrap_or(path).display().to_string();
    let location = FileLocation { path: folder.join(path.file_name().unwrap_or_default()), label };
    let outcome = match read_file(path, project::MAX_FILE_BYTES) {
        Ok(Some(bytes)) => Project::parse(&bytes, &location),
        Ok(None) => Err(BrokenFile::unreadable(&location, "it is larger than the limit of 1 MiB")),
        Err(error) => Err(BrokenFile::unreadable(&location, &reason(&error))),
    };
    let mut good_projects = last_good.0.lock().unwrap_or_else(PoisonError::into_inner);
    let good_project = good_projects.entry(path.into()).or_default();
    let mut broken_file = None;
    match outcome {
        Ok(project) => *good_project = Arc::new(project),
        Err(broken) => broken_file = Some(Arc::new(broken)),
    }
    ReadFile { folder, project: good_project.clone(), broken_file }
}

/// The folder is resolved, so that the one above `a/..` is not taken to be `a`.
pub(super) fn real_folder(folder: &Path) -> PathBuf {
    let folder = working_folder().join(folder);
    folder.canonicalize().unwrap_or(folder)
}

/// The path that a project file in this folder has for a map, which is what its patterns are matched with.
pub fn path_in_project(project_folder: &Path, map_path: &Path) -> String {
    let map_folder = real_folder(map_path.parent().unwrap_or(map_path));
    relative_path(&real_folder(project_folder), &map_folder.join(map_path.file_name().unwrap_or_default()))
}

/// The way from a folder to a file, with forward slashes. Both paths are absolute.
fn relative_path(folder: &Path, file: &Path) -> String {
    let shared_count =
        folder.components().zip(file.components()).take_while(|(one, other)| one == other).count();
    let steps_up = folder.components().skip(shared_count).map(|_| Component::ParentDir);
    let steps = steps_up.chain(file.components().skip(shared_count));
    let names: Vec<_> = steps.map(|step| step.as_os_str().to_string_lossy()).collect();
    names.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Folder;

    fn title_for(finder: &mut ProjectFinder, map_path: PathBuf) -> Option<String> {
        let last_good = LastGoodProjects::default();
        let project =
            finder.project_for(&Source::File(map_path), &Options::default(), &last_good, &mut Vec::new());
        project.declarations.title
    }

    #[test]
    fn a_finder_looks_in_each_folder_once() {
        let folder = Folder::new();
        folder.write("cub3d.toml", "title = 'first'");
        let mut finder = ProjectFinder::default();
        assert_eq!(title_for(&mut finder, folder.write("maps/one/a.cub", "")).unwrap(), "first");

        // A second look in any of these folders would show.
        for path in ["cub3d.toml", "maps/cub3d.toml", "maps/one/cub3d.toml"] {
            folder.write(path, "title = 'second'");
        }
        for map in ["maps/one/b.cub", "maps/two/a.cub", "maps/two/../one/a.cub", "a.cub"] {
            assert_eq!(title_for(&mut finder, folder.write(map, "")).unwrap(), "first", "{map}");
        }
        assert_eq!(title_for(&mut ProjectFinder::default(), folder.path("a.cub")).unwrap(), "second");
    }
}
