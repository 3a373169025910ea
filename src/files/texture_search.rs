//! Finds and decodes every texture of one map.

use std::path::{Path, PathBuf};

use super::find::{Finder, FoundFile, SearchFolders};
use super::pictures::Pictures;
use super::{Source, built_in};
use crate::check::{Lookup, Options, Textures};
use crate::cub::{KindTexture, Map};

pub(super) struct TextureSearch<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    pub finder: &'a Finder,
    pub pictures: &'a Pictures,
}

impl TextureSearch<'_> {
    /// Adds to `tried` each path where a change would change the answer.
    pub fn textures_of(&self, map: &Map, tried: &mut Vec<PathBuf>) -> Textures {
        let folders = SearchFolders::new(self.source.path(), self.options);
        let mut textures = Textures::new();
        for setting in &map.settings {
            for path in setting.paths(&map.text) {
                textures.add_frame(setting.key, self.look_up(&path, &folders, tried));
            }
        }
        for kind in map.grid.legend().kinds() {
            if let KindTexture::File(file) = &kind.texture {
                textures.set_for_kind(kind.symbol, self.look_up(&file.to_string_lossy(), &folders, tried));
            }
        }
        textures
    }

    pub fn texture_at(&self, path: &str) -> Lookup {
        self.look_up(path, &SearchFolders::new(self.source.path(), self.options), &mut Vec::new())
    }

    fn look_up(&self, path: &str, folders: &SearchFolders, tried: &mut Vec<PathBuf>) -> Lookup {
        if let Source::BuiltIn(_) = self.source
            && let Some(bytes) = built_in::file(path)
        {
            let picture = self.pictures.built_in(path, bytes);
            return Lookup::Found { picture, file: path.into(), respelled: None };
        }
        match self.finder.find(path, folders, tried) {
            Some(FoundFile { file, respelled }) => {
                Lookup::Found { picture: self.pictures.of_file(&file), file, respelled }
            }
            None => Lookup::Missing {
                searched: self.describe_search(path),
                hint: self.finder.hint(path, folders),
            },
        }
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
