//! Reads and writes the project file of a map.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::paths::{logical_folder, real_file, real_folder, short_path};
use super::project_search::ProjectSearch;
use super::read::{read_file, reason};
use super::replace::{Contents, replace_contents_if_unchanged};
use super::{Replacement, Source, built_in};
use crate::check::{Options, ProjectFileChoice};
use crate::level::project::{self, BrokenFile, FILE_NAME, FileLocation, ProjectFile, relative_path};

/// What applies to all the maps of one folder.
struct FolderProject {
    file: ProjectFile,
    /// The folder, as the project file's folder leads to it.
    map_folder: PathBuf,
    tried_paths: Vec<PathBuf>,
}

/// Looks in each folder at most once. It never learns of a change, so it must not outlive one pass over some maps.
#[derive(Default)]
pub(super) struct ProjectFinder {
    /// The key is a map's folder, as it was given.
    folders: HashMap<PathBuf, Arc<FolderProject>>,
    files: HashMap<PathBuf, ProjectFile>,
}

/// The last version of each project file that had no mistake, by the file's path.
#[derive(Default)]
pub(super) struct LastGoodProjects(Mutex<HashMap<PathBuf, ProjectFile>>);

impl ProjectFinder {
    /// Adds to `tried` each path where a change would change the answer.
    pub fn project_for(
        &mut self,
        source: &Source,
        options: &Options,
        last_good: &LastGoodProjects,
        tried: &mut Vec<PathBuf>,
    ) -> ProjectFile {
        if let Source::BuiltIn(name) = source {
            let mut file = built_in::project().clone();
            file.map_path = Some((*name).into());
            return file;
        }
        if options.project_file == ProjectFileChoice::None {
            return ProjectFile::default();
        }
        let folder = match source.path() {
            Some(path) => path.parent().unwrap_or(path).to_path_buf(),
            None => options.working_folder.clone().unwrap_or_default(),
        };
        let found = match self.folders.get(&folder) {
            Some(found) => found.clone(),
            None => {
                let found = Arc::new(self.find(&folder, options, last_good));
                self.folders.insert(folder, found.clone());
                found
            }
        };
        tried.extend_from_slice(&found.tried_paths);
        let mut file = found.file.clone();
        file.map_path = source.file_name().map(|name| file.path_to(&found.map_folder.join(name)));
        file
    }

    fn find(&mut self, folder: &Path, options: &Options, last_good: &LastGoodProjects) -> FolderProject {
        let mut read = |path: PathBuf| {
            self.files.entry(path).or_insert_with_key(|path| read_project_file(path, last_good)).clone()
        };
        if let ProjectFileChoice::Named(path) = &options.project_file {
            let file = read(real_file(path));
            let logical = logical_folder(folder);
            let is_below = logical.starts_with(file.location.folder());
            let real = real_folder(folder);
            let map_folder =
                if is_below && !real.starts_with(file.location.folder()) { logical } else { real };
            return FolderProject { file, map_folder, tried_paths: vec![super::absolute(path)] };
        }
        let search = ProjectSearch::from_folder(folder, options);
        let mut file = if search.has_file {
            read(search.file())
        } else {
            ProjectFile::empty(location_of(&search.file()))
        };
        // A file in the home folder applies to a project below only if it has a section for that project's maps.
        if let Some(home) = search.home_above.filter(|home| home.join(FILE_NAME).exists()) {
            let home_file = read(home.join(FILE_NAME));
            if home_file.project().has_section_in(&relative_path(&home, &search.top)) {
                file = home_file;
                file.is_shared = true;
            }
        }
        FolderProject {
            file,
            map_folder: search.top.join(search.path_from_top),
            tried_paths: search.tried_paths,
        }
    }
}

fn location_of(path: &Path) -> FileLocation {
    FileLocation { path: path.into(), label: short_path(path).display().to_string() }
}

fn read_project_file(path: &Path, last_good: &LastGoodProjects) -> ProjectFile {
    let location = location_of(path);
    let outcome = match read_file(path, project::MAX_FILE_BYTES) {
        Ok(Some(bytes)) => ProjectFile::parse(&bytes, location.clone()),
        Ok(None) => Err(BrokenFile::unreadable(&location, "it is larger than the limit of 1 MiB")),
        Err(error) => Err(BrokenFile::unreadable(&location, &reason(&error))),
    };
    let mut good_files = last_good.0.lock().unwrap_or_else(PoisonError::into_inner);
    let good_file = good_files.entry(path.into()).or_insert_with(|| ProjectFile::empty(location));
    match outcome {
        Ok(file) => {
            good_file.clone_from(&file);
            file
        }
        Err(broken) => {
            let mut file = good_file.clone();
            file.broken_file = Some(Arc::new(broken));
            file
        }
    }
}

/// Writes the text, unless the file is no longer as `on_disk` has it.
pub fn replace_project_file(on_disk: &ProjectFile, text: &str) -> io::Result<Replacement> {
    if on_disk.text() == text {
        return Ok(Replacement::Done);
    }
    let path = &on_disk.location.path;
    let is_new = on_disk.text().is_empty() && !path.exists();
    let expected = Contents { text: on_disk.text(), encoding: on_disk.encoding };
    replace_contents_if_unchanged(path, (!is_new).then_some(expected), text)
        .map_err(|error| io::Error::other(format!("{}: {}", on_disk.location.label, reason(&error))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Folder;

    fn title_in(finder: &mut ProjectFinder, folder: &Folder, map: &str) -> Option<String> {
        let options = Options { home_folder: Some(folder.path("home")), ..Options::default() };
        let source = Source::File(folder.write(map, ""));
        finder
            .project_for(&source, &options, &LastGoodProjects::default(), &mut Vec::new())
            .declarations()
            .title
    }

    fn title(folder: &Folder, map: &str) -> Option<String> {
        title_in(&mut ProjectFinder::default(), folder, map)
    }

    #[test]
    fn a_finder_reads_a_file_once() {
        let folder = Folder::new();
        folder.write("cub3d.toml", "title = 'first'");
        let mut finder = ProjectFinder::default();
        assert_eq!(title_in(&mut finder, &folder, "maps/one/a.cub").unwrap(), "first");
        folder.write("cub3d.toml", "title = 'second'");
        for map in ["maps/one/b.cub", "maps/two/a.cub", "maps/two/../one/a.cub", "a.cub"] {
            assert_eq!(title_in(&mut finder, &folder, map).unwrap(), "first", "{map}");
        }
        assert_eq!(title(&folder, "a.cub").unwrap(), "second");
    }

    #[test]
    fn the_search_stops_at_the_top_of_a_repository() {
        let folder = Folder::new();
        folder.write("cub3d.toml", "title = 'outer'");
        folder.write("clone/.git/HEAD", "");
        folder.write("submodule/.git", "gitdir: elsewhere");
        assert_eq!(title(&folder, "plain/maps/a.cub").unwrap(), "outer");
        assert_eq!(title(&folder, "clone/maps/a.cub"), None);
        assert_eq!(title(&folder, "submodule/a.cub"), None);
        folder.write("clone/cub3d.toml", "title = 'inner'");
        assert_eq!(title(&folder, "clone/maps/a.cub").unwrap(), "inner");
    }

    #[test]
    fn a_file_in_the_home_folder_holds_only_there_and_where_it_has_a_section() {
        let folder = Folder::new();
        folder.write("cub3d.toml", "title = 'above'");
        assert_eq!(title(&folder, "home/a.cub"), None);
        folder.write("home/cub3d.toml", "title = 'home'\n[maps.'42/saved/a.cub']\ntitle = 'saved'");
        assert_eq!(title(&folder, "home/a.cub").unwrap(), "home");
        assert_eq!(title(&folder, "home/42/saved/a.cub").unwrap(), "saved");
        assert_eq!(title(&folder, "home/42/friend/a.cub"), None);
        folder.write("home/cub3d.toml", "maps.'**'.title = 'all'\nmaps.'levels/**'.title = 'levels'");
        assert_eq!(title(&folder, "home/levels/deep/a.cub").unwrap(), "levels");
        assert_eq!(title(&folder, "home/42/friend/a.cub"), None);
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("home", folder.path("link")).unwrap();
            assert_eq!(title(&folder, "link/42/friend/a.cub"), None);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_folder_belongs_to_the_project_that_links_to_it_unless_it_has_its_own() {
        let folder = Folder::new();
        folder.write("project/cub3d.toml", "maps.'levels/*'.title = 'linked'");
        folder.write("elsewhere/real/a.cub", "");
        std::os::unix::fs::symlink("../elsewhere/real", folder.path("project/levels")).unwrap();
        assert_eq!(title(&folder, "project/levels/a.cub").unwrap(), "linked");
        assert_eq!(title(&folder, "project/levels/../real/a.cub"), None);
        folder.write("elsewhere/real/cub3d.toml", "title = 'own'");
        assert_eq!(title(&folder, "project/levels/a.cub").unwrap(), "own");
    }
}
