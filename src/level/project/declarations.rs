//! The parsed contents of a project file.

use std::collections::BTreeSet;
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::sync::Arc;

use super::campaign::Campaign;
use super::pattern::{Pattern, heading_for};
use crate::check::Rule;
use crate::format::cub::{
    DeclaredKey, Dialect, InnerSpace, Key, KeyMeaning, KeyName, Kind, KindTexture, Legend,
    MAX_DECLARED_KINDS, Rgb, Role, WallSides,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    pub(super) for_every_map: Declarations,
    /// The sections are in file order, so a later one wins.
    pub(super) for_some_maps: Vec<MapsSection>,
    pub(super) exclude: Vec<Pattern>,
    pub campaign: Campaign,
}

#[derive(Clone, Debug)]
pub(super) struct MapsSection {
    /// The pattern as the file writes it.
    pub heading: String,
    pub pattern: Pattern,
    pub declarations: Declarations,
}

impl PartialEq for MapsSection {
    fn eq(&self, other: &Self) -> bool {
        self.pattern == other.pattern && self.declarations == other.declarations
    }
}

impl Project {
    /// The path leads from the project file's folder to the map, with forward slashes. It is `None` for a map with no file.
    pub fn declarations_for(&self, map_path: Option<&str>) -> Declarations {
        let mut declarations = self.for_every_map.clone();
        for section in self.sections_for(map_path) {
            if section.declarations.inherit == Some(false) {
                declarations = Declarations::default();
            }
            declarations.overlay(&section.declarations);
        }
        declarations
    }

    pub(super) fn sections_for(
        &self,
        map_path: Option<&str>,
    ) -> impl DoubleEndedIterator<Item = &MapsSection> {
        self.for_some_maps
            .iter()
            .filter(move |section| map_path.is_some_and(|path| section.pattern.matches(path)))
    }

    /// Whether a section is for maps in this folder, which is a path from the file's own.
    pub fn has_section_in(&self, folder: &str) -> bool {
        let start = heading_for(folder) + "/";
        self.for_some_maps.iter().any(|MapsSection { pattern, .. }| {
            let names_a_folder = !pattern.as_str().starts_with(['*', '!']);
            pattern.as_str().starts_with(&start)
                || (names_a_folder && pattern.matches(&format!("{folder}/a.cub")))
        })
    }

    pub(super) fn has_heading(&self, heading: &str) -> bool {
        self.for_some_maps.iter().any(|section| section.heading == heading)
    }

    /// Whether a search of a folder skips this map.
    pub fn excludes(&self, map_path: &str) -> bool {
        self.exclude.iter().any(|pattern| pattern.matches_a_part_of(map_path))
    }

    /// Every kind that the file declares, for any map.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        let in_sections = self.for_some_maps.iter().flat_map(|section| &section.declarations.cells);
        self.for_every_map.cells.iter().chain(in_sections)
    }

    pub fn has_sections(&self) -> bool {
        !self.for_some_maps.is_empty()
    }

    /// The pattern of the section that declares all these cells, and the fewest others.
    pub fn section_that_declares(&self, symbols: &BTreeSet<char>) -> Option<&str> {
        if symbols.is_empty() {
            return None;
        }
        let declares_them_all = |section: &&MapsSection| {
            symbols.iter().all(|&symbol| section.declarations.kind(symbol).is_some())
        };
        let sections = self.for_some_maps.iter().filter(declares_them_all);
        let closest_section = sections.min_by_key(|section| section.declarations.cells.len())?;
        Some(closest_section.pattern.as_str())
    }
}

/// The top of a project file, or one of its `[maps]` sections. A setting that is left out is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declarations {
    pub inherit: Option<bool>,
    pub strict: Option<bool>,
    pub allow: Vec<&'static Rule>,
    pub root: Option<PathBuf>,
    pub tab_width: Option<NonZeroU8>,
    pub spaced_cells: Option<bool>,
    pub inner_space: Option<InnerSpace>,
    pub wall_sides: Option<WallSides>,
    pub numbered_walls: Option<bool>,
    pub repeated_keys: Option<bool>,
    pub keys: Vec<DeclaredKey>,
    pub cells: Vec<Kind>,
    pub title: Option<String>,
    pub goal: Option<String>,
    pub lighting: Lighting,
    pub minimap: Option<Minimap>,
    pub walking: Option<Walking>,
    pub sound: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Minimap {
    #[default]
    Whole,
    /// Only what the player has seen.
    Explored,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Walking {
    /// The player starts and stops at once, as in a basic engine.
    #[default]
    Instant,
    Smooth,
}

/// The `[look]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    pub ambient: Option<Rgb>,
    pub fog_color: Option<Rgb>,
    /// The distance is in cells.
    pub fog_distance: Option<f64>,
}

impl Declarations {
    /// Applies the settings of `other` over these. The lists of allowed rules are joined.
    pub fn overlay(&mut self, other: &Self) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            inherit: _,
            strict,
            allow,
            root,
            tab_width,
            spaced_cells,
            inner_space,
            wall_sides,
            numbered_walls,
            repeated_keys,
            keys,
            cells,
            title,
            goal,
            lighting,
            minimap,
            walking,
            sound,
        } = other.clone();
        self.strict = strict.or(self.strict);
        self.allow.extend(allow);
        self.root = root.or(self.root.take());
        self.tab_width = tab_width.or(self.tab_width);
        self.spaced_cells = spaced_cells.or(self.spaced_cells);
        self.inner_space = inner_space.or(self.inner_space);
        self.wall_sides = wall_sides.or(self.wall_sides);
        self.numbered_walls = numbered_walls.or(self.numbered_walls);
        self.repeated_keys = repeated_keys.or(self.repeated_keys);
        self.title = title.or(self.title.take());
        self.goal = goal.or(self.goal.take());
        self.lighting.ambient = lighting.ambient.or(self.lighting.ambient);
        self.lighting.fog_color = lighting.fog_color.or(self.lighting.fog_color);
        self.lighting.fog_distance = lighting.fog_distance.or(self.lighting.fog_distance);
        self.minimap = minimap.or(self.minimap);
        self.walking = walking.or(self.walking);
        self.sound = sound.or(self.sound);
        keys.into_iter().for_each(|key| self.declare_key(key));
        cells.into_iter().for_each(|cell| self.declare_cell(cell));
    }

    pub fn declare_key(&mut self, key: DeclaredKey) {
        self.keys.retain(|earlier| earlier.name != key.name);
        self.keys.push(key);
    }

    pub fn kind(&self, symbol: char) -> Option<&Kind> {
        self.cells.iter().find(|kind| kind.symbol == symbol)
    }

    pub fn declare_cell(&mut self, cell: Kind) {
        self.cells.retain(|earlier| earlier.symbol != cell.symbol);
        self.cells.push(cell);
    }

    pub fn dialect(&self) -> Arc<Dialect> {
        let mut dialect = Dialect {
            legend: Legend::built_in().clone(),
            keys: self.keys.clone(),
            tab_width: self.tab_width,
            spaced_cells: self.spaced_cells.unwrap_or(false),
            inner_space: self.inner_space.unwrap_or_default(),
            wall_sides: self.wall_sides.unwrap_or_default(),
            numbered_walls: self.numbered_walls.unwrap_or(false),
            repeated_keys: self.repeated_keys.unwrap_or(false),
        };
        if dialect.numbered_walls {
            // Only a declared key can have several paths in one line.
            for key in Key::WALLS {
                if dialect.declared_key(key.name()).is_none() {
                    let meaning = KeyMeaning::of(key);
                    dialect.keys.extend(KeyName::new(key.name()).map(|name| DeclaredKey { name, meaning }));
                }
            }
        }
        if !self.cells.is_empty() {
            // The parser enforces the limit for the file alone. If a guess exceeds it, the guessed kinds are dropped.
            let surplus = self.cells.len().saturating_sub(MAX_DECLARED_KINDS);
            let kinds = self.cells[surplus..].iter().map(|kind| with_its_picture(kind, &dialect)).collect();
            dialect.legend = Arc::new(Legend::with_declared(kinds));
        }
        if dialect == **Dialect::plain() { Dialect::plain().clone() } else { Arc::new(dialect) }
    }
}

fn with_its_picture(kind: &Kind, dialect: &Dialect) -> Kind {
    if let Some(key) = kind.key.and_then(|name| picture_key(name, dialect)) {
        return Kind { texture: KindTexture::Setting(key), ..kind.clone() };
    }
    let may_be_numbered =
        dialect.numbered_walls && kind.role == Role::Wall && kind.texture == KindTexture::StandIn;
    match kind.symbol.to_digit(10) {
        Some(number) if may_be_numbered => {
            Kind { texture: KindTexture::Numbered(number as usize - 1), ..kind.clone() }
        }
        _ => kind.clone(),
    }
}

/// The key with this spelling, if it can name a picture.
pub(super) fn picture_key(name: KeyName, dialect: &Dialect) -> Option<Key> {
    let key = match dialect.declared_key(name.as_str()) {
        Some(declared) => declared.key_for_path(),
        None => Key::spelled(name.as_str())?,
    };
    if key.is_ignored() || key == Key::Resolution { None } else { Some(key) }
}
