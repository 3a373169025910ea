//! Guesses which key a line that is not a setting was meant to have.

use crate::format::cub::{Key, Line, Span, looks_like_path};

/// Only this many characters of a word are compared with the keys.
const MAX_COMPARED: usize = 12;

/// A line that is not a setting, split as if it were one.
#[derive(Clone)]
pub struct UnknownLine<'a> {
    pub number: usize,
    pub word: &'a str,
    pub word_span: Span,
    value: &'a str,
}

impl<'a> UnknownLine<'a> {
    pub fn new(text: &'a str, line: &Line) -> Self {
        let content = text[line.span.clone()].trim_start();
        let (word, value) = split_after_key_and_mark(content)
            .or(content.split_once(char::is_whitespace))
            .unwrap_or((content, ""));
        let start = line.span.end - content.len();
        Self { number: line.number, word, word_span: start..start + word.len(), value: value.trim() }
    }

    /// Whether the first word is a path or a colour, or has one glued to it.
    pub fn word_holds_a_value(&self) -> bool {
        self.word.contains(['/', ','])
    }

    /// The key that suits the value, and is at most one typo from the word or starts it. A missing key wins.
    pub fn nearest_key(&self, missing_keys: &[Key]) -> Option<Key> {
        let word = self.word.chars().take(MAX_COMPARED).collect::<String>().to_ascii_uppercase();
        let mut candidates = Vec::new();
        for key in Key::ALL {
            if self.value_suits(key, word.len())
                && let Some(likeness) = Likeness::of(&word, key)
            {
                candidates.push((key, likeness));
            }
        }
        let best =
            candidates.into_iter().min_by_key(|&(key, likeness)| (!missing_keys.contains(&key), likeness));
        best.map(|(key, _)| key)
    }

    fn value_suits(&self, key: Key, word_length: usize) -> bool {
        let is_path = looks_like_path(self.value);
        let is_color =
            self.value.contains(',') && self.value.starts_with(|first: char| first.is_ascii_digit());
        // A word of two letters before a path is more likely a wall's key, and a long one alone is a title.
        match key {
            Key::Floor | Key::Ceiling => is_color || is_path && word_length > "NO".len(),
            Key::Resolution => self.value.starts_with(|first: char| first.is_ascii_digit()) && !is_color,
            _ => is_path || self.value.is_empty() && key.is_standard() && word_length <= "NOO".len(),
        }
    }
}

/// Splits `NO:./wall.xpm` or `F=1,2,3`, but not `C:\wall.xpm`.
fn split_after_key_and_mark(content: &str) -> Option<(&str, &str)> {
    let (key, value) = content.split_once([':', '='])?;
    if Key::spelled(key).is_none() || value.starts_with('\\') {
        return None;
    }
    Some(content.split_at(content.len() - value.len()))
}

/// How a word is like a key. The closest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    OneTypoAway,
    SpelledOut,
}

impl Likeness {
    fn of(upper_case_word: &str, key: Key) -> Option<Self> {
        if strsim::osa_distance(upper_case_word, key.name()) <= 1 {
            return Some(Self::OneTypoAway);
        }
        // `SPRITE` is `S` spelled out, and `SKYBOX` is not.
        let start = if key == Key::Item { "SP" } else { key.name() };
        if upper_case_word.starts_with(start) { Some(Self::SpelledOut) } else { None }
    }
}
