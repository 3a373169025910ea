//! From where a map comes from to its level.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in;
use super::find::{find, hint, search_folders};
use super::pictures::Pictures;
use super::read::{read_map, read_map_from};
use crate::check::{self, Lookup, Options, Textures};
use crate::cub::Map;
use crate::level::Level;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    /// By its file name.
    BuiltIn(&'static str),
    /// Standard input, or a text editor's buffer with no file.
    Unnamed,
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// As the user gave it.
    pub fn label(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::BuiltIn(name) => (*name).into(),
            Self::Unnamed => "-".into(),
        }
    }

    pub fn file_name(&self) -> Option<String> {
        match self {
            Self::File(path) => Some(path.file_name()?.display().to_string()),
            Self::BuiltIn(name) => Some((*name).into()),
            Self::Unnamed => None,
        }
    }

    pub fn read(&self) -> io::Result<Map> {
        match self {
            Self::File(path) => read_map(path),
            Self::BuiltIn(name) => built_in::file(&format!("maps/{name}"))
                .map(Map::from_bytes)
                .ok_or(io::ErrorKind::NotFound.into()),
            Self::Unnamed => read_map_from(io::stdin().lock()),
        }
    }
}

pub struct Loader {
    pub options: Options,
    pictures: Pictures,
}

impl Loader {
    pub fn for_drawing(options: Options) -> Self {
        Self { options, pictures: Pictures::new(true) }
    }

    /// Decodes every texture in full, but keeps no texels.
    pub fn for_checking(options: Options) -> Self {
        Self { options, pictures: Pictures::new(false) }
    }

    pub fn level(&self, source: &Source, map: Arc<Map>) -> Level {
        let textures = self.textures(source, &map, &mut Vec::new());
        self.assemble(source, map, textures)
    }

    pub fn assemble(&self, source: &Source, map: Arc<Map>, textures: Textures) -> Level {
        Level::new(source.file_name().as_deref(), map, textures, &self.options)
    }

    /// Adds to `tried` each path where a change would change the answer.
    pub fn textures(&self, source: &Source, map: &Map, tried: &mut Vec<PathBuf>) -> Textures {
        let strict = self.options.strict;
        let folders = search_folders(source.path(), strict);
        let mut lookup = |path: String| {
            if let (Source::BuiltIn(_), Some(bytes)) = (source, built_in::file(&path)) {
                return Lookup::Found {
                    picture: self.pictures.built_in(&path, bytes),
                    file: path.into(),
                    respelled: None,
                };
            }
            if let Some((file, respelled)) = find(&path, &folders, strict, tried) {
                return Lookup::Found { picture: self.pictures.of_file(&file), file, respelled };
            }
            let searched = match source.path().and_then(Path::parent) {
                _ if Path::new(&path).is_absolute() => String::new(),
                Some(folder) if !strict && folder == Path::new("") => {
                    " in the map's folder or any above it".into()
                }
                Some(folder) if !strict => {
                    format!(" in `{}`, any folder above it, or the working directory", folder.display())
                }
                _ => " in the working directory".into(),
            };
            Lookup::Missing { searched, hint: hint(&path, &folders, &search_folders(source.path(), false)) }
        };
        map.settings
            .iter()
            .filter_map(|setting| Some((setting.key, lookup(setting.path(&map.text)?))))
            .collect()
    }

    /// The text with every safe fix applied, and how many those were.
    pub fn fixed(&self, source: &Source, text: String) -> (String, usize) {
        check::apply_safe_fixes(text, |text| self.level(source, Arc::new(Map::parse(text.into()))).report)
    }

    pub fn forget_unused_textures(&self) {
        self.pictures.forget_unused();
    }
}
