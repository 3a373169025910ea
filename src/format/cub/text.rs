//! Text as people save it: encodings, line ends, and positions in it.

use std::fmt;
use std::ops::Range;

/// Byte offsets into a map's text, always on character boundaries.
pub type Span = Range<usize>;

/// A UTF-8 byte-order mark stays in the text, so that saving keeps it. It takes no column.
pub const BOM: &str = "\u{feff}";

/// Unicode has a picture of each control character, in order, from this code on.
const FIRST_CONTROL_PICTURE: u32 = 0x2400;
const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16,
    /// Some bytes became U+FFFD, so writing the text back would lose them.
    Undecodable,
}

/// Reads UTF-8, or UTF-16 if a byte-order mark says so.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let (text, actual_encoding, has_replacements) = encoding_rs::UTF_8.decode(bytes);
    let encoding = if has_replacements {
        Encoding::Undecodable
    } else if actual_encoding == encoding_rs::UTF_8 {
        Encoding::Utf8
    } else {
        Encoding::Utf16
    };
    let mark = if bytes.starts_with(BOM.as_bytes()) { BOM } else { "" };
    ([mark, &text].concat(), encoding)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The first line is number 1.
    pub number: usize,
    /// The span leaves out the line end.
    pub span: Span,
    /// Where the next line starts.
    pub next: usize,
}

impl Line {
    /// Only a text's last line can lack one.
    pub fn has_line_end(&self) -> bool {
        self.span.end < self.next
    }
}

/// Lines end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line> {
    let mut start = if text.starts_with(BOM) { BOM.len() } else { 0 };
    let mut number = 0;
    std::iter::from_fn(move || {
        let rest = &text.as_bytes()[start..];
        if rest.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line_end_length = match rest[length..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let span = start..start + length;
        start = span.end + line_end_length;
        number += 1;
        Some(Line { number, span, next: start })
    })
}

/// Whether two texts differ at most in what text editors change unasked: line ends and a byte-order mark.
pub fn have_the_same_lines(one: &str, other: &str) -> bool {
    one == other || lines(one).map(|line| &one[line.span]).eq(lines(other).map(|line| &other[line.span]))
}

/// A line and a column, both from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TextPosition {
    pub line: usize,
    pub column: usize,
}

impl TextPosition {
    pub const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for TextPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}

/// An index of a text's lines, to turn offsets into text positions.
pub struct TextPositions<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> TextPositions<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut line_starts: Vec<usize> = lines(text).map(|line| line.span.start).collect();
        if line_starts.is_empty() || text.ends_with(['\n', '\r']) {
            line_starts.push(text.len());
        }
        Self { text, line_starts }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset).max(1)
    }

    pub fn of(&self, offset: usize) -> TextPosition {
        let line = self.line_of(offset);
        let start = self.line_starts[line - 1].min(offset);
        TextPosition { line, column: self.text[start..offset].chars().count() + 1 }
    }

    /// The line of that number, without its line end.
    pub fn line(&self, number: usize) -> Option<Span> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        let next = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        Some(start..start + self.text[start..next].trim_end_matches(['\n', '\r']).len())
    }
}

/// Swaps, one for one, each character that a terminal or a CI log would act on for one that it shows.
pub fn printable_chars(text: &str) -> impl Iterator<Item = char> {
    text.char_indices().map(|(offset, character)| match character {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(FIRST_CONTROL_PICTURE + u32::from(character)).unwrap_or(REPLACEMENT),
        // These are the other controls, the line separators, and the marks that reverse the direction of text.
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => REPLACEMENT,
        // GitHub's runner takes `##[` anywhere in a line for a command.
        '[' if text[..offset].ends_with("##") => '⟦',
        _ => character,
    })
}

pub fn printable(text: impl fmt::Display) -> String {
    printable_chars(&text.to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let text = "\u{feff}a\r\nb\rc\n\nd";
        let line_texts: Vec<_> = lines(text).map(|line| &text[line.span]).collect();
        assert_eq!(line_texts, ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn columns_count_characters_and_skip_the_mark() {
        let text = "\u{feff}éa\r\n語b\n";
        let places = TextPositions::new(text);
        assert_eq!(places.of(0), TextPosition::START);
        assert_eq!(places.of(text.find('a').unwrap()).to_string(), "1:2");
        assert_eq!(places.of(text.find('b').unwrap()).to_string(), "2:2");
        assert_eq!(places.of(text.len()).to_string(), "3:1");
    }

    #[test]
    fn decoding_tells_whether_the_text_can_be_written_back() {
        assert_eq!(decode(b"\xef\xbb\xbf1"), ("\u{feff}1".into(), Encoding::Utf8));
        assert_eq!(decode(b"\xff\xfe1\x00"), ("1".into(), Encoding::Utf16));
        assert_eq!(decode(b"1\xe9"), ("1\u{fffd}".into(), Encoding::Undecodable));
    }
}
