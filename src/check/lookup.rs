//! The result of looking for each texture that a map names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Excess, Owner};
use crate::format::cub::{Key, KindTexture, Map};
use crate::format::texture::{Fault, Picture};

/// The paths of all the pictures that a map and its kinds name.
pub fn texture_paths(map: &Map) -> Vec<(Owner, Vec<String>)> {
    let settings = map.settings.iter().map(|setting| (Owner::Setting(setting.key), setting.paths(&map.text)));
    let kinds = map.grid.legend().kinds().iter().filter_map(|kind| match &kind.texture {
        KindTexture::File(file) => Some((Owner::Kind(kind.symbol), vec![file.to_string_lossy().into()])),
        _ => None,
    });
    let used_kinds = map.grid.legend().kinds().iter().filter_map(|kind| {
        let file = kind.behavior.used_texture.as_ref()?;
        Some((Owner::UsedKind(kind.symbol), vec![file.to_string_lossy().into()]))
    });
    settings.chain(kinds).chain(used_kinds).collect()
}

#[derive(Clone, Debug, Default)]
pub struct Textures {
    /// A key has one lookup for each of its paths.
    by_key: BTreeMap<Key, Vec<Lookup>>,
    /// The files that the dialect names for kinds of cells.
    by_symbol: BTreeMap<char, Lookup>,
    /// The same for the second picture of a switch.
    used_by_symbol: BTreeMap<char, Lookup>,
    /// The built-in pictures for kinds that name none, by file name. A level that is only checked has none.
    pub stand_ins: BTreeMap<&'static str, Arc<Picture>>,
    /// The limit that the textures are past together. None of them is loaded then.
    pub excess: Option<Excess>,
}

/// The stand-ins are left out, since they follow from the map and never change.
impl PartialEq for Textures {
    fn eq(&self, other: &Self) -> bool {
        let Self { by_key, by_symbol, used_by_symbol, stand_ins: _, excess } = other;
        (&self.by_key, &self.by_symbol, &self.used_by_symbol, &self.excess)
            == (by_key, by_symbol, used_by_symbol, excess)
    }
}

impl Textures {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn too_large(excess: Excess) -> Self {
        Self { excess: Some(excess), ..Self::default() }
    }

    pub fn add(&mut self, owner: Owner, lookup: Lookup) {
        match owner {
            Owner::Setting(key) => self.add_frame(key, lookup),
            Owner::Kind(symbol) => self.set_for_kind(symbol, lookup),
            Owner::UsedKind(symbol) => _ = self.used_by_symbol.insert(symbol, lookup),
        }
    }

    pub fn add_frame(&mut self, key: Key, lookup: Lookup) {
        self.by_key.entry(key).or_default().push(lookup);
    }

    pub fn remove(&mut self, key: Key) {
        self.by_key.remove(&key);
    }

    pub fn set_for_kind(&mut self, symbol: char, lookup: Lookup) {
        self.by_symbol.insert(symbol, lookup);
    }

    /// The lookup of the key's first path.
    pub fn get(&self, key: &Key) -> Option<&Lookup> {
        self.frames_of(*key).first()
    }

    /// The lookup of each of the key's paths. Only a declared key can have more than one.
    pub fn frames_of(&self, key: Key) -> &[Lookup] {
        self.by_key.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The lookup of the file that the dialect names for the kind with this symbol.
    pub fn of_kind(&self, symbol: char) -> Option<&Lookup> {
        self.by_symbol.get(&symbol)
    }

    /// The lookup of the picture that a switch has once it is used.
    pub fn used_of_kind(&self, symbol: char) -> Option<&Lookup> {
        self.used_by_symbol.get(&symbol)
    }

    /// Each key, with the lookup of its first path.
    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Lookup)> {
        self.by_key.iter().map(|(key, frames)| (key, &frames[0]))
    }

    /// Every lookup, of keys and of kinds.
    pub fn values(&self) -> impl Iterator<Item = &Lookup> {
        self.by_key.values().flatten().chain(self.by_symbol.values()).chain(self.used_by_symbol.values())
    }
}

#[derive(Clone, Debug)]
pub enum Lookup {
    Found {
        file: PathBuf,
        /// The path in the letter case that the disk has, if the map has another.
        respelled: Option<String>,
        picture: Result<Arc<Picture>, Fault>,
    },
    Missing {
        /// Where the file was looked for, as in " in the working directory".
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
    /// The file would be found from this folder, but `--strict` does not look there.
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

/// Pictures are compared by address, since a file is decoded again only when its bytes change.
impl PartialEq for Lookup {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Found { file, respelled, picture },
                Self::Found { file: other_file, respelled: other_respelled, picture: other_picture },
            ) => {
                let is_same_picture =
                    picture.as_ref().map(Arc::as_ptr) == other_picture.as_ref().map(Arc::as_ptr);
                file == other_file && respelled == other_respelled && is_same_picture
            }
            (Self::Missing { hint, .. }, Self::Missing { hint: other_hint, .. }) => hint == other_hint,
            _ => false,
        }
    }
}
