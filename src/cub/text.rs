//! Text as people save it: encodings, line ends, and places in it.

use std::fmt;
use std::ops::Range;

/// Byte offsets into a map's text, always on character boundaries.
pub type Span = Range<usize>;

/// A UTF-8 byte-order mark stays in the text, so that saving keeps it. It takes no column.
pub const BOM: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16,
    /// Some bytes became U+FFFD, so writing the text back would lose them.
    Undecodable,
}

pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let (text, used, replaced) = encoding_rs::UTF_8.decode(bytes);
    let encoding = match (replaced, used == encoding_rs::UTF_8) {
        (true, _) => Encoding::Undecodable,
        (false, true) => Encoding::Utf8,
        (false, false) => Encoding::Utf16,
    };
    let mark = if bytes.starts_with(BOM.as_bytes()) { BOM } else { "" };
    ([mark, &text].concat(), encoding)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counts from 1.
    pub number: usize,
    /// Without the line end.
    pub span: Span,
    /// Where the next line starts.
    pub next: usize,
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
        let ending = if rest[length..].starts_with(b"\r\n") { 2 } else { usize::from(length < rest.len()) };
        let span = start..start + length;
        start = span.end + ending;
        number += 1;
        Some(Line { number, span, next: start })
    })
}

/// A line and a column, both from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// An index of a text's lines, to turn offsets into places.
pub struct Places<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut starts: Vec<usize> = lines(text).map(|line| line.span.start).collect();
        if starts.is_empty() || text.ends_with(['\n', '\r']) {
            starts.push(text.len());
        }
        Self { text, starts }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).max(1)
    }

    pub fn of(&self, offset: usize) -> Place {
        let line = self.line_of(offset);
        let start = self.starts[line - 1].min(offset);
        Place { line, column: self.text[start..offset].chars().count() + 1 }
    }

    /// The line of that number, without its line end.
    pub fn line(&self, number: usize) -> Option<Span> {
        let start = *self.starts.get(number.checked_sub(1)?)?;
        let next = self.starts.get(number).copied().unwrap_or(self.text.len());
        Some(start..start + self.text[start..next].trim_end_matches(['\n', '\r']).len())
    }
}

/// Swaps, one for one, each character that a terminal or a CI log would act on for one that it shows.
pub fn printable_chars(text: &str) -> impl Iterator<Item = char> {
    text.char_indices().map(|(at, c)| match c {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        // GitHub's runner takes `##[` anywhere in a line for a command.
        '[' if text[..at].ends_with("##") => '\u{27e6}',
        _ => c,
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
        let found: Vec<_> = lines(text).map(|line| &text[line.span]).collect();
        assert_eq!(found, ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn columns_count_characters_and_skip_the_mark() {
        let text = "\u{feff}éa\r\n語b\n";
        let places = Places::new(text);
        assert_eq!(places.of(0), Place::START);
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
