//! What one project adds to the format: cells, keys and ways to lay out rows.

use std::num::NonZeroU8;
use std::sync::{Arc, LazyLock};

use super::{FLOOR_SYMBOL, Key, KeyName, Legend, WALL_SYMBOL};
use crate::format::geometry::Compass;

/// What a space means where it does not join the outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InnerSpace {
    #[default]
    Void,
    Floor,
    Wall,
}

impl InnerSpace {
    /// The cell that such a space is read as.
    pub fn symbol(self) -> Option<char> {
        match self {
            Self::Void => None,
            Self::Floor => Some(FLOOR_SYMBOL),
            Self::Wall => Some(WALL_SYMBOL),
        }
    }
}

/// What `NO` is the north side of. The subject does not say, and engines differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum WallSides {
    /// You see NO when you look north
    #[default]
    Room,
    /// You see NO when you look south
    Block,
}

impl WallSides {
    /// The key of the wall that you see when you look this way.
    pub fn key_seen(self, looking: Compass) -> Key {
        let side = if self == Self::Room { looking } else { looking.clockwise().clockwise() };
        match side {
            Compass::North => Key::North,
            Compass::East => Key::East,
            Compass::South => Key::South,
            Compass::West => Key::West,
        }
    }

    /// The way to look to see this key's wall. `None` for a key that is not a wall's.
    pub fn direction_to_see(self, key: Key) -> Option<Compass> {
        Compass::ALL.into_iter().find(|&looking| self.key_seen(looking) == key)
    }
}

/// What a dialect says that a key of its own is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyMeaning {
    North,
    South,
    West,
    East,
    Floor,
    Ceiling,
    Door,
    Item,
    Picture,
    Ignored,
}

impl KeyMeaning {
    /// The meaning to declare for a key, so that it sets the same thing as before.
    pub fn of(key: Key) -> Self {
        match key {
            Key::North => Self::North,
            Key::South => Self::South,
            Key::West => Self::West,
            Key::East => Self::East,
            Key::Floor | Key::FloorTexture => Self::Floor,
            Key::Ceiling | Key::CeilingTexture => Self::Ceiling,
            Key::Door => Self::Door,
            Key::Item => Self::Item,
            Key::Picture(_) => Self::Picture,
            Key::Resolution | Key::Ignored(_) => Self::Ignored,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeclaredKey {
    pub name: KeyName,
    pub meaning: KeyMeaning,
}

impl DeclaredKey {
    /// The key that a line with this spelling sets, if its value is a path.
    pub fn key_for_path(&self) -> Key {
        let key = self.key_for_color();
        // `F` and `C` themselves take a path too, and give way to `FT` and `CT` whether they are declared or not.
        if key.name() == self.name.as_str() {
            return key;
        }
        key.overridden_by().unwrap_or(key)
    }

    /// The key that a line with this spelling sets, if its value is not a path.
    pub fn key_for_color(&self) -> Key {
        match self.meaning {
            KeyMeaning::North => Key::North,
            KeyMeaning::South => Key::South,
            KeyMeaning::West => Key::West,
            KeyMeaning::East => Key::East,
            KeyMeaning::Floor => Key::Floor,
            KeyMeaning::Ceiling => Key::Ceiling,
            KeyMeaning::Door => Key::Door,
            KeyMeaning::Item => Key::Item,
            KeyMeaning::Picture => Key::Picture(self.name),
            KeyMeaning::Ignored => Key::Ignored(self.name),
        }
    }
}

/// All that decides how a map's text is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub legend: Arc<Legend>,
    pub keys: Vec<DeclaredKey>,
    /// The number of columns from one tab stop to the next. Without it, a tab before a cell is a mistake.
    pub tab_width: Option<NonZeroU8>,
    /// Whether a map may have a space between each two cells, as in `1 1 0 1`.
    pub spaced_cells: bool,
    pub inner_space: InnerSpace,
    pub wall_sides: WallSides,
    /// Whether the paths of a wall's key are for the walls `1`, `2`, `3` and so on, and are not frames.
    pub numbered_walls: bool,
    /// Whether a key that names a picture may come again, to add more paths.
    pub repeated_keys: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            legend: Legend::built_in().clone(),
            keys: Vec::new(),
            tab_width: None,
            spaced_cells: false,
            inner_space: InnerSpace::Void,
            wall_sides: WallSides::Room,
            numbered_walls: false,
            repeated_keys: false,
        }
    }
}

static PLAIN: LazyLock<Arc<Dialect>> = LazyLock::new(Arc::default);

impl Dialect {
    /// The dialect that declares nothing.
    pub fn plain() -> &'static Arc<Self> {
        &PLAIN
    }

    /// The declared key with this spelling or, failing that, with this spelling in another letter case.
    pub fn declared_key(&self, word: &str) -> Option<&DeclaredKey> {
        if word.contains(char::is_whitespace) {
            return self.declared_key_spelled(&Vec::from_iter(word.split_whitespace()).join(" "));
        }
        self.declared_key_spelled(word)
    }

    fn declared_key_spelled(&self, word: &str) -> Option<&DeclaredKey> {
        let exact = self.keys.iter().find(|key| key.name.as_str() == word);
        exact.or_else(|| self.keys.iter().find(|key| key.name.as_str().eq_ignore_ascii_case(word)))
    }

    /// What the key sets, in words.
    pub fn meaning_of(&self, key: Key) -> &'static str {
        let Some(looking) = self.wall_sides.direction_to_see(key) else { return key.meaning() };
        WallSides::Room.key_seen(looking).meaning()
    }

    /// How a new line should spell the key. The subject's keys keep the subject's spelling.
    pub fn spelling_of<'a>(&'a self, key: &'a Key) -> &'a str {
        if key.is_standard() {
            return key.name();
        }
        match self.keys.iter().find(|declared| declared.key_for_path() == *key) {
            Some(declared) => declared.name.as_str(),
            None => key.name(),
        }
    }
}

#[cfg(test)]
impl Dialect {
    /// A dialect with these kinds, which have no textures, and these keys.
    pub fn declaring(kinds: &[(char, super::Role)], keys: &[(&str, KeyMeaning)]) -> Self {
        let kinds = kinds.iter().map(|&(symbol, role)| super::Kind::declared(symbol, role));
        let keys =
            keys.iter().map(|&(name, meaning)| DeclaredKey { name: KeyName::new(name).unwrap(), meaning });
        Self {
            legend: Arc::new(Legend::with_declared(kinds.collect())),
            keys: keys.collect(),
            ..Self::default()
        }
    }
}
