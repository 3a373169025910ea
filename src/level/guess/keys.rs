//! Guesses the meaning of an unknown key from its name and value.

use std::sync::Arc;

use super::assumption::{Assumption, Claim};
use super::trial::Trial;
use super::wall_keys::guess_wall_keys;
use crate::check::{Hint, Lookup};
use crate::format::cub::{self, Key, KeyMeaning, KeyName, LineKind, Map, Setting};
use crate::level::Level;

/// The limit on custom keys. No real map has more, so further lines are some other text.
const MAX_UNKNOWN_LINES: usize = 200;

pub(super) const PICTURE_EVIDENCE: &str = "its value is an image file";

const FLOOR_NAMES: [&str; 7] = ["FL", "FO", "FLO", "FLR", "GR", "GRD", "GND"];
const FLOOR_WORDS: [&str; 2] = ["FLOOR", "GROUND"];
const CEILING_NAMES: [&str; 5] = ["CE", "CL", "CEI", "CEL", "CLG"];
const CEILING_WORDS: [&str; 3] = ["CEIL", "CELLING", "ROOF"];

/// A line above the map that starts with a word that could be a key.
pub(super) struct UnknownLine<'a> {
    pub name: KeyName,
    pub value: &'a str,
    is_row: bool,
}

pub(super) fn guess_keys(level: &Level, trial: &dyn Trial) -> Vec<Assumption> {
    let map = &level.map;
    let lines = unknown_lines(map);
    let names: Vec<KeyName> = lines.iter().map(|line| line.name).collect();
    let mut assumptions = guess_wall_keys(map, &names);
    for setting in map.settings.iter().filter(|setting| !setting.is_declared) {
        if let Some(name) = KeyName::new(&map.text[setting.key_span.clone()])
            && !assumptions.iter().any(|earlier| earlier.declares_key(name))
        {
            assumptions.extend(guess_built_in_key(level, setting, name, trial));
        }
    }

    let mut has_frames = repeats_with_frames(level, trial);
    let mut guesser = KeyGuesser { map, trial, taken: Vec::new() };
    for line in &lines {
        if assumptions.iter().any(|earlier| earlier.declares_key(line.name)) {
            continue;
        }
        let values: Vec<&str> =
            lines.iter().filter(|other| other.name == line.name).map(|other| other.value).collect();
        // With numbers after the path, each line places one thing.
        let is_frame = |value: &&str| {
            !value.ends_with(|last: char| last.is_ascii_digit()) && is_picture_list(value, trial)
        };
        if line.is_row {
            assumptions.push(Assumption::key(line.name, KeyMeaning::Ignored, "it is among the settings"));
        } else if values.len() == 1 || values.iter().all(is_frame) {
            has_frames |= values.len() > 1;
            assumptions.extend(guesser.guess(line));
        } else if is_picture_list(line.value, trial) {
            let evidence = format!("it appears {} times", values.len());
            assumptions.push(Assumption::key(line.name, KeyMeaning::Ignored, evidence));
        }
    }
    if has_frames {
        assumptions.push(Assumption::new(Claim::RepeatedKeys, "a key comes again with another image file"));
    }
    assumptions
}

pub(super) fn unknown_lines(map: &Map) -> Vec<UnknownLine<'_>> {
    let mut lines = Vec::new();
    let mut is_past_first_row = false;
    for (line, kind) in map.lines() {
        let content = map.text[line.span].trim();
        let is_row = kind == LineKind::Row;
        if is_row && !is_word_and_numbers(content) {
            is_past_first_row = !content.is_empty();
        }
        if is_past_first_row || lines.len() == MAX_UNKNOWN_LINES {
            break;
        }
        if (kind == LineKind::Other || is_row)
            && let Some((name, value)) = split_key(content)
        {
            lines.push(UnknownLine { name, value, is_row });
        }
    }
    lines
}

/// In `SP G guard.png`, the key is `SP G`.
fn split_key(content: &str) -> Option<(KeyName, &str)> {
    let (word, value) = content.split_once(char::is_whitespace)?;
    if !word.chars().all(|letter| letter.is_ascii_graphic()) {
        return None;
    }
    if let Some((symbol, path)) = value.trim_start().split_once(char::is_whitespace)
        && names_an_image(path)
        && let Some(name) = KeyName::new(&format!("{word} {symbol}"))
    {
        return Some((name, path.trim_start()));
    }
    Some((KeyName::new(word)?, value.trim_start()))
}

/// Whether the value starts with the name of an image file, which need not exist.
pub(super) fn names_an_image(value: &str) -> bool {
    let Some(path) = cub::file_spans(value, 0..value.len()).into_iter().next() else { return false };
    let path = value[path].to_ascii_lowercase();
    [".xpm", ".xpm42", ".png", ".bmp", ".jpg"].iter().any(|extension| path.ends_with(extension))
}

/// Whether a built-in key comes again with another frame. One doubled wall key is more often a mistake.
fn repeats_with_frames(level: &Level, trial: &dyn Trial) -> bool {
    let map = &level.map;
    let mut repeated_keys = Vec::new();
    let without_digits = |path: &str| path.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let duplicates = map.lines().filter_map(|(_, kind)| match kind {
        LineKind::Setting(setting) if !map.uses(&setting) && !setting.key.is_ignored() => Some(setting),
        _ => None,
    });
    for setting in duplicates.take(MAX_UNKNOWN_LINES) {
        let (first_value, value) = (map.value(setting.key).unwrap_or_default(), &map.text[setting.value]);
        let first_picture = |value: &str| trial.texture(paths_in(value).first()?).picture().cloned();
        let Some((first, repeat)) = first_picture(first_value).zip(first_picture(value)) else { continue };
        if !setting.key.is_standard() {
            return true;
        }
        if Arc::ptr_eq(&first, &repeat) {
            continue;
        }
        if without_digits(first_value) == without_digits(value) {
            return true;
        }
        repeated_keys.push(setting.key);
    }
    Key::WALLS.iter().all(|key| repeated_keys.contains(key))
}

/// Whether the line is a setting like `HP 100`, which looks like cells. A real row repeats its letter, as in `XX 1001`.
fn is_word_and_numbers(content: &str) -> bool {
    let Some((word, value)) = content.split_once(' ') else { return false };
    let is_word = word.bytes().all(|letter| letter.is_ascii_alphabetic())
        && word.bytes().any(|letter| letter != word.as_bytes()[0]);
    is_word && value.split_whitespace().all(|number| number.parse::<f64>().is_ok())
}

/// Guesses a custom use of a built-in key. Projects reuse the optional keys, and give any key several paths.
fn guess_built_in_key(
    level: &Level,
    setting: &Setting,
    name: KeyName,
    trial: &dyn Trial,
) -> Option<Assumption> {
    let value = &level.map.text[setting.value.clone()];
    if setting.key == Key::Resolution && is_picture_list(value, trial) {
        return Some(Assumption::key(name, KeyMeaning::Picture, PICTURE_EVIDENCE));
    }
    if setting.key == Key::Resolution && cub::parse_resolution(value).is_none() {
        let is_size = cub::parse_resolution(&value.replace(['x', 'X', ','], " ")).is_some();
        return is_size.then(|| Assumption::key(name, KeyMeaning::Ignored, "it has a size in another form"));
    }
    let Lookup::Missing { hint, .. } = level.textures.get(&setting.key)? else { return None };
    let files_in = |value: &str| cub::file_spans(value, 0..value.len());
    // The one more character may be a closing quote.
    let goes_on = |value: &str| files_in(value).first().is_some_and(|path| path.end + 1 < value.len());
    // Numbers after the path of only one wall are a slip.
    let is_habit = !setting.key.is_for_a_wall()
        || Key::WALLS.iter().all(|&key| level.map.value(key).is_some_and(goes_on));
    if files_in(value).len() > 1 || goes_on(value) && is_habit {
        return Some(Assumption::key(
            name,
            KeyMeaning::of(setting.key),
            "it has several paths, or numbers after a path",
        ));
    }
    if !matches!(setting.key, Key::Door | Key::Item) {
        return None;
    }
    if *hint == Some(Hint::NotAFile) {
        return Some(Assumption::key(name, KeyMeaning::Ignored, "it names a folder"));
    }
    if value.split([' ', ',']).all(|part| part.is_empty() || part.parse::<f64>().is_ok()) {
        return Some(Assumption::key(name, KeyMeaning::Ignored, "its value has only numbers"));
    }
    None
}

/// The paths in a value, read as for a declared key.
fn paths_in(value: &str) -> Vec<String> {
    if !value.contains(['.', '/', '\\']) {
        return Vec::new();
    }
    let (key_span, repeats) = (0..0, Vec::new());
    Setting { key: Key::Item, line: 1, key_span, value: 0..value.len(), is_declared: true, repeats }
        .paths(value)
}

/// Whether the value names one or more images that can be decoded.
fn is_picture_list(value: &str, trial: &dyn Trial) -> bool {
    let paths = paths_in(value);
    !paths.is_empty() && paths.iter().all(|path| trial.texture(path).picture().is_some())
}

struct KeyGuesser<'a> {
    map: &'a Map,
    trial: &'a dyn Trial,
    /// The built-in keys that earlier guesses have set. Setting one again would be a duplicate.
    taken: Vec<Key>,
}

impl KeyGuesser<'_> {
    fn guess(&mut self, line: &UnknownLine) -> Option<Assumption> {
        let is_picture = is_picture_list(line.value, self.trial);
        for (meaning, color_key) in [(KeyMeaning::Floor, Key::Floor), (KeyMeaning::Ceiling, Key::Ceiling)] {
            let is_color = cub::parse_color(line.value).is_ok();
            let key = if is_color { color_key } else { color_key.overridden_by()? };
            if self.map.setting(key).is_some() || self.taken.contains(&key) {
                continue;
            }
            let is_needed = self.map.lacks(color_key);
            // Declare a required key even if its value is bad, so that the error points at the value.
            let evidence = if name_means(line.name, meaning) && (is_picture || is_needed) {
                "its name suggests this".to_owned()
            } else if is_needed && is_picture && hints_at(line, meaning) {
                format!("it names an image file, and there is no `{}`", color_key.name())
            } else {
                continue;
            };
            self.taken.push(key);
            return Some(Assumption::key(line.name, meaning, evidence));
        }
        if !is_picture {
            return None;
        }
        Some(Assumption::key(line.name, KeyMeaning::Picture, PICTURE_EVIDENCE))
    }
}

fn name_means(name: KeyName, meaning: KeyMeaning) -> bool {
    let name = name.as_str().to_ascii_uppercase().replace("BACKGROUND", "SCREEN");
    if meaning == KeyMeaning::Floor {
        return FLOOR_NAMES.contains(&name.as_str()) || FLOOR_WORDS.iter().any(|word| name.contains(word));
    }
    CEILING_NAMES.contains(&name.as_str()) || CEILING_WORDS.iter().any(|word| name.contains(word))
}

/// Whether the name or file name suggests this meaning. Used only if the map has no other floor or ceiling.
fn hints_at(line: &UnknownLine, meaning: KeyMeaning) -> bool {
    let file_name = line.value.rsplit(['/', '\\']).next().unwrap_or_default();
    let words = format!("{} {file_name}", line.name.as_str()).to_ascii_uppercase();
    if meaning == KeyMeaning::Floor {
        return words.starts_with('F') || FLOOR_WORDS.iter().any(|word| words.contains(word));
    }
    words.starts_with('C') || words.contains("SKY") || CEILING_WORDS.iter().any(|word| words.contains(word))
}
