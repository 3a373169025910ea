//! What the pickers ask the host about maps and pictures. It answers on a thread of its own, so a save never waits.

use std::path::PathBuf;

use glam::IVec2;

use crate::engine::render::Look;
use crate::format::cub::{Key, Kind, KindTexture};
use crate::format::texture::Image;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileChoice {
    /// A relative path starts from the open map's folder.
    OnDisk(PathBuf),
    /// A built-in map is known by its file name, and a built-in picture by its path.
    BuiltIn(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Map,
    Picture,
}

/// What a picture is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Setting(Key),
    /// `NO`, `SO`, `WE` and `EA` together.
    Walls,
    /// The kind of cell with this symbol.
    Kind(char),
}

impl Target {
    pub fn keys(self) -> Vec<Key> {
        match self {
            Self::Setting(key) => vec![key],
            Self::Walls => Key::ALL.into_iter().filter(|key| key.is_for_a_wall()).collect(),
            Self::Kind(_) => Vec::new(),
        }
    }

    pub fn is_shown_by(self, kind: &Kind) -> bool {
        match self {
            Self::Setting(key) => kind.texture == KindTexture::Setting(key),
            Self::Walls => false,
            Self::Kind(symbol) => kind.symbol == symbol,
        }
    }
}

/// A picture that the 3D view shows before it is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub target: Target,
    pub picture: FileChoice,
}

/// What an errand can ask. Sizes are in pixels.
pub trait Browser {
    fn list(&self, kind: FileKind) -> Listing;
    fn thumbnail(&self, kind: FileKind, file: &FileChoice, size: IVec2) -> Thumbnail;
    /// `None` if the picture is broken.
    fn look_with(&self, trial: &Trial) -> Option<Look>;
    fn project_maps(&self) -> Vec<ProjectMap>;
}

/// A map of the open project that could be a level. Exports and the copies from a merge are left out.
#[derive(Clone, Debug)]
pub struct ProjectMap {
    /// The path from the project file's folder.
    pub name: String,
    pub file: FileChoice,
    /// Whether it is played while the campaign has no list of levels.
    pub is_played_by_default: bool,
}

/// The project's files of one kind, and then the built-in ones.
#[derive(Clone, Debug)]
pub struct Listing {
    pub kind: FileKind,
    pub files: Vec<ListedFile>,
    /// The folder has more than could be looked through.
    pub is_cut_short: bool,
    /// The open map lies in this folder or, if it is built in, would be saved there.
    pub map_folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct ListedFile {
    pub file: FileChoice,
    /// The label is safe to print.
    pub label: String,
    /// The open map has this picture for each of these.
    pub used_for: Vec<Target>,
    /// The library's group for a built-in picture, or for a copy of one.
    pub group: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Thumbnail {
    pub image: Option<Image>,
    /// The caption gives the size, or what is wrong. It is safe to print.
    pub caption: String,
    pub is_broken: bool,
}
