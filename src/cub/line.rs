//! What each line of a file is.

use super::{Legend, Line, Setting};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Within the map only an empty line is blank: a line of spaces is a row of void.
    Blank,
    Comment,
    Setting(Setting),
    Row,
    Other,
}

impl LineKind {
    /// `within` is whether the line lies between the map's first row and its last.
    pub(super) fn of(text: &str, line: &Line, within: bool) -> Self {
        let whole = &text[line.span.clone()];
        let content = whole.trim();
        if content.is_empty() {
            return if within && !whole.is_empty() { Self::Row } else { Self::Blank };
        }
        if let Some(setting) = Setting::parse(text, line.span.clone(), line.number) {
            return Self::Setting(setting);
        }
        let is_comment = content.starts_with('#') || content.starts_with("//");
        // Within the map, `#0001` is a row with an unknown cell.
        match (is_comment, within) {
            (false, true) if !is_prose(content) => Self::Row,
            (true, false) => Self::Comment,
            _ if looks_like_row(content) => Self::Row,
            (true, true) => Self::Comment,
            (false, _) => Self::Other,
        }
    }
}

/// Words, or a setting with a key that is not known. Taken for a row, its letters would be spawns and its spaces holes.
fn is_prose(content: &str) -> bool {
    let Some(first) = content.chars().next().filter(|c| c.is_alphabetic()) else { return false };
    let has_unknown = || content.chars().any(|c| c != first && !Legend::built_in().knows(c));
    content.contains(['/', ',']) || !content.contains(['0', '1']) && has_unknown()
}

fn looks_like_row(content: &str) -> bool {
    if memchr::memchr2(b'/', b',', content.as_bytes()).is_some() {
        return false;
    }
    let count = |one: u8, other: u8| -> usize {
        // Sums of at most 255 bytes stay in byte lanes.
        let sum = |chunk: &[u8]| chunk.iter().map(|&b| u8::from(b == one || b == other)).sum::<u8>();
        content.as_bytes().chunks(128).map(|chunk| usize::from(sum(chunk))).sum()
    };
    count(b'0', b'1') * 2 > content.chars().count() - count(b' ', b'\t')
        || content.starts_with(|c: char| c.is_ascii_digit())
            && content.chars().all(|c| Legend::built_in().knows(c))
}
