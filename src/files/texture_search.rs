//! Finds and decodes every texture of one map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::find::{Finder, FoundFile, SearchFolders};
use super::pictures::Pictures;
use super::{Source, built_in};
use crate::check::{Lookup, Options, Textures};
use crate::cub::{KindTexture, Map};

/// Looks for each path once, however many maps of a folder have it. It must not outlive one pass over some maps.
#[derive(Default)]
pub(super) struct TextureFinder {
    files: Finder,
    /// One thread looks while the others that have the same question wait.
    answers: Mutex<HashMap<Question, Arc<OnceLock<Answer>>>>,
}

/// All that decides where a path leads.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    path: String,
    map_folder: Option<PathBuf>,
    working_folder: Option<PathBuf>,
    root: Option<PathBuf>,
    is_strict: bool,
}

struct Answer {
    lookup: Lookup,
    tried_paths: Vec<PathBuf>,
}

pub(super) struct TextureSearch<'a> {
    source: &'a Source,
    options: &'a Options,
    finder: &'a TextureFinder,
    pictures: &'a Pictures,
    /// Working these out takes a look at the disk, which most maps of a pass are spared.
    folders: OnceLock<SearchFolders<'a>>,
}

impl<'a> TextureSearch<'a> {
    pub fn new(
        source: &'a Source,
        options: &'a Options,
        finder: &'a TextureFinder,
        pictures: &'a Pictures,
    ) -> Self {
        Self { source, options, finder, pictures, folders: OnceLock::new() }
    }

    /// Adds to `tried` each path where a change would change the answer.
    pub fn textures_of(&self, map: &Map, tried: &mut Vec<PathBuf>) -> Textures {
        // What keeps no texels is checking, and that goes through its maps side by side already.
        if self.pictures.keeps_texels() {
            self.decode_side_by_side(map);
        }
        let mut textures = Textures::new();
        for setting in &map.settings {
            for path in setting.paths(&map.text) {
                textures.add_frame(setting.key, self.look_up(&path, tried));
            }
        }
        for kind in map.grid.legend().kinds() {
            if let KindTexture::File(file) = &kind.texture {
                textures.set_for_kind(kind.symbol, self.look_up(&file.to_string_lossy(), tried));
            }
        }
        textures
    }

    /// The finder keeps the answers, so asking again costs nothing.
    fn decode_side_by_side(&self, map: &Map) {
        let paths: Vec<_> = map.settings.iter().flat_map(|setting| setting.paths(&map.text)).collect();
        paths.par_iter().for_each(|path| {
            self.look_up(path, &mut Vec::new());
        });
    }

    pub fn look_up(&self, path: &str, tried: &mut Vec<PathBuf>) -> Lookup {
        if let Source::BuiltIn(_) = self.source
            && let Some(bytes) = built_in::file(path)
        {
            let picture = self.pictures.built_in(path, bytes);
            return Lookup::Found { picture, file: path.into(), respelled: None };
        }
        let question = Question {
            path: path.into(),
            map_folder: self.source.path().and_then(Path::parent).map(PathBuf::from),
            working_folder: self.options.working_folder.clone(),
            root: self.options.root.clone(),
            is_strict: self.options.strict,
        };
        let slot = self
            .finder
            .answers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(question)
            .or_default()
            .clone();
        let answer = slot.get_or_init(|| self.look_on_disk(path));
        tried.extend_from_slice(&answer.tried_paths);
        answer.lookup.clone()
    }

    fn look_on_disk(&self, path: &str) -> Answer {
        let folders = self.folders.get_or_init(|| SearchFolders::new(self.source.path(), self.options));
        let mut tried_paths = Vec::new();
        let lookup = match self.finder.files.find(path, folders, &mut tried_paths) {
            Some(FoundFile { file, respelled }) => {
                Lookup::Found { picture: self.pictures.of_file(&file), file, respelled }
            }
            None => Lookup::Missing {
                searched: self.describe_search(path),
                hint: self.finder.files.hint(path, folders),
            },
        };
        Answer { lookup, tried_paths }
    }

    /// The words that follow "there is no file `wall.xpm`".
    fn describe_search(&self, path: &str) -> String {
        if Path::new(path).is_absolute() {
            return String::new();
        }
        match &self.options.root {
            Some(root) if self.options.strict => format!(" in the project's root, `{}`", root.display()),
            Some(root) => {
                format!(" in the project's root, `{}`, or in {}", root.display(), self.usual_folders())
            }
            None => format!(" in {}", self.usual_folders()),
        }
    }

    fn usual_folders(&self) -> String {
        if !self.options.strict
            && let Some(map_folder) = self.source.path().and_then(Path::parent)
        {
            if map_folder == Path::new("") {
                return "the map's folder or any above it".into();
            }
            return format!("`{}`, any folder above it, or the working directory", map_folder.display());
        }
        "the working directory".into()
    }
}
