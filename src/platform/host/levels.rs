//! The worker's cache of levels, so that nothing is checked twice.

use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::game::look_of;
use crate::format::cub::Map;
use crate::level::{Level, Texts};
use crate::platform::files::{Loader, Source};

#[derive(Clone)]
pub(super) struct LoadedLevel {
    pub level: Arc<Level>,
    /// A change at any of these paths would change the level's textures.
    pub paths: Vec<PathBuf>,
}

#[derive(Default)]
pub(super) struct Levels {
    /// The file, as last reported to the app.
    pub reported: Option<LoadedLevel>,
    /// The file as last read, while it may still be half written.
    pub unsettled: Option<LoadedLevel>,
    /// The app's document, which may name other textures than the file does.
    pub document: Option<LoadedLevel>,
    /// A text editor's unsaved text, while that is on the screen.
    pub unsaved_text: Option<LoadedLevel>,
    /// A project file that appears, changes or goes at any of these paths would be the map's.
    pub project_paths: Vec<PathBuf>,
}

impl Levels {
    fn all(&self) -> impl Iterator<Item = &LoadedLevel> {
        [&self.reported, &self.unsettled, &self.document, &self.unsaved_text].into_iter().flatten()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.all().flat_map(|loaded| &loaded.paths).chain(&self.project_paths)
    }

    /// Checks the map only if its text, its dialect or its textures differ from those of every cached level.
    pub fn load(&self, loader: &Loader, source: &Source, texts: Texts) -> LoadedLevel {
        let mut paths = Vec::new();
        let mut with_this_text =
            self.all().map(|loaded| &loaded.level).filter(|level| have_the_same_text(&level.map, &texts.map));
        let current = with_this_text
            .find(|level| loader.is_current_with(source, level, &texts.project, &mut paths))
            .cloned();
        let level = current.unwrap_or_else(|| Arc::new(loader.load_texts(source, texts, &mut paths)));
        // Textures are slow to prepare the first time, so that is done here and not on the main thread.
        look_of(&level);
        LoadedLevel { level, paths }
    }
}

pub(super) fn have_the_same_text(one: &Map, other: &Map) -> bool {
    one.encoding == other.encoding && one.text == other.text
}
