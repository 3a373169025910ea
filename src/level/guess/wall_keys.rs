//! Finds custom names for the four wall keys.

use super::assumption::Assumption;
use crate::format::cub::{Key, KeyMeaning, KeyName, Map};

/// Possible prefixes, in the order of `MEANINGS`. All four keys may share a suffix, as in `NO1` or `NT`.
const STEM_SETS: [[&str; 4]; 3] =
    [["NORTH", "SOUTH", "WEST", "EAST"], ["NO", "SO", "WE", "EA"], ["N", "S", "W", "E"]];
const MEANINGS: [KeyMeaning; 4] = [KeyMeaning::North, KeyMeaning::South, KeyMeaning::West, KeyMeaning::East];

/// Guesses the wall keys only if all four are renamed. A single renamed key is a mistake.
pub(super) fn guess_wall_keys(map: &Map, unknown_names: &[KeyName]) -> Vec<Assumption> {
    if !Key::WALLS.into_iter().all(|key| map.lacks(key)) {
        return Vec::new();
    }
    let mut names = unknown_names.to_vec();
    // `S` is not among the unknown names, since it is the item's key.
    if map.setting(Key::Item).is_some() {
        names.extend(KeyName::new(Key::Item.name()));
    }
    let Some(wall_names) = STEM_SETS.into_iter().find_map(|stems| names_with_stems(stems, &names)) else {
        return Vec::new();
    };
    let spellings: Vec<&str> = wall_names.iter().map(KeyName::as_str).collect();
    let evidence = format!("the walls' keys are {}", spellings.join(", "));
    wall_names
        .iter()
        .zip(MEANINGS)
        .map(|(&name, meaning)| Assumption::key(name, meaning, &evidence))
        .collect()
}

fn names_with_stems(stems: [&str; 4], names: &[KeyName]) -> Option<Vec<KeyName>> {
    for north_name in names {
        let north_spelling = north_name.as_str().to_ascii_uppercase();
        let Some(ending) = north_spelling.strip_prefix(stems[0]) else { continue };
        let name_with = |stem: &&str| {
            names.iter().copied().find(|name| name.as_str().eq_ignore_ascii_case(&format!("{stem}{ending}")))
        };
        if let Some(wall_names) = stems.iter().map(name_with).collect() {
            return Some(wall_names);
        }
    }
    None
}
