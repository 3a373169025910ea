//! Patterns of paths, as in `[maps."levels/*.cub"]` and `exclude`.

use fast_glob::ErrorKind;

const MAX_BRACES: usize = 32;
/// A path is tried against every pattern that the braces expand to, and their number multiplies.
const MAX_PATTERNS_IN_BRACES: usize = 4096;
/// The only way to match a backslash in a name, since any other one is read as an escape or as `/`.
const LITERAL_BACKSLASH: &str = r"[\\]";
const ESCAPED: [char; 6] = ['[', ']', '{', '}', '!', '?'];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pattern(String);

pub(super) enum BadPattern {
    Syntax(String),
    TooManyBraces,
    TooManyChoices,
}

impl Pattern {
    pub fn new(written: &str) -> Result<Self, BadPattern> {
        let parts: Vec<String> = written.split(LITERAL_BACKSLASH).map(with_forward_slashes).collect();
        let pattern = parts.join(LITERAL_BACKSLASH).trim_start_matches("./").to_owned();
        if pattern.replace(r"\{", "").matches('{').count() > MAX_BRACES {
            return Err(BadPattern::TooManyBraces);
        }
        if count_choices(&pattern) > MAX_PATTERNS_IN_BRACES {
            return Err(BadPattern::TooManyChoices);
        }
        validate(&pattern).map_err(|error| BadPattern::Syntax(error.to_string()))?;
        Ok(Self(pattern))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn matches(&self, path: &str) -> bool {
        matches(&self.0, path)
    }

    /// Whether it matches the path or a folder on it. A pattern with no `/` matches a name at any depth.
    pub fn matches_a_part_of(&self, path: &str) -> bool {
        let pattern = self.0.trim_end_matches('/');
        let mut starts = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        let is_match = |part| matches(pattern, part);
        starts.any(is_match) || (!pattern.contains('/') && path.split('/').any(is_match))
    }
}

/// The heading of a section that matches this path and no other.
pub fn heading_for(path: &str) -> String {
    let mut heading = String::new();
    for character in path.chars() {
        match character {
            '*' => heading += "[*]",
            '\\' => heading += LITERAL_BACKSLASH,
            _ if ESCAPED.contains(&character) => heading.extend(['\\', character]),
            // A pattern cannot hold a control character, so it matches any byte there.
            _ if character.is_control() => heading += &"?".repeat(character.len_utf8()),
            _ => heading.push(character),
        }
    }
    heading
}

/// A backslash that is not an escape separates folders, as on Windows.
fn with_forward_slashes(pattern: &str) -> String {
    let mut result = String::new();
    for (offset, character) in pattern.char_indices() {
        let is_separator = character == '\\' && !pattern[offset + 1..].starts_with(ESCAPED);
        result.push(if is_separator { '/' } else { character });
    }
    result
}

fn validate(pattern: &str) -> Result<(), fast_glob::Error> {
    match braces_to_expand(pattern) {
        Some(braces) => braces.patterns().try_for_each(|pattern| validate(&pattern)),
        None => fast_glob::validate(pattern),
    }
}

fn matches(pattern: &str, path: &str) -> bool {
    let Some(braces) = braces_to_expand(pattern) else { return fast_glob::glob_match(pattern, path) };
    let mut results = braces.patterns().map(|pattern| matches(&pattern, path));
    if pattern.starts_with('!') { results.all(|it| it) } else { results.any(|it| it) }
}

/// `fast_glob` takes only ten pairs of braces, so any more are expanded here.
fn braces_to_expand(pattern: &str) -> Option<Braces<'_>> {
    match fast_glob::validate(pattern).err()?.kind {
        ErrorKind::TooManyBraceGroups | ErrorKind::BraceNestingTooDeep => Braces::first_in(pattern),
        _ => None,
    }
}

/// How many patterns the braces expand to.
fn count_choices(pattern: &str) -> usize {
    let Some(braces) = Braces::first_in(pattern) else { return 1 };
    let count = braces.choices.into_iter().map(count_choices).fold(0, usize::saturating_add);
    count.saturating_mul(count_choices(braces.after))
}

/// A pattern, cut at one pair of braces.
struct Braces<'a> {
    before: &'a str,
    choices: Vec<&'a str>,
    after: &'a str,
}

impl<'a> Braces<'a> {
    fn first_in(pattern: &'a str) -> Option<Self> {
        let mut marks = Vec::new();
        let mut depth = 0;
        let mut is_in_brackets = false;
        let mut characters = pattern.char_indices();
        while let Some((offset, character)) = characters.next() {
            match character {
                '\\' => _ = characters.next(),
                '[' | ']' => is_in_brackets = character == '[',
                _ if is_in_brackets => {}
                '{' | ',' | '}' => {
                    depth += usize::from(character == '{');
                    if depth == 1 {
                        marks.push(offset);
                    }
                    if depth == 1 && character == '}' {
                        let choices = marks.windows(2).map(|pair| &pattern[pair[0] + 1..pair[1]]).collect();
                        return Some(Self {
                            before: &pattern[..marks[0]],
                            choices,
                            after: &pattern[offset + 1..],
                        });
                    }
                    depth = depth.saturating_sub(usize::from(character == '}'));
                }
                _ => {}
            }
        }
        None
    }

    fn patterns(&self) -> impl Iterator<Item = String> {
        self.choices.iter().map(|choice| [self.before, choice, self.after].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(written: &str) -> Pattern {
        Pattern::new(written).ok().unwrap()
    }

    #[test]
    fn choices_are_counted_exactly() {
        for (written, count) in
            [("a,b", 1), ("{a,b},c,{d,e}", 4), ("{a,{b,c}{d,e}}x", 5), (r"\{a,b\}[{,]", 1)]
        {
            assert_eq!(count_choices(written), count, "{written}");
        }
    }

    #[test]
    fn a_heading_matches_only_its_own_path() {
        let paths = [
            r"a\b.cub", "a/b.cub", "axb.cub", "a*b.cub", "a?b.cub", "!a.cub", "{a,b}", "a", r"[\\]", r"\[x]",
        ];
        for path in paths {
            let matched =
                Vec::from_iter(paths.into_iter().filter(|other| pattern(&heading_for(path)).matches(other)));
            assert_eq!(matched, [path]);
        }
    }

    #[test]
    fn an_excluded_folder_or_name_excludes_the_maps_in_it() {
        for (written, is_excluded) in [
            ("maps/bad", true),
            ("maps/bad/", true),
            ("bad", true),
            ("*.cub", true),
            ("bad/a.cub", false),
            ("ba", false),
        ] {
            assert_eq!(pattern(written).matches_a_part_of("maps/bad/a.cub"), is_excluded, "{written}");
        }
    }
}
