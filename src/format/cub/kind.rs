//! A kind of cell: one row of a map's legend.

use std::path::PathBuf;

use super::{Behavior, Key, KeyName, Rgb};
use crate::format::geometry::Compass;

/// The symbols that mean the same in every legend.
pub const VOID_SYMBOL: char = ' ';
pub const WALL_SYMBOL: char = '1';
pub const FLOOR_SYMBOL: char = '0';

/// A dialect may give these symbols another meaning.
pub(super) const ITEM_SYMBOL: char = '2';
pub(super) const DOOR_SYMBOL: char = 'D';

pub fn spawn_symbol(facing: Compass) -> char {
    match facing {
        Compass::North => 'N',
        Compass::East => 'E',
        Compass::South => 'S',
        Compass::West => 'W',
    }
}

/// What a cell is to the rules, the player and the renderer.
///
/// A legend lists its kinds in this order, which makes each property below one unbroken range of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Void,
    /// The legend does not have the character. It closes the map as a wall does.
    Unknown,
    Wall,
    /// A thing stands on the floor, and the player cannot pass it.
    SolidProp,
    /// A thing stands on the floor, and the player walks through it.
    Prop,
    Item,
    Door,
    Floor,
    Spawn,
}

impl Role {
    pub const COUNT: usize = Self::Spawn as usize + 1;

    pub fn name(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Unknown => "unknown cell",
            Self::Wall => "wall",
            Self::SolidProp | Self::Prop => "prop",
            Self::Item => "item",
            Self::Door => "door",
            Self::Floor => "floor",
            Self::Spawn => "spawn",
        }
    }

    /// Whether the cell closes the map, so that floor may lie beside it.
    pub fn closes_the_map(self) -> bool {
        matches!(self, Self::Unknown | Self::Wall)
    }

    /// Whether the cell has floor, with or without something on it. Rays pass through these cells and no others.
    pub fn has_floor(self) -> bool {
        self >= Self::SolidProp
    }

    /// Whether the player can stand in the cell. A door counts, since it opens.
    pub fn is_walkable(self) -> bool {
        self >= Self::Prop
    }
}

/// Where a kind's picture comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KindTexture {
    /// The kind has no picture of its own.
    None,
    /// Each face shows the picture of `NO`, `SO`, `WE` or `EA`.
    ByDirection,
    /// Like `ByDirection`, with the path that has this index in each of the four lines.
    Numbered(usize),
    /// The map's setting with this key names the picture. A declared key may name several, as frames.
    Setting(Key),
    /// The dialect names this file.
    File(PathBuf),
    /// The kind is declared with no picture, so it gets a built-in one that suits its role.
    StandIn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The character that stands for the kind in a map's text.
    pub symbol: char,
    pub role: Role,
    /// What the project file calls the kind. It is safe to print.
    pub name: Option<String>,
    pub behavior: Behavior,
    /// Only a spawn has a direction.
    pub facing: Option<Compass>,
    pub texture: KindTexture,
    /// The key that the project file names for the picture. The dialect turns it into `texture`.
    pub key: Option<KeyName>,
    /// How many frames of an animation the picture holds. It is 1 for an ordinary picture.
    pub frames: u32,
    /// How many of those frames stand in one row. By default all do.
    pub columns: Option<u32>,
    /// The colour of the light that the cell gives.
    pub light: Option<Rgb>,
    /// Whether a dialect declares the kind.
    pub is_declared: bool,
}

impl Kind {
    pub fn new(symbol: char, role: Role, texture: KindTexture) -> Self {
        Self {
            symbol,
            role,
            name: None,
            behavior: Behavior::default(),
            facing: None,
            texture,
            key: None,
            frames: 1,
            columns: None,
            light: None,
            is_declared: false,
        }
    }

    /// A kind that a dialect declares, with the picture that it has if the dialect names none.
    pub fn declared(symbol: char, role: Role) -> Self {
        let texture = match role {
            Role::Door if symbol == DOOR_SYMBOL => KindTexture::Setting(Key::Door),
            Role::Item | Role::Prop | Role::SolidProp if symbol == ITEM_SYMBOL => {
                KindTexture::Setting(Key::Item)
            }
            _ => KindTexture::StandIn,
        };
        Self { is_declared: true, ..Self::new(symbol, role, texture) }
    }

    pub(super) fn spawn(facing: Compass) -> Self {
        Self { facing: Some(facing), ..Self::new(spawn_symbol(facing), Role::Spawn, KindTexture::None) }
    }

    /// The kind's own name, or else its role's.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.role.name())
    }
}
