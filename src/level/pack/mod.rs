//! A pack: some levels as a project of their own, in memory, with only what they use and no path of their author's.

mod packer;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Level;
use super::project::{FILE_NAME, FileLocation, ProjectFile, Setup};
use crate::check::{self, Lookup, Options, Textures};
use crate::format::cub::Map;
use crate::format::texture::decode_plain_png;
pub use packer::Packer;

/// The first line of a pack's project file.
pub const MARK: &str = "# Written by `cub3d pack`.\n";
const PICTURE_FOLDER: &str = "textures";
/// Starts the name of a stand-in. Only a page needs those, since the program has its own.
const STAND_IN: &str = "stand-in/";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackFormat {
    Page,
    Folder,
}

impl PackFormat {
    pub fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension == "html" || extension == "htm" { Self::Page } else { Self::Folder }
    }
}

pub struct Pack {
    pub project: ProjectFile,
    /// Each level's file name and text, in the order of play.
    pub maps: Vec<(String, String)>,
    /// By their file names.
    pub pictures: BTreeMap<String, Vec<u8>>,
}

/// In a page, a pack is this as one line of JSON, and then the pictures. Only that page's own player reads it.
#[derive(Serialize, Deserialize)]
struct Header {
    project: String,
    maps: Vec<(String, String)>,
    picture_lengths: Vec<(String, usize)>,
}

fn project_with(text: &str) -> Result<ProjectFile, String> {
    ProjectFile::empty(FileLocation { path: FILE_NAME.into(), label: FILE_NAME.into() }).with_text(text)
}

impl Pack {
    /// Each file's path and bytes. A file comes after those that it names.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        let pictures = self
            .pictures
            .iter()
            .filter(|(name, _)| !name.starts_with(STAND_IN))
            .map(|(name, bytes)| (format!("{PICTURE_FOLDER}/{name}"), &bytes[..]));
        let maps = self.maps.iter().map(|(name, text)| (name.clone(), text.as_bytes()));
        pictures.chain(maps).chain([(FILE_NAME.into(), self.project.text().as_bytes())])
    }

    pub fn is_a_campaign(&self) -> bool {
        self.project.project().campaign.paths().len() > 0
    }

    pub fn title(&self) -> String {
        let first_name = &self.maps[0].0;
        let campaign_title = self.project.project().campaign.title.clone();
        let title = campaign_title.or_else(|| self.project.for_level(first_name).declarations().title);
        title.unwrap_or_else(|| Path::new(first_name).file_stem().unwrap_or_default().display().to_string())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let picture_lengths = self.pictures.iter().map(|(name, bytes)| (name.clone(), bytes.len())).collect();
        let header = Header { project: self.project.text().into(), maps: self.maps.clone(), picture_lengths };
        let mut bytes = serde_json::to_vec(&header).expect("it has only texts and numbers");
        bytes.push(b'\n');
        bytes.extend(self.pictures.values().flatten());
        bytes
    }

    /// `None` if the bytes are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
        let Header { project, maps, picture_lengths } = serde_json::from_slice(header).ok()?;
        let mut pictures = BTreeMap::new();
        for (name, length) in picture_lengths {
            pictures.insert(name, rest.split_off(..length)?.into());
        }
        Some(Self { project: project_with(&project).ok()?, maps, pictures })
    }

    /// Loads a level of a page's pack, where every picture is a plain PNG. It was checked before it was packed.
    pub fn level(&self, index: usize) -> Level {
        let (name, text) = &self.maps[index];
        let project = self.project.for_level(name);
        let setup = Setup::new(&Options::default(), project.declarations());
        let map = Map::parse_in(text.clone(), &setup.dialect);
        let mut lookups = HashMap::new();
        let mut textures = Textures::new();
        for (owner, paths) in check::texture_paths(&map) {
            for path in paths {
                let name = Path::new(&path).file_name().unwrap_or_default().display().to_string();
                textures
                    .add(owner, lookups.entry(name).or_insert_with_key(|name| self.look_up(name)).clone());
            }
        }
        for name in check::stand_in_files(&map) {
            let lookup = self.look_up(&format!("{STAND_IN}{name}"));
            textures.stand_ins.extend(lookup.picture().map(|picture| (name, picture.clone())));
        }
        Level::unchecked(Arc::new(map), textures, Arc::new(Setup { project, ..setup }))
    }

    fn look_up(&self, name: &str) -> Lookup {
        let Some(bytes) = self.pictures.get(name) else {
            return Lookup::Missing { searched: String::new(), hint: None };
        };
        Lookup::Found { file: name.into(), respelled: None, picture: decode_plain_png(bytes).map(Arc::new) }
    }
}
