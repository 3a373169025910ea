//! Warnings about a map that works, but perhaps not as meant.

use std::ops::Range;

use glam::IVec2;

use super::cells::UNKNOWN_CELL;
use super::enclosure::{HOLE, is_reported_as_open};
use crate::check::rule::WARNING;
use crate::check::zones::{Zone, find};
use crate::check::{Example, Findings, Problem, Rule, RuleInput, Zones, counted};
use crate::format::cub::{DoorShape, Map, Role, flood};

pub static UNREACHABLE: Rule = Rule {
    name: "unreachable",
    levels: WARNING,
    summary: "the player cannot reach a room or an item",
    explanation: "The player can walk north, south, east and west, through doors and by teleporters. Two walls \
        that meet at a corner block the way. So does a solid prop, and a teleporter cannot be walked across. \
        An unreachable item is not needed to complete the level. \
        If only an unknown cell or a hole blocks the way, you get that error and not this warning.",
    fix: None,
    wrong: Example::Map("11111\n1E101\n11111"),
    right: Example::Map("11111\n1E001\n11111"),
};

pub static LOOSE_DOOR: Rule = Rule {
    name: "loose-door",
    levels: WARNING,
    summary: "a door is not between two opposite walls",
    explanation: "A door is a panel across a passage, so it needs a wall on each side. Without them it is \
        drawn as a block, which still opens.",
    fix: None,
    wrong: Example::Map("11111\n1ED01\n10001\n11111"),
    right: Example::Map("11111\n1ED01\n10101\n11111"),
};

/// A larger room is marked only in part.
const MAX_MARKED_CELLS: usize = 4096;

pub fn check(input: &RuleInput, findings: &mut Findings) {
    check_doors(input.map, input.zones, findings);
    check_rooms(input.map, input.zones, findings);
    check_items_behind_props(input.map, input.zones, findings);
}

fn check_items_behind_props(map: &Map, zones: &Zones, findings: &mut Findings) {
    if !zones.has_spawn || !zones.has_solid_props() {
        return;
    }
    for item in map.grid.find_role(Role::Item) {
        if zones.is_reached(item) && !zones.can_be_walked_to(item) {
            let message = "the player cannot reach this item, because solid props surround it";
            let help = "move the item, or one of the props that block the way";
            findings.add(&UNREACHABLE, || Problem::new(map.cell_span(item), message, help).cells([item]));
        }
    }
}

fn check_doors(map: &Map, zones: &Zones, findings: &mut Findings) {
    for door in map.grid.find_role(Role::Door) {
        if map.grid.door_shape(door) == DoorShape::Loose && !lacks_only_a_reported_wall(zones, door, findings)
        {
            findings.add(&LOOSE_DOOR, || loose_door(map, door));
        }
    }
}

/// Whether the door would be between two walls, once the void beside it is replaced with a wall.
fn lacks_only_a_reported_wall(zones: &Zones, door: IVec2, findings: &Findings) -> bool {
    let will_be_wall = |at: IVec2| !zones.at(at).is_floor();
    let will_be_between_walls = |step: IVec2| will_be_wall(door + step) && will_be_wall(door - step);
    (will_be_between_walls(IVec2::X) || will_be_between_walls(IVec2::Y))
        && is_reported_as_open(zones, door, findings)
}

fn loose_door(map: &Map, door: IVec2) -> Problem {
    let message = "this door is not between two opposite walls, so it is drawn as a block";
    let help = "put a `1` on its left and right, or above and below it";
    Problem::new(map.cell_span(door), message, help).cells([door])
}

/// A patch of floor that the player cannot reach.
#[derive(Default)]
struct Room {
    cell_count: usize,
    item_count: usize,
    lies_open: bool,
    /// Indices into the zones.
    marked_cells: Vec<usize>,
}

impl Room {
    fn add_stretch(&mut self, map: &Map, zones: &Zones, stretch: Range<usize>) {
        let start = zones.cell(stretch.start);
        let cells = &map.grid.row(start.y)[start.x as usize..][..stretch.len()];
        let items = map.grid.legend().cells_with_role(Role::Item);
        self.cell_count += cells.len();
        self.item_count += cells.iter().filter(|&&cell| items.contains(cell)).count();
        self.lies_open |= stretch.clone().any(|index| zones.is_beside(index, Zone::Outside));
        self.marked_cells.extend(stretch.take(MAX_MARKED_CELLS - self.marked_cells.len()));
    }
}

fn check_rooms(map: &Map, zones: &Zones, findings: &mut Findings) {
    if !zones.has_spawn || find(&zones.zones, Zone::Unreached).is_none() {
        return;
    }
    // Each room becomes wall in this copy, once it is dealt with.
    let mut remaining = zones.zones.clone();
    remove_rooms_behind_errors(map, zones, findings, &mut remaining);
    let mut first_cell = 0;
    while let Some(skipped) = find(&remaining[first_cell..], Zone::Unreached) {
        first_cell += skipped;
        let mut room = Room::default();
        flood(&mut remaining, zones.pitch, first_cell, Zone::Wall, |stretch| {
            room.add_stretch(map, zones, stretch)
        });
        // A room that lies open is an open area, and mending that may well join it to the rest.
        if !room.lies_open {
            findings.add(&UNREACHABLE, || unreachable_room(map, zones, &room));
        }
    }
}

/// An unknown cell or a hole may be meant as floor. A room behind one is not reported until that is fixed.
fn remove_rooms_behind_errors(map: &Map, zones: &Zones, findings: &Findings, remaining: &mut [Zone]) {
    let has_unknown_cells = findings.has(&UNKNOWN_CELL);
    let has_holes = findings.has(&HOLE);
    if !has_unknown_cells && !has_holes {
        return;
    }
    if has_unknown_cells {
        for at in map.grid.find_role(Role::Unknown) {
            remaining[zones.index(at)] = Zone::Unreached;
        }
    }
    if has_holes {
        for zone in remaining.iter_mut() {
            *zone = if *zone == Zone::Hole { Zone::Unreached } else { *zone };
        }
    }
    let mut index = 0;
    while let Some(skipped) = find(&remaining[index..], Zone::Unreached) {
        index += skipped;
        if zones.is_beside(index, Zone::Reached) {
            flood(remaining, zones.pitch, index, Zone::Wall, |_| ());
        }
        index += 1;
    }
    // The doubtful cells that the player cannot get to are no rooms themselves.
    for (zone, &real_zone) in remaining.iter_mut().zip(&zones.zones) {
        *zone = if real_zone == Zone::Unreached { *zone } else { Zone::Wall };
    }
}

fn unreachable_room(map: &Map, zones: &Zones, room: &Room) -> Problem {
    let mut message = format!("the player cannot reach this room of {}", counted(room.cell_count, "cell"));
    if room.item_count > 0 {
        message += &format!(", which holds {}", counted(room.item_count, "item"));
    }
    let span = map.cell_span(zones.cell(room.marked_cells[0]));
    Problem::new(span, message, "open a way into it, or fill it with `1`s")
        .cells(room.marked_cells.iter().map(|&index| zones.cell(index)))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::tests::{finds, rule_names};
    use crate::check::{Options, Textures};
    use crate::format::cub::{Dialect, Map, Role};
    use crate::level::Level;

    #[test]
    fn a_corner_is_no_way_in_but_a_door_is() {
        finds(
            "
            1111111
            1ND0111
            1111201
                ^ unreachable: the player cannot reach this room of 2 cells, which holds 1 item
            1111111",
        );
    }

    #[test]
    fn an_item_behind_a_solid_prop_is_out_of_reach() {
        let dialect = Arc::new(Dialect::declaring(&[('b', Role::SolidProp)], &[]));
        let map = Arc::new(Map::parse_in("111111\n1N2b21\n111111".into(), &dialect));
        let report = Level::new(None, map, Textures::new(), &Options::default()).report;
        let warnings = report.problems.iter().filter(|problem| problem.rule.name == "unreachable");
        let cells: Vec<_> = warnings.flat_map(|problem| problem.cells.clone()).collect();
        assert_eq!(cells, [glam::IVec2::new(4, 1)]);
    }

    #[test]
    fn an_error_in_a_doorway_brings_no_warning_unless_it_is_allowed() {
        for (middle_row, error) in [("1N0X000X011", "unknown-cell"), ("1N0 000 011", "hole")] {
            let rows = format!("11111111111\n{middle_row}\n11111111111");
            assert_eq!(rule_names(&rows, ""), [error, error]);
            assert_eq!(rule_names(&rows, &format!("--allow {error}")), ["unreachable", "unreachable"]);
        }
    }

    #[test]
    fn a_room_that_is_shut_off_whatever_an_unknown_cell_means_is_still_reported() {
        finds(
            "
            11111111
            1NX010X1
              ^ unknown-cell: unknown cell `X`
                 ^ unreachable: the player cannot reach this room of 1 cell
                  ^ unknown-cell: unknown cell `X`
            11111111",
        );
    }

    #[test]
    fn a_door_that_only_lacks_the_wall_of_a_leak_is_not_called_loose() {
        let rows = "111 111\n1N0D001\n1111111";
        assert_eq!(rule_names(rows, ""), ["leak"]);
        assert_eq!(rule_names(rows, "--allow leak"), ["loose-door"]);
    }
}
