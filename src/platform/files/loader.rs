//! Turns a map into a level: finds its dialect and its textures, and has it checked.
//!
//! Each call reads the disk again, unless the loader was made by `for_one_pass`.
//! A `tried` parameter collects every path that the result depends on, including missing ones.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::Source;
use super::guessing::Guesses;
use super::pictures::{Pictures, Texels};
use super::project_files::{LastGoodProjects, ProjectFinder};
use super::texture_search::{TextureFinder, TextureSearch};
use crate::check::{self, FixScope, FixedText, Lookup, Options, Textures};
use crate::format::cub::Map;
use crate::level::guess::{self, Assumption};
use crate::level::project::{ProjectFile, Setup};
use crate::level::{Level, Texts};

pub struct Loader {
    /// The command-line flags only. A level's `setup` combines them with its project file.
    pub options: Options,
    pictures: Arc<Pictures>,
    last_good_projects: Arc<LastGoodProjects>,
    pub(super) guesses: Arc<Mutex<Guesses>>,
    /// A finder caches folder listings, so only a one-pass loader keeps finders from map to map.
    shared_finders: Option<Finders>,
}

#[derive(Default)]
struct Finders {
    textures: TextureFinder,
    projects: Mutex<ProjectFinder>,
}

impl Loader {
    pub fn for_drawing(options: Options) -> Self {
        Self::new(options, Texels::Keep)
    }

    /// Decodes every texture in full, but keeps no texels.
    pub fn for_checking(options: Options) -> Self {
        Self::new(options, Texels::Discard)
    }

    fn new(options: Options, texels: Texels) -> Self {
        Self {
            options,
            pictures: Arc::new(Pictures::new(texels)),
            last_good_projects: Arc::default(),
            guesses: Arc::default(),
            shared_finders: None,
        }
    }

    /// A loader for one pass over many maps. It looks at each folder once, so it may miss a file that comes later.
    pub fn for_one_pass(&self) -> Self {
        Self {
            options: self.options.clone(),
            pictures: self.pictures.clone(),
            last_good_projects: self.last_good_projects.clone(),
            guesses: self.guesses.clone(),
            shared_finders: Some(Finders::default()),
        }
    }

    /// A loader with the same dialects as this one, and its own picture cache.
    pub fn for_previews(&self) -> Self {
        Self {
            last_good_projects: self.last_good_projects.clone(),
            guesses: self.guesses.clone(),
            ..Self::for_drawing(self.options.clone())
        }
    }

    /// Loads a level. A map that was parsed in another dialect is parsed again.
    pub fn load(&self, source: &Source, map: Arc<Map>, tried: &mut Vec<PathBuf>) -> Level {
        let project = self.project_for(source, tried);
        self.load_texts(source, Texts { map, project }, tried)
    }

    /// Like `load`, but with this project file in place of the one on disk.
    pub fn load_texts(&self, source: &Source, texts: Texts, tried: &mut Vec<PathBuf>) -> Level {
        let setup = self.make_setup(&texts.project, &self.assumptions_for(source, &texts.map));
        self.load_with_setup(source, texts.map, setup, tried)
    }

    /// Like `load`, for a caller that watches no files.
    pub fn level(&self, source: &Source, map: Arc<Map>) -> Level {
        self.load(source, map, &mut Vec::new())
    }

    /// Whether the project file, the guess and the textures are still those that the level was made with.
    pub fn is_current(&self, source: &Source, level: &Level, tried: &mut Vec<PathBuf>) -> bool {
        let project = self.project_for(source, tried);
        self.is_current_with(source, level, &project, tried)
    }

    /// Like `is_current`, but with this project file in place of the one on disk.
    pub fn is_current_with(
        &self,
        source: &Source,
        level: &Level,
        project: &ProjectFile,
        tried: &mut Vec<PathBuf>,
    ) -> bool {
        let setup = self.make_setup(project, &self.assumptions_for(source, &level.map));
        let textures = self.find_textures(source, &level.map, &setup.options, tried);
        setup == level.setup && textures == level.textures
    }

    /// The textures of a map as it is parsed, for a caller that needs no check.
    pub fn textures(&self, source: &Source, map: &Map, tried: &mut Vec<PathBuf>) -> Textures {
        let setup = self.make_setup(&self.project_for(source, tried), &[]);
        self.find_textures(source, map, &setup.options, tried)
    }

    /// The level's text with every fix in this scope applied. Nothing is saved.
    pub fn apply_fixes(&self, source: &Source, level: &Level, scope: FixScope) -> FixedText {
        let options = &level.setup.options;
        check::apply_fixes(&level.map, |map| {
            let textures = self.find_textures(source, map, options, &mut Vec::new());
            check::find_fixes(source.file_name().as_deref(), map, &textures, options, scope)
        })
    }

    pub fn forget_unused_textures(&self) {
        self.pictures.forget_unused();
    }

    /// Whether the map's project file says to skip it when a folder is searched.
    pub fn is_excluded(&self, source: &Source) -> bool {
        let file = self.project_for(source, &mut Vec::new());
        file.map_path.as_ref().is_some_and(|path| file.project().excludes(path))
    }

    /// The map's project file on disk.
    pub fn project_for(&self, source: &Source, tried: &mut Vec<PathBuf>) -> ProjectFile {
        let own_finder = Mutex::default();
        let finder = self.shared_finders.as_ref().map_or(&own_finder, |finders| &finders.projects);
        let mut finder = finder.lock().unwrap_or_else(PoisonError::into_inner);
        finder.project_for(source, &self.options, &self.last_good_projects, tried)
    }

    /// The project file overrides a guess.
    pub(super) fn make_setup(&self, project: &ProjectFile, assumptions: &[Assumption]) -> Arc<Setup> {
        let mut project = project.clone();
        project.guessed = Arc::new(guess::declarations_of(assumptions));
        let setup = Setup::new(&self.options, project.declarations());
        let assumptions = assumptions.iter().map(Assumption::to_string).collect();
        Arc::new(Setup { assumptions, project, ..setup })
    }

    pub(super) fn load_with_setup(
        &self,
        source: &Source,
        map: Arc<Map>,
        setup: Arc<Setup>,
        tried: &mut Vec<PathBuf>,
    ) -> Level {
        let map = map.shared_in_dialect(&setup.dialect);
        let textures = self.find_textures(source, &map, &setup.options, tried);
        Level::with_setup(source.file_name().as_deref(), map, textures, setup)
    }

    fn find_textures(
        &self,
        source: &Source,
        map: &Map,
        options: &Options,
        tried: &mut Vec<PathBuf>,
    ) -> Textures {
        self.search(source, options, |search| search.textures_of(map, tried))
    }

    /// Looks up a texture path as if the map named it.
    pub(super) fn find_texture(&self, source: &Source, path: &str, options: &Options) -> Lookup {
        self.search(source, options, |search| search.look_up(path, &mut Vec::new()))
    }

    fn search<T>(&self, source: &Source, options: &Options, action: impl FnOnce(TextureSearch) -> T) -> T {
        let own_finder = TextureFinder::default();
        let finder = self.shared_finders.as_ref().map_or(&own_finder, |finders| &finders.textures);
        action(TextureSearch::new(source, options, finder, &self.pictures))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Hint;
    use crate::format::cub::Key;
    use crate::testing::{Folder, xpm};

    #[test]
    fn a_loader_that_is_kept_sees_a_folder_change_at_once() {
        let folder = Folder::new();
        let source = Source::File(folder.path("a.cub"));
        let map = Map::parse("NO granite.xpm".into());
        let loader = Loader::for_checking(Options::default());
        let north = |loader: &Loader| {
            loader.textures(&source, &map, &mut Vec::new()).get(&Key::North).unwrap().clone()
        };

        assert!(matches!(north(&loader), Lookup::Missing { hint: None, .. }));
        assert!(matches!(north(&loader.for_one_pass()), Lookup::Missing { hint: None, .. }));
        folder.write("granit.xpm", xpm(0));
        for lookup in [north(&loader), north(&loader.for_one_pass())] {
            assert!(matches!(lookup, Lookup::Missing { hint: Some(Hint::Near(_)), .. }));
        }
        folder.write("Granite.xpm", xpm(0));
        for lookup in [north(&loader), north(&loader.for_one_pass())] {
            assert!(matches!(lookup, Lookup::Found { respelled: Some(_), .. }));
        }
    }

    #[test]
    fn a_pass_looks_for_a_path_once_for_the_maps_that_would_find_the_same() {
        let folder = Folder::new();
        folder.write("cub3d.toml", "maps.'rooted.cub'.root = 'other'");
        let other_wall = dunce::canonicalize(folder.write("other/wall.xpm", xpm(1))).unwrap();
        let map = Map::parse("NO wall.xpm".into());
        let loader = Loader::for_checking(Options::default()).for_one_pass();
        let north_of = |name: &str| {
            let mut tried = Vec::new();
            let textures = loader.textures(&Source::File(folder.path(name)), &map, &mut tried);
            let file = textures.get(&Key::North).unwrap().file().unwrap().to_owned();
            assert!(tried.contains(&file));
            file
        };
        let wall = north_of("a.cub");
        std::fs::remove_file(&wall).unwrap();
        assert_eq!(north_of("b.cub"), wall);
        assert_eq!(north_of("other/a.cub"), other_wall);
        assert_eq!(north_of("rooted.cub"), other_wall);
    }
}
