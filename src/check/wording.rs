//! Small pieces that messages are made of.

use std::fmt;

/// A message quotes at most this many characters of the user's text.
const MAX_QUOTED: usize = 100;

/// Reads as in "1 wall" and "2 walls".
pub(super) struct Counted<'a>(pub usize, pub &'a str);

impl fmt::Display for Counted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self(count, noun) = *self;
        if count == 1 { write!(formatter, "1 {noun}") } else { write!(formatter, "{count} {noun}s") }
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    Counted(count, noun).to_string()
}

/// The user's text in backticks, cut to a length that fits a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Like `quoted`, but it is the start that is cut.
pub(super) fn quoted_ending(text: &str) -> String {
    match text.char_indices().nth_back(MAX_QUOTED - 1) {
        Some((start, _)) if start > 0 => format!("`…{}`", &text[start..]),
        _ => format!("`{text}`"),
    }
}
