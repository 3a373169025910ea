//! The kinds of the cells that were last copied, so that a paste into another map can bring them along.
//!
//! The system's clipboard has only the characters. The kinds wait in a file, where any running game finds them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Table;

use super::identity::lasting_name_of;
use super::importer::picture_bytes;
use super::read::read_file;
use super::recovery::create_private_folder;
use super::{Source, save};
use crate::app::profile::fnv1a;
use crate::check::Lookup;
use crate::format::cub::{FLOOR_SYMBOL, Kind, KindTexture, Role, WALL_SYMBOL};
use crate::level::project::{self, CELLS};
use crate::level::{Level, library};

const VERSION: u32 = 1;
const FILE_NAME: &str = "clipboard.json";
const MAX_FILE_BYTES: u64 = 4 * project::MAX_FILE_BYTES;

#[derive(Clone, Serialize, Deserialize)]
pub struct CopiedKinds {
    version: u32,
    /// The hash of the copied text.
    cells: u64,
    /// The map that the text was copied from.
    pub map: String,
    pub kinds: BTreeMap<char, PortableKind>,
}

/// A kind that depends on no map and no project.
#[derive(Clone, Serialize, Deserialize)]
pub struct PortableKind {
    /// Its fields in the project file, without `texture`, `used-texture` and `key`.
    pub fields: Table,
    /// Its picture, or each frame of it.
    pub pictures: Vec<PathBuf>,
    pub used_picture: Option<PathBuf>,
    /// It is the `2` or `D` that every map has, and shows the picture that each map names for it.
    pub is_standard: bool,
    pub is_declared: bool,
    /// Its map names no picture for it. Under its own character, it needs none in another map either.
    pub shows_the_default: bool,
}

impl CopiedKinds {
    pub fn of(text: &str, level: &Level, source: &Source) -> Self {
        let settings = level.setup.project.settings();
        let legend = level.map.grid.legend();
        let mut kinds = BTreeMap::new();
        let mut symbols = BTreeSet::from_iter(text.chars());
        // A teleporter brings the kind that it leads to. That kind may be a teleporter too.
        while let Some(symbol) = symbols.pop_first() {
            let kind = legend.kind_of(symbol);
            let is_in_every_map = [FLOOR_SYMBOL, WALL_SYMBOL].contains(&symbol)
                || matches!(kind.role, Role::Void | Role::Unknown | Role::Spawn);
            if !is_in_every_map && kinds.insert(symbol, PortableKind::of(kind, level, &settings)).is_none() {
                symbols.extend(kind.behavior.leads_to);
            }
        }
        Self { version: VERSION, cells: hash_of(text), map: lasting_name_of(source), kinds }
    }

    pub fn are_for(&self, text: &str) -> bool {
        self.cells == hash_of(text)
    }

    pub fn write(&self, state_folder: &Path) -> io::Result<()> {
        let path = state_folder.join(FILE_NAME);
        if self.kinds.is_empty() {
            return fs::remove_file(path);
        }
        create_private_folder(state_folder)?;
        save::save(&path, &serde_json::to_vec(self)?)
    }

    pub fn read(state_folder: &Path) -> Option<Self> {
        let bytes = read_file(&state_folder.join(FILE_NAME), MAX_FILE_BYTES).ok()??;
        serde_json::from_slice::<Self>(&bytes).ok().filter(|copied| copied.version == VERSION)
    }
}

impl PortableKind {
    /// `settings` are those of the level's project file.
    pub fn of(kind: &Kind, level: &Level, settings: &Table) -> Self {
        let declared = settings.get(CELLS).and_then(|cells| cells.get(kind.symbol.to_string())?.as_table());
        let mut fields = declared.cloned().unwrap_or_else(|| project::role_fields(kind.role));
        fields.retain(|name, _| ![project::TEXTURE, project::USED_TEXTURE, project::KEY].contains(&name));
        let mut pictures: Vec<PathBuf> =
            level.pictures_of(kind).iter().filter_map(Lookup::file).map(PathBuf::from).collect();
        let is_standard = matches!(kind.texture, KindTexture::Setting(_))
            && kind.texture == Kind::declared(kind.symbol, kind.role).texture;
        let shows_the_default = is_standard && pictures.is_empty();
        if shows_the_default {
            pictures.push(
                if kind.role == Role::Door { "textures/door-wood.png" } else { "textures/coin.gif" }.into(),
            );
        }
        let used_picture = level.textures.used_of_kind(kind.symbol).and_then(Lookup::file).map(PathBuf::from);
        Self { fields, pictures, used_picture, is_standard, is_declared: kind.is_declared, shows_the_default }
    }

    pub fn from_library(entry: &library::Entry) -> Self {
        Self {
            fields: entry.fields.clone(),
            pictures: Vec::from_iter(entry.picture.as_ref().map(PathBuf::from)),
            used_picture: entry.used_picture.as_ref().map(PathBuf::from),
            is_standard: false,
            is_declared: true,
            shows_the_default: false,
        }
    }

    pub fn leads_to(&self) -> Option<char> {
        self.fields.get(project::LEADS_TO)?.as_str()?.parse().ok()
    }

    pub fn is_the_same_as(&self, other: &Self) -> bool {
        // Like the wall `1`, these take their picture from whichever map they are in.
        if self.is_standard && other.is_standard {
            let has_the_same_role = self.fields.get(project::ROLE) == other.fields.get(project::ROLE);
            return self.fields == other.fields || (!self.is_declared && has_the_same_role);
        }
        let bytes_of = |file: &PathBuf| picture_bytes(file).ok();
        self.fields == other.fields
            && self.pictures.iter().map(bytes_of).eq(other.pictures.iter().map(bytes_of))
            && self.used_picture.as_ref().map(bytes_of) == other.used_picture.as_ref().map(bytes_of)
    }
}

/// Line ends and trailing blanks do not count, since clipboards and text editors change them.
fn hash_of(text: &str) -> u64 {
    fnv1a(text.trim_end().lines().flat_map(|line| line.trim_end().bytes().chain(*b"\n")))
}
