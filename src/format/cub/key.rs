//! The keys that a map's settings can have.

use std::fmt;

/// The spelling of a key that a dialect declares. It is stored inline, so that a `Key` can be copied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyName {
    bytes: [u8; Self::MAX_BYTES],
    length: u8,
}

impl KeyName {
    pub const MAX_BYTES: usize = 30;

    /// A name is one visible word that does not start a comment. A space and one character may follow, as in `SP G`.
    pub fn new(name: &str) -> Option<Self> {
        let is_word =
            |word: &str| !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || c.is_control());
        let has_the_form = match name.split_once(' ') {
            Some((word, symbol)) => is_word(word) && is_word(symbol) && symbol.chars().count() == 1,
            None => is_word(name),
        };
        if !has_the_form || name.len() > Self::MAX_BYTES || super::line::starts_like_comment(name) {
            return None;
        }
        let mut bytes = [0; Self::MAX_BYTES];
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        Some(Self { bytes, length: name.len() as u8 })
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).expect("the bytes were copied from a string")
    }
}

impl fmt::Debug for KeyName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// What a setting sets. Several spellings can stand for one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    North,
    South,
    West,
    East,
    Floor,
    Ceiling,
    FloorTexture,
    CeilingTexture,
    Door,
    Item,
    Resolution,
    /// A dialect declares that this key names a picture, which a kind of cell may show.
    Picture(KeyName),
    /// A dialect declares that this key may come any number of times, with any value.
    Ignored(KeyName),
}

impl Key {
    /// The keys that need no declaring.
    pub const ALL: [Self; 11] = [
        Self::North,
        Self::South,
        Self::West,
        Self::East,
        Self::Floor,
        Self::Ceiling,
        Self::FloorTexture,
        Self::CeilingTexture,
        Self::Door,
        Self::Item,
        Self::Resolution,
    ];

    /// In the subject's order.
    pub const WALLS: [Self; 4] = [Self::North, Self::South, Self::West, Self::East];

    /// The spellings that need no declaring. The usual one is first.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::North => &["NO"],
            Self::South => &["SO"],
            Self::West => &["WE"],
            Self::East => &["EA"],
            Self::Floor => &["F"],
            Self::Ceiling => &["C"],
            Self::FloorTexture => &["FT"],
            Self::CeilingTexture => &["CT"],
            Self::Door => &["DO", "D", "DOOR", "DR"],
            Self::Item => &["S"],
            Self::Resolution => &["R"],
            Self::Picture(_) | Self::Ignored(_) => &[],
        }
    }

    /// The usual spelling.
    pub fn name(&self) -> &str {
        match self {
            Self::Picture(name) | Self::Ignored(name) => name.as_str(),
            built_in => built_in.spellings()[0],
        }
    }

    /// What the key sets by default. For a map's wall, ask `Dialect::meaning_of`.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::North => "the texture of the wall that you see when you look north",
            Self::South => "the texture of the wall that you see when you look south",
            Self::West => "the texture of the wall that you see when you look west",
            Self::East => "the texture of the wall that you see when you look east",
            Self::Floor => "the floor's colour",
            Self::Ceiling => "the ceiling's colour",
            Self::FloorTexture => "the floor's texture",
            Self::CeilingTexture => "the ceiling's texture",
            Self::Door => "the door's texture",
            Self::Item => "the item's picture",
            Self::Resolution => "the window's width and height",
            Self::Picture(_) => "a picture that this project declares",
            Self::Ignored(_) => "a setting that this project declares, which cub3d ignores",
        }
    }

    /// Whether the current subject has this key. It requires all that it has.
    pub fn is_standard(self) -> bool {
        self.is_for_a_wall() || self.takes_color()
    }

    pub fn is_for_a_wall(self) -> bool {
        matches!(self, Self::North | Self::South | Self::West | Self::East)
    }

    pub fn is_ignored(self) -> bool {
        matches!(self, Self::Ignored(_))
    }

    /// The key that makes this one optional, and wins over it.
    pub fn overridden_by(self) -> Option<Self> {
        match self {
            Self::Floor => Some(Self::FloorTexture),
            Self::Ceiling => Some(Self::CeilingTexture),
            _ => None,
        }
    }

    pub fn takes_color(self) -> bool {
        matches!(self, Self::Floor | Self::Ceiling)
    }

    /// The built-in key with this spelling, in any letter case.
    pub fn spelled(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.spellings().iter().any(|name| name.eq_ignore_ascii_case(word)))
    }

    /// The key that starts a word such as `NO./wall.xpm` or `F220,100,0`.
    pub(super) fn glued_to(word: &str) -> Option<Self> {
        for key in Self::ALL {
            let Some((start, rest)) = word.split_at_checked(key.name().len()) else { continue };
            if !start.eq_ignore_ascii_case(key.name()) {
                continue;
            }
            let is_glued_path = key.is_for_a_wall() && rest.starts_with(['.', '/']);
            let is_glued_color = key.takes_color() && starts_with_number_and_comma(rest);
            if is_glued_path || is_glued_color {
                return Some(key);
            }
        }
        None
    }
}

fn starts_with_number_and_comma(text: &str) -> bool {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    after_number.len() < text.len() && after_number.starts_with(',')
}
