//! One line of settings: its key, and where its value lies.

use super::{ColorFault, DeclaredKey, Dialect, Key, Span, parse_color};

const QUOTE_PAIRS: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: Key,
    pub line: usize,
    pub key_span: Span,
    /// The rest of the line, trimmed. It is empty when the key stands alone.
    pub value: Span,
    /// Whether the dialect declares the key as the line spells it, in some letter case.
    pub is_declared: bool,
    /// The values of the later lines that add paths to this one. Only those in `Map::settings` have any.
    pub repeats: Vec<Span>,
}

impl Setting {
    /// Reads the line that has this span and this number.
    pub fn parse_in(text: &str, span: Span, line: usize, dialect: &Dialect) -> Option<Self> {
        let content = text[span.clone()].trim_start();
        if !may_start_with_key(content, dialect) {
            return None;
        }
        let first_word = content.split(char::is_whitespace).next()?;
        let (declared, mut key_length) = match declared_pair(content, first_word, dialect) {
            Some((declared, length)) => (Some(declared), length),
            None => (dialect.declared_key(first_word), first_word.len()),
        };
        let key = if let Some(declared) = declared {
            let has_path = looks_like_path(&content[key_length..]);
            if has_path { declared.key_for_path() } else { declared.key_for_color() }
        } else if let Some(key) = Key::spelled(first_word) {
            key
        } else {
            let key = Key::glued_to(first_word)?;
            key_length = key.name().len();
            key
        };

        let key_start = span.end - content.len();
        let key_end = key_start + key_length;
        let rest = content[key_length..].trim_start();
        let value_start = if rest.is_empty() { key_end } else { span.end - rest.len() };
        let value = value_start..value_start + rest.trim_end().len();
        let is_declared = declared.is_some();
        let setting =
            Self { key, line, key_span: key_start..key_end, value, is_declared, repeats: Vec::new() };
        if setting.is_really_a_row(text, dialect) {
            return None;
        }
        Some(setting)
    }

    /// A key can be spelled with cells, as in the row `S 101`.
    fn is_really_a_row(&self, text: &str, dialect: &Dialect) -> bool {
        let legend = &dialect.legend;
        let written_key = &text[self.key_span.clone()];
        let value = &text[self.value.clone()];
        if !legend.knows_all(written_key) || !legend.knows_all(value) {
            return false;
        }
        let is_color = self.key.takes_color() && parse_color(value).is_ok();
        let is_resolution = self.key == Key::Resolution && parse_resolution(value).is_some();
        if is_color || is_resolution {
            return false;
        }
        let is_one_cell_before_others = written_key.len() == 1 && !value.is_empty();
        let is_digits = written_key.bytes().all(|byte| byte.is_ascii_digit());
        is_one_cell_before_others || is_digits || written_key.chars().any(|symbol| legend.declares(symbol))
    }

    /// Whether the line may be a sentence that only starts like a key, as `we start here` does.
    pub fn may_be_prose(&self, text: &str) -> bool {
        let value = &text[self.value.clone()];
        let is_color = value.starts_with(|first: char| first.is_ascii_digit())
            || matches!(parse_color(value), Err((ColorFault::Hex(_), _)));
        if self.key.is_ignored() || is_color || looks_like_path(value) || !value.contains(char::is_alphabetic)
        {
            return false;
        }
        value.contains(' ') || text[self.key_span.clone()].contains(char::is_lowercase)
    }

    pub fn span(&self) -> Span {
        self.key_span.start..self.value.end
    }

    /// The span of each path, inside any quotes. Empty if the value is of another sort.
    ///
    /// Only a declared key can have several paths in one line, or numbers after a path.
    pub fn path_spans(&self, text: &str) -> Vec<Span> {
        let is_color = self.key.takes_color() && !looks_like_path(&text[self.value.clone()]);
        if is_color || self.key == Key::Resolution || self.key.is_ignored() {
            return Vec::new();
        }
        let spans_in = |value: &Span| {
            let files = if self.is_declared { file_spans(text, value.clone()) } else { Vec::new() };
            if files.is_empty() { vec![inside_quotes(text, value.clone())] } else { files }
        };
        [&self.value].into_iter().chain(&self.repeats).flat_map(spans_in).collect()
    }

    /// The span of the first path, if the value is one.
    pub fn path_span(&self, text: &str) -> Option<Span> {
        self.path_spans(text).into_iter().next()
    }

    /// The textures that this setting names, without quotes and with forward slashes.
    pub fn paths(&self, text: &str) -> Vec<String> {
        let spans = self.path_spans(text).into_iter().filter(|span| !span.is_empty());
        spans.map(|span| text[span].replace('\\', "/")).collect()
    }

    /// The first of `paths`.
    pub fn path(&self, text: &str) -> Option<String> {
        self.paths(text).into_iter().next()
    }
}

/// A quick test that avoids searching a long row for the end of its first word.
fn may_start_with_key(content: &str, dialect: &Dialect) -> bool {
    let Some(first) = content.chars().next() else { return false };
    first.is_ascii_alphabetic() || dialect.keys.iter().any(|key| key.name.as_str().starts_with(first))
}

/// Finds a declared key of two words, such as `SP G`, and its length in the line.
fn declared_pair<'a>(
    content: &str,
    first_word: &str,
    dialect: &'a Dialect,
) -> Option<(&'a DeclaredKey, usize)> {
    let mut rest = content[first_word.len()..].trim_start().chars();
    rest.next()?;
    if !rest.as_str().starts_with(char::is_whitespace) {
        return None;
    }
    let length = content.len() - rest.as_str().len();
    Some((dialect.declared_key(&content[..length])?, length))
}

/// The span of each word that names a file. Numbers after a file, such as its size, are skipped.
///
/// Empty if there is any other word, since the value is then one path with spaces in it.
pub fn file_spans(text: &str, value: Span) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut word_start = value.start;
    for word in text[value].split([' ', '\t', ',', ';']) {
        let span = inside_quotes(text, word_start..word_start + word.len());
        word_start += word.len() + 1;
        if ends_in_extension(&text[span.clone()]) {
            spans.push(span);
            continue;
        }
        let is_number = word.split('x').all(|part| part.parse::<f64>().is_ok());
        if !word.is_empty() && (spans.is_empty() || !is_number) {
            return Vec::new();
        }
    }
    spans
}

/// A path has a slash, or a dot and then a letter.
pub fn looks_like_path(value: &str) -> bool {
    let mut parts_after_dots = value.split('.').skip(1);
    value.contains(['/', '\\']) || parts_after_dots.any(|part| part.starts_with(char::is_alphabetic))
}

fn ends_in_extension(path: &str) -> bool {
    let Some((_, extension)) = path.rsplit_once('.') else { return false };
    extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
}

fn inside_quotes(text: &str, span: Span) -> Span {
    for (opening, closing) in QUOTE_PAIRS {
        let Some(rest) = text[span.clone()].strip_prefix(opening) else { continue };
        if rest.ends_with(closing) {
            return span.start + opening.len_utf8()..span.end - closing.len_utf8();
        }
    }
    span
}

/// Reads two whole numbers above 0.
pub fn parse_resolution(value: &str) -> Option<[u32; 2]> {
    let mut words = value.split_whitespace();
    let width = parse_side(words.next()?)?;
    let height = parse_side(words.next()?)?;
    if words.next().is_some() {
        return None;
    }
    Some([width, height])
}

/// A huge number saturates, since the display clamps it anyway.
fn parse_side(word: &str) -> Option<u32> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match word.parse().unwrap_or(u32::MAX) {
        0 => None,
        side => Some(side),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::cub::{KeyMeaning, Role};

    fn read(line: &str) -> Option<Setting> {
        let kinds = [('C', Role::Item), ('R', Role::Wall), ('5', Role::Wall)];
        let keys = [
            ("FL", KeyMeaning::Floor),
            ("SU", KeyMeaning::Picture),
            ("SU G", KeyMeaning::Picture),
            ("5", KeyMeaning::Picture),
        ];
        Setting::parse_in(line, 0..line.len(), 1, &Dialect::declaring(&kinds, &keys))
    }

    fn paths(line: &str) -> Vec<String> {
        read(line).unwrap().paths(line)
    }

    #[test]
    fn a_key_declared_for_the_floor_takes_a_color_or_a_picture() {
        assert_eq!(read("FL 1,2,3").unwrap().key, Key::Floor);
        assert_eq!(read("fl sand.png").unwrap().key, Key::FloorTexture);
    }

    #[test]
    fn only_a_declared_key_has_frames() {
        assert_eq!(paths("SU a.png\t\"b.png\", c\\d.xpm42"), ["a.png", "b.png", "c/d.xpm42"]);
        assert_eq!(paths("SU ./old art/a.png"), ["./old art/a.png"]);
        assert_eq!(paths("DO a.png b.png"), ["a.png b.png"]);
    }

    #[test]
    fn numbers_after_a_declared_keys_path_are_skipped() {
        assert_eq!(paths("SU a.png 64,64 10 b.png 2.5 32x32"), ["a.png", "b.png"]);
        assert_eq!(paths("SU 2 a.png"), ["2 a.png"]);
        assert_eq!(paths("DO a.png 10"), ["a.png 10"]);
    }

    #[test]
    fn a_key_can_end_in_the_character_of_a_cell() {
        assert_eq!(paths("SU \t G a.png 1 4"), ["a.png"]);
        assert_eq!(read("SU G a.png").unwrap().key.name(), "SU G");
        assert_eq!(read("SU G.png").unwrap().key.name(), "SU");
    }

    #[test]
    fn a_letter_can_be_both_a_key_and_a_cell() {
        for setting in ["C 10,20,0", "C 0 0 0", "C sky.png", "R 1200 1000", "5 moss.png"] {
            assert!(read(setting).is_some(), "{setting}");
        }
        for row in ["C 1001", "R", "R 1 1 R", "5", "5 505"] {
            assert_eq!(read(row), None, "{row}");
        }
    }
}
