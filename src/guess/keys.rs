//! Tells what an unknown key is for, from its name and its value.

use super::Trial;
use super::assumption::{Assumption, Claim};
use crate::cub::{self, DeclaredKey, Key, KeyMeaning, KeyName, LineKind, Map};
use crate::level::Level;

/// No map has more keys of its own, so more lines than this are some other text.
const MAX_UNKNOWN_LINES: usize = 200;

const FLOOR_NAMES: [&str; 7] = ["FL", "FO", "FLO", "FLR", "GR", "GRD", "GND"];
const FLOOR_WORDS: [&str; 2] = ["FLOOR", "GROUND"];
const CEILING_NAMES: [&str; 5] = ["CE", "CL", "CEI", "CEL", "CLG"];
const CEILING_WORDS: [&str; 3] = ["CEIL", "CELLING", "ROOF"];

/// Other spellings of the four walls' keys, in the order of `WALL_MEANINGS`.
const WALL_NAME_SETS: [[&str; 4]; 2] = [["N", "S", "W", "E"], ["NORTH", "SOUTH", "WEST", "EAST"]];
const WALL_MEANINGS: [KeyMeaning; 4] =
    [KeyMeaning::North, KeyMeaning::South, KeyMeaning::West, KeyMeaning::East];

/// A line above the map that starts with a word that could be a key.
struct UnknownLine<'a> {
    name: KeyName,
    value: &'a str,
}

pub(super) fn guess_keys(level: &Level, trial: Trial) -> Vec<Assumption> {
    let map = &level.map;
    let mut lines = unknown_lines(map);
    let mut assumptions = guess_wall_keys(map, &lines);
    lines.retain(|line| !assumptions.iter().any(|wall| declares(wall, line.name)));
    assumptions.extend(guess_keys_with_frames(level));

    let mut guesser =
        KeyGuesser { map, picture_keys: keys_of_real_pictures(&lines, trial), taken: Vec::new() };
    for line in &lines {
        if assumptions.iter().any(|earlier| declares(earlier, line.name)) {
            continue;
        }
        let line_count = lines.iter().filter(|other| other.name == line.name).count();
        if line_count == 1 {
            assumptions.extend(guesser.guess(line));
        } else if guesser.picture_keys.contains(&line.name) {
            assumptions.push(assume(
                line.name,
                KeyMeaning::Ignored,
                format!("it names {line_count} pictures"),
            ));
        }
    }
    assumptions
}

pub(super) fn assume(name: KeyName, meaning: KeyMeaning, evidence: impl Into<String>) -> Assumption {
    Assumption::new(Claim::Key(DeclaredKey { name, meaning }), evidence)
}

pub(super) fn declares(assumption: &Assumption, name: KeyName) -> bool {
    matches!(assumption.claim, Claim::Key(key) if key.name == name)
}

fn unknown_lines(map: &Map) -> Vec<UnknownLine<'_>> {
    let map_start = map.rows_span().start;
    let mut lines = Vec::new();
    for (line, kind) in map.lines().take_while(|(line, _)| line.span.start < map_start) {
        if kind == LineKind::Other
            && let Some((word, value)) = map.text[line.span].trim().split_once(char::is_whitespace)
            && let Some(name) = KeyName::new(word)
            && word.chars().all(|letter| letter.is_ascii_graphic())
            && lines.len() < MAX_UNKNOWN_LINES
        {
            lines.push(UnknownLine { name, value: value.trim_start() });
        }
    }
    lines
}

/// One wall's key alone in another spelling is a slip. All four are a habit.
fn guess_wall_keys(map: &Map, lines: &[UnknownLine]) -> Vec<Assumption> {
    if !Key::ALL.into_iter().filter(|key| key.is_for_a_wall()).all(|key| map.lacks(key)) {
        return Vec::new();
    }
    // `S` is known already, as the item's key.
    let has_line = |name: &str| match name {
        "S" => map.setting(Key::Item).is_some(),
        _ => lines.iter().any(|line| line.name.as_str().eq_ignore_ascii_case(name)),
    };
    let Some(names) = WALL_NAME_SETS.into_iter().find(|names| names.iter().copied().all(has_line)) else {
        return Vec::new();
    };
    let mut assumptions = Vec::new();
    for (name, meaning) in names.into_iter().filter_map(KeyName::new).zip(WALL_MEANINGS) {
        assumptions.push(assume(name, meaning, format!("the walls' keys are {}", names.join(", "))));
    }
    assumptions
}

/// A built-in key takes several paths once it is declared.
fn guess_keys_with_frames(level: &Level) -> Vec<Assumption> {
    let map = &level.map;
    let mut assumptions = Vec::new();
    for setting in map.settings.iter().filter(|setting| !setting.is_declared) {
        let is_missing = level.textures.get(&setting.key).is_some_and(|lookup| lookup.file().is_none());
        let frame_count = setting.frame_spans(&map.text).len();
        if is_missing
            && frame_count > 1
            && let Some(name) = KeyName::new(&map.text[setting.key_span.clone()])
        {
            assumptions.push(assume(
                name,
                KeyMeaning::of(setting.key),
                format!("it names {frame_count} frames"),
            ));
        }
    }
    assumptions
}

/// The keys whose values are files that can be decoded.
fn keys_of_real_pictures(lines: &[UnknownLine], trial: Trial) -> Vec<KeyName> {
    let with_paths = lines.iter().filter(|line| line.value.contains(['.', '/', '\\']));
    let mut names: Vec<KeyName> = with_paths.map(|line| line.name).collect();
    if names.is_empty() {
        return names;
    }
    let as_pictures: Vec<Assumption> =
        names.iter().map(|&name| assume(name, KeyMeaning::Picture, "")).collect();
    let level = trial(&as_pictures);
    names.retain(|&name| {
        let frames = level.textures.frames_of(Key::Picture(name));
        !frames.is_empty() && frames.iter().all(|lookup| lookup.picture().is_some())
    });
    names
}

struct KeyGuesser<'a> {
    map: &'a Map,
    picture_keys: Vec<KeyName>,
    /// The built-in keys that an earlier guess sets. A second line for one would be a duplicate.
    taken: Vec<Key>,
}

impl KeyGuesser<'_> {
    fn guess(&mut self, line: &UnknownLine) -> Option<Assumption> {
        let is_picture = self.picture_keys.contains(&line.name);
        for (meaning, color_key) in [(KeyMeaning::Floor, Key::Floor), (KeyMeaning::Ceiling, Key::Ceiling)] {
            let is_color = cub::parse_color(line.value).is_ok();
            let key = if is_color { color_key } else { color_key.overridden_by()? };
            if self.map.setting(key).is_some() || self.taken.contains(&key) {
                continue;
            }
            let is_needed = self.map.lacks(color_key);
            // A needed key is declared whatever its value, so that the error is about the value.
            let evidence = if name_says(line.name, meaning) && (is_picture || is_needed) {
                "its name says so".to_owned()
            } else if is_needed && is_picture && hints_at(line, meaning) {
                format!("it names a picture, and there is no `{}`", color_key.name())
            } else {
                continue;
            };
            self.taken.push(key);
            return Some(assume(line.name, meaning, evidence));
        }
        if !is_picture {
            return None;
        }
        Some(assume(line.name, KeyMeaning::Picture, "its value is a picture"))
    }
}

fn name_says(name: KeyName, meaning: KeyMeaning) -> bool {
    let name = name.as_str().to_ascii_uppercase();
    if meaning == KeyMeaning::Floor {
        return FLOOR_NAMES.contains(&name.as_str()) || FLOOR_WORDS.iter().any(|word| name.contains(word));
    }
    CEILING_NAMES.contains(&name.as_str()) || CEILING_WORDS.iter().any(|word| name.contains(word))
}

/// Weaker signs, which count only where the map has no other floor or ceiling.
fn hints_at(line: &UnknownLine, meaning: KeyMeaning) -> bool {
    let file_name = line.value.rsplit(['/', '\\']).next().unwrap_or_default();
    let words = format!("{} {file_name}", line.name.as_str()).to_ascii_uppercase();
    if meaning == KeyMeaning::Floor {
        return words.starts_with('F') || FLOOR_WORDS.iter().any(|word| words.contains(word));
    }
    words.starts_with('C') || words.contains("SKY") || CEILING_WORDS.iter().any(|word| words.contains(word))
}
