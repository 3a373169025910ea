//! Where a map comes from.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::built_in;
use super::read::{read_map, read_map_from};
use crate::format::cub::Map;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    /// One of the built-in maps, by its file name.
    BuiltIn(&'static str),
    /// Standard input, or a text editor's buffer with no file.
    Unnamed,
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::BuiltIn(_) | Self::Unnamed => None,
        }
    }

    /// The map's name in messages. For a file, that is its path as the user gave it.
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
            Self::File(path) => read_map(&super::absolute(path)),
            Self::BuiltIn(name) => {
                let bytes = built_in::file(&format!("maps/{name}")).ok_or(ErrorKind::NotFound)?;
                Ok(Map::from_bytes(bytes))
            }
            Self::Unnamed => read_map_from(io::stdin().lock()),
        }
    }
}
