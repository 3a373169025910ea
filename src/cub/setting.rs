//! One line of settings: its key, and where its value lies.

use super::{Legend, Span};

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
}

impl Key {
    pub const ALL: [Self; 11] = {
        use Key::*;
        [North, South, West, East, Floor, Ceiling, FloorTexture, CeilingTexture, Door, Item, Resolution]
    };

    /// The usual spelling first.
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
        }
    }

    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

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
        }
    }

    /// Whether the current subject has this key. It requires all that it has.
    pub fn is_standard(self) -> bool {
        self <= Self::Ceiling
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

    fn spelled(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.spellings().iter().any(|name| name.eq_ignore_ascii_case(word)))
    }

    /// The key that starts a word such as `NO./wall.xpm` or `F220,100,0`.
    fn glued_to(word: &str) -> Option<Self> {
        let split = |at| word.split_at_checked(at).and_then(|(key, rest)| Some((Self::spelled(key)?, rest)));
        let starts_color = |rest: &str| {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            after.len() < rest.len() && after.starts_with(',')
        };
        let wall = split(2).filter(|&(key, rest)| key <= Self::East && rest.starts_with(['.', '/']));
        let color = split(1).filter(|&(key, rest)| key.takes_color() && starts_color(rest));
        wall.or(color).map(|(key, _)| key)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: Key,
    pub line: usize,
    pub key_span: Span,
    /// The rest of the line, trimmed. Empty when the key stands alone.
    pub value: Span,
}

impl Setting {
    pub fn parse(text: &str, span: Span, line: usize) -> Option<Self> {
        let content = text[span.clone()].trim_start();
        let start = span.end - content.len();
        if !content.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let word = content.split(char::is_whitespace).next()?;
        let (key, length) = match Key::spelled(word) {
            Some(key) => (key, word.len()),
            None => Key::glued_to(word).map(|key| (key, key.name().len()))?,
        };
        let rest = content[length..].trim_start();
        let value = rest.trim_end();
        let is_cells = |text: &str| !text.is_empty() && text.chars().all(|c| Legend::built_in().knows(c));
        if length == 1 && is_cells(word) && is_cells(value) {
            return None;
        }
        let value_start = if value.is_empty() { start + length } else { span.end - rest.len() };
        Some(Self {
            key,
            line,
            key_span: start..start + length,
            value: value_start..value_start + value.len(),
        })
    }

    pub fn span(&self) -> Span {
        self.key_span.start..self.value.end
    }

    /// The span of the path inside any quotes, if the value is one.
    pub fn path_span(&self, text: &str) -> Option<Span> {
        let value = &text[self.value.clone()];
        let has_extension = || value.split('.').skip(1).any(|after| after.starts_with(char::is_alphabetic));
        let is_color = self.key.takes_color() && !value.contains(['/', '\\']) && !has_extension();
        if is_color || self.key == Key::Resolution {
            return None;
        }
        let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
        let inner = quotes.into_iter().find_map(|(open, close)| {
            let inner = value.strip_prefix(open)?.strip_suffix(close)?;
            Some(self.value.start + open.len_utf8()..self.value.start + open.len_utf8() + inner.len())
        });
        Some(inner.unwrap_or(self.value.clone()))
    }

    /// The texture that this setting names, without quotes and with forward slashes.
    pub fn path(&self, text: &str) -> Option<String> {
        self.path_span(text).filter(|span| !span.is_empty()).map(|span| text[span].replace('\\', "/"))
    }
}

/// Two whole numbers above 0. Huge ones saturate, since the display clamps them anyway.
pub fn parse_resolution(value: &str) -> Option<[u32; 2]> {
    let side = |word: &str| {
        let number = word.bytes().all(|b| b.is_ascii_digit()).then(|| word.parse().unwrap_or(u32::MAX));
        number.filter(|&number| number > 0)
    };
    let mut words = value.split_whitespace();
    let size = [side(words.next()?)?, side(words.next()?)?];
    words.next().is_none().then_some(size)
}
