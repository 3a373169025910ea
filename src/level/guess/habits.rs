//! Project conventions that show up only as errors. One is assumed only if it cannot make an open map look closed.

use std::sync::Arc;

use super::assumption::{Assumption, Claim};
use super::places::Layout;
use crate::check::Rule;
use crate::format::cub::{Cell, Dialect, InnerSpace, Key, LineKind, Map, Role};

/// The rules whose errors a habit may explain. Those that change how rows are parsed come first.
pub(super) const RULES_WITH_HABITS: [&str; 7] = [
    "spaced-cells",
    "hole",
    "open-area",
    "blank-line-in-map",
    "multiple-spawns",
    "missing-key",
    "map-not-last",
];

/// A test of a parser may have one spawn for each direction.
const MAX_SPAWNS_BY_MISTAKE: usize = 4;

/// The habit behind the map's errors of this rule, unless they are real mistakes.
pub(super) fn habit_behind(rule_name: &str, map: &Map) -> Option<Assumption> {
    let allow = || Claim::Allow(Rule::named(rule_name).expect("a rule is never renamed"));
    let (claim, evidence) = match rule_name {
        "spaced-cells" => (Claim::SpacedCells, "every row has a space between its cells"),
        "hole" if has_spaces_as_pillars(map) => {
            (Claim::InnerSpaceIsWall, "there are spaces among the floor, and the player can walk round them")
        }
        "hole" => (Claim::InnerSpaceIsFloor, "there is floor next to a space inside the walls"),
        "open-area" => (allow(), "some floor is not enclosed, but the player cannot reach it"),
        "blank-line-in-map" if has_no_floor_at_blank_lines(map) => {
            (allow(), "the empty lines only separate parts that are each closed")
        }
        "multiple-spawns" if map.grid.spawns().nth(MAX_SPAWNS_BY_MISTAKE).is_some() => {
            (allow(), "there are so many spawns that they must be for other players or for enemies")
        }
        "missing-key" if leaves_textures_to_the_game(map) => {
            (allow(), "no wall has a texture, so the game has its own")
        }
        "map-not-last" if has_only_custom_settings_below(map) => {
            (allow(), "there are custom settings below the map")
        }
        _ => return None,
    };
    Some(Assumption::new(claim, evidence))
}

/// Whether most of the floor is written as `0`, and the inner spaces are not the way to anything.
fn has_spaces_as_pillars(map: &Map) -> bool {
    let with_floor = map
        .in_dialect(&Arc::new(Dialect { inner_space: InnerSpace::Floor, ..Dialect::clone(map.dialect()) }));
    let [written_count, whole_count] = [map, &with_floor].map(|map| map.grid.find_role(Role::Floor).count());
    written_count * 2 > whole_count
        && !Layout::new(&with_floor.grid).is_needed_as_way(|index| map.grid.cells()[index] == Cell::VOID)
}

/// Whether all four walls are left out, and both colours or neither.
fn leaves_textures_to_the_game(map: &Map) -> bool {
    if map.has_a_wall_setting() || map.lacks(Key::Floor) != map.lacks(Key::Ceiling) {
        return false;
    }
    // With no colours, an unknown line may be a bad colour under another key.
    let is_understood = |kind: LineKind| match kind {
        LineKind::Setting(setting) => !setting.key.is_ignored(),
        _ => kind != LineKind::Other,
    };
    !map.lacks(Key::Floor) || map.lines().all(|(_, kind)| is_understood(kind))
}

/// Whether no floor touches an empty line. The grid skips empty lines, so such floor would wrongly look closed.
fn has_no_floor_at_blank_lines(map: &Map) -> bool {
    let cells_with_floor = map.grid.legend().cells_with_floor();
    let has_floor = |y: usize| cells_with_floor.contains_any(map.grid.row(y as i32));
    let follows_a_gap = |&y: &usize| map.rows[y].number > map.rows[y - 1].number + 1;
    (1..map.rows.len()).filter(follows_a_gap).all(|y| !has_floor(y - 1) && !has_floor(y))
}

/// Whether only custom settings, such as enemies, follow the map: after an empty line, and each with a value.
fn has_only_custom_settings_below(map: &Map) -> bool {
    let rows = map.rows_span();
    let mut is_separated = false;
    for (line, kind) in map.lines().filter(|(line, _)| line.span.start >= rows.start) {
        let is_below = line.span.start >= rows.end;
        let is_custom_setting = match kind {
            LineKind::Setting(setting) => !setting.key.is_standard(),
            LineKind::Other if is_below => map.text[line.span].trim().contains(char::is_whitespace),
            LineKind::Blank => {
                is_separated |= is_below;
                continue;
            }
            LineKind::Row | LineKind::Comment | LineKind::Other => continue,
        };
        if !is_custom_setting || !is_separated {
            return false;
        }
    }
    true
}
