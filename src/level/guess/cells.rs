//! Guesses a kind for each unknown cell: its role, and then its picture.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::assumption::{Assumption, Claim};
use super::pictures::{PictureLine, PictureLines};
use super::places::Layout;
use super::roles::{ITEM, Verdict, guess_roles, has_numbered_path};
use super::symbols::lower_case_spawns;
use super::trial::Trial;
use crate::format::cub::{Dialect, InnerSpace, Key, KeyName, Kind, Legend, MAX_DECLARED_KINDS, Map, Role};

/// This needs no guess, but its picture may have a key of the project's own.
const DOOR: char = 'D';
const SMALL_DOOR: char = 'd';

/// `dialect` gives the keys and the layout of the rows, and does not declare the symbols. Returns nothing if there are
/// too many symbols for a legend.
pub(super) fn guess_cells(
    map: &Map,
    dialect: &Dialect,
    unknown: &BTreeSet<char>,
    trial: &dyn Trial,
) -> Vec<Assumption> {
    let lacks_key = |map: &Map, symbol: char, key: Key| {
        !dialect.legend.declares(symbol)
            && map.setting(key).is_none()
            && map.grid.find_symbol(symbol).next().is_some()
    };
    let has_plain_cells = !lacks_key(map, ITEM, Key::Item) && !lacks_key(map, DOOR, Key::Door);
    if unknown.is_empty() && has_plain_cells && lower_case_spawns(map).is_empty() {
        return Vec::new();
    }
    let mut symbols = unknown.clone();
    let Some(mut map) = parse_with(map, dialect, &symbols) else { return Vec::new() };
    symbols.extend(lower_case_spawns(&map));
    // Among other small letters, as in keys from `a` to `d`, one that stands in no doorway is a letter like them.
    if symbols.iter().any(char::is_ascii_lowercase)
        && lacks_key(&map, SMALL_DOOR, Key::Door)
        && Layout::new(&map.grid).places_of(SMALL_DOOR).in_doorway == 0
    {
        symbols.insert(SMALL_DOOR);
    }
    if symbols != *unknown {
        let Some(without_spawns) = parse_with(&map, dialect, &symbols) else { return Vec::new() };
        map = without_spawns;
    }
    if lacks_key(&map, ITEM, Key::Item) {
        symbols.insert(ITEM);
    }
    let lines = PictureLines::of(&map);
    let mut verdicts = guess_roles(&map, &symbols, &lines, trial);
    if lacks_key(&map, DOOR, Key::Door) {
        verdicts.insert(
            DOOR,
            Verdict { role: Role::Door, evidence: "a key names its picture".into(), is_stated: true },
        );
    }
    assumptions_from(&verdicts, &map, &lines, trial)
}

/// Declares the symbols, so that their lines are rows, and reads inner spaces as floor, so that only the outside is void.
fn parse_with(map: &Map, dialect: &Dialect, symbols: &BTreeSet<char>) -> Option<Map> {
    let mut kinds: Vec<Kind> =
        dialect.legend.kinds().iter().filter(|kind| kind.is_declared).cloned().collect();
    kinds.extend(symbols.iter().map(|&symbol| Kind::declared(symbol, Role::Prop)));
    if kinds.len() > MAX_DECLARED_KINDS {
        return None;
    }
    let legend = Arc::new(Legend::with_declared(kinds));
    Some(map.in_dialect(&Arc::new(Dialect { legend, inner_space: InnerSpace::Floor, ..dialect.clone() })))
}

fn assumptions_from(
    verdicts: &BTreeMap<char, Verdict>,
    map: &Map,
    lines: &PictureLines,
    trial: &dyn Trial,
) -> Vec<Assumption> {
    let mut assumptions = Vec::new();
    let mut has_numbered_wall = false;
    for (&symbol, verdict) in verdicts {
        let is_item = symbol == ITEM && verdict.role == Role::Prop;
        let mut kind = Kind::declared(symbol, if is_item { Role::Item } else { verdict.role });
        if verdict.role == Role::Wall && has_numbered_path(symbol, map) {
            has_numbered_wall = true;
        } else if let Some(line) = line_for(symbol, verdicts, map, lines) {
            assumptions.extend(line.link(&mut kind, trial));
        } else if verdict.role == Role::Door && map.setting(Key::Door).is_some() {
            kind.key = KeyName::new(Key::Door.name());
        }
        if kind.key.is_none() && (is_item || symbol == DOOR) {
            continue;
        }
        assumptions.push(Assumption {
            weight: map.grid.find_symbol(symbol).count(),
            is_stated: verdict.is_stated || kind.key.is_some(),
            ..Assumption::new(Claim::Cell(kind), &verdict.evidence)
        });
    }
    if has_numbered_wall {
        assumptions.push(Assumption::new(
            Claim::NumberedWalls,
            "the walls' keys have several paths, and some walls are digits",
        ));
    }
    assumptions
}

fn line_for<'a>(
    symbol: char,
    verdicts: &BTreeMap<char, Verdict>,
    map: &Map,
    lines: &'a PictureLines,
) -> Option<&'a PictureLine<'a>> {
    let role = verdicts[&symbol].role;
    let symbols = Vec::from_iter(verdicts.keys().copied());
    let lacks_picture =
        |other: &&char| verdicts[other].role == Role::Prop && lines.naming(**other, false).is_none();
    lines.naming(symbol, role == Role::Wall).or_else(|| match role {
        Role::Door if map.setting(Key::Door).is_none() => lines.for_any_door(&symbols),
        Role::Prop => lines.for_thing(symbol, symbols.iter().filter(lacks_picture).count() == 1, &symbols),
        _ => None,
    })
}
