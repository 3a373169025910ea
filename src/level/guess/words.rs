//! What the words in a key and its path say about the picture.

use crate::format::cub::Role;

const DOOR_PARTS: [&str; 4] = ["DOOR", "GATE", "PORTE", "PUERTA"];
const WALL_PARTS: [&str; 1] = ["WALL"];
/// These count only as the whole of a key before its cell, as in `NO2` or `D_x`.
const WALL_PREFIXES: [&str; 6] = ["NO", "SO", "WE", "EA", "N", "W"];
const DOOR_PREFIXES: [&str; 2] = ["DO", "D"];
const THING_PARTS: [&str; 8] = ["SPRITE", "ENEM", "MONSTER", "ITEM", "COLLECT", "COIN", "OBJ", "ENTIT"];
const THING_WORDS: [&str; 3] = ["SP", "SPR", "KEY"];
/// Pictures with these words are drawn on the screen or in the sky, and belong to no cell.
const SCREEN_WORDS: [&str; 31] = [
    "BACKGROUND",
    "BG",
    "BUTTON",
    "CEILING",
    "CROSSHAIR",
    "CURSOR",
    "DEFEAT",
    "FLOOR",
    "FONT",
    "GAME",
    "GAMEOVER",
    "GUN",
    "HAND",
    "HUD",
    "ICON",
    "INV",
    "INVENTORY",
    "LOGO",
    "LOSE",
    "MAP",
    "MENU",
    "MINIMAP",
    "PISTOL",
    "SCREEN",
    "SHOT",
    "SKY",
    "SKYBOX",
    "TITLE",
    "VICTORY",
    "WEAPON",
    "WIN",
];

/// The runs of letters, in capitals.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_ascii_uppercase).collect()
}

/// A wall, a door or a prop. A `door_key` is a prop, and a `wall_door` is a door.
pub(super) fn role_in(text: &str) -> Option<Role> {
    let words = words_of(text);
    let has_part = |parts: &[&str]| words.iter().any(|word| parts.iter().any(|part| word.contains(part)));
    let is_key = words.iter().any(|word| word == "KEY");
    if has_part(&DOOR_PARTS) && !is_key {
        return Some(Role::Door);
    }
    if has_part(&THING_PARTS) || words.iter().any(|word| THING_WORDS.contains(&word.as_str())) {
        return Some(Role::Prop);
    }
    has_part(&WALL_PARTS).then_some(Role::Wall)
}

pub(super) fn role_of_prefix(prefix: &str) -> Option<Role> {
    let [word] = &words_of(prefix)[..] else { return None };
    if WALL_PREFIXES.contains(&word.as_str()) {
        return Some(Role::Wall);
    }
    DOOR_PREFIXES.contains(&word.as_str()).then_some(Role::Door)
}

pub(super) fn is_for_the_screen(text: &str) -> bool {
    words_of(text).iter().any(|word| SCREEN_WORDS.contains(&word.as_str()))
}
