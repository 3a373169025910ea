//! What became of each texture that a map names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cub::Key;
use crate::texture::{Fault, Picture};

pub type Textures = BTreeMap<Key, Lookup>;

#[derive(Clone, Debug)]
pub enum Lookup {
    Found {
        file: PathBuf,
        /// The path in the letter case that the disk has, if the map has another.
        respelled: Option<String>,
        picture: Result<Arc<Picture>, Fault>,
    },
    Missing {
        /// Where it was looked for, in words.
        searched: String,
        hint: Option<Hint>,
    },
}

/// Why a texture may be missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// A folder, a pipe or a device has that name.
    NotAFile,
    /// A file has this similar path.
    Near(String),
    /// The path is found without its last words, which are these.
    TextAfter(String),
    /// It would be found from this folder, but `--strict` does not look there.
    FoundFrom(PathBuf),
}

impl Lookup {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Found { file, .. } => Some(file),
            Self::Missing { .. } => None,
        }
    }

    pub fn picture(&self) -> Option<&Arc<Picture>> {
        match self {
            Self::Found { picture, .. } => picture.as_ref().ok(),
            Self::Missing { .. } => None,
        }
    }
}

/// Pictures compare by identity: a file is decoded again only when its bytes change.
impl PartialEq for Lookup {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Found { file, respelled, picture }, Self::Found { file: f, respelled: r, picture: p }) => {
                (file, respelled, picture.as_ref().map(Arc::as_ptr)) == (f, r, p.as_ref().map(Arc::as_ptr))
            }
            (Self::Missing { hint, .. }, Self::Missing { hint: other, .. }) => hint == other,
            _ => false,
        }
    }
}
