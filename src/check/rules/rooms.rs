//! Warnings about a map that works, but perhaps not as meant.

use crate::check::problem::{Findings, counted};
use crate::check::rule::WARNING;
use crate::check::zones::{Zone, find, flood};
use crate::check::{Example, Problem, Rule, Subject};
use crate::cub::{DoorShape, Role};

pub static UNREACHABLE: Rule = Rule {
    name: "unreachable",
    levels: WARNING,
    summary: "the player cannot reach a room",
    explanation: "The player walks north, south, east and west, through doors, and never between two walls that meet \
        at a corner. Items in such a room do not count towards completing the level.",
    fix: None,
    wrong: Example::Map("11111\n1E101\n11111"),
    right: Example::Map("11111\n1E001\n11111"),
};

pub static LOOSE_DOOR: Rule = Rule {
    name: "loose-door",
    levels: WARNING,
    summary: "a door is not between two opposite walls",
    explanation: "A door is a panel that spans a passage. With no passage to span it is a block, which still opens.",
    fix: None,
    wrong: Example::Map("11111\n1ED01\n10001\n11111"),
    right: Example::Map("11111\n1ED01\n10101\n11111"),
};

/// A larger room is marked only in part.
const MAX_MARKED: usize = 4096;

pub fn check(&Subject { map, zones, .. }: &Subject, found: &mut Findings) {
    for door in map.grid.find_role(Role::Door).filter(|&at| map.grid.door_shape(at) == DoorShape::Loose) {
        found.add(&LOOSE_DOOR, || {
            let message = "this door is not between two opposite walls, so it is drawn as a block";
            let help = "put a `1` on its left and right, or above and below it";
            Problem::new(map.cell_span(door), message, help).cells([door])
        });
    }
    if !zones.has_spawn || find(&zones.zones, Zone::Unreached).is_none() {
        return;
    }
    let (mut left, mut marked) = (zones.zones.clone(), Vec::new());
    let mut first = 0;
    while let Some(skipped) = find(&left[first..], Zone::Unreached) {
        first += skipped;
        let (mut size, mut items, mut is_open) = (0, 0, false);
        marked.clear();
        flood(&mut left, zones.pitch, first, Zone::Wall, |stretch| {
            let start = zones.cell(stretch.start);
            let cells = &map.grid.row(start.y)[start.x as usize..][..stretch.len()];
            size += cells.len();
            items += cells
                .iter()
                .filter(|&&cell| map.grid.legend().cells_with_role(Role::Item).contains(cell))
                .count();
            is_open |= stretch.clone().any(|index| zones.is_beside(index, Zone::Outside));
            marked.extend(stretch.take(MAX_MARKED - marked.len()));
        });
        // That is an open area, and mending it may well mend this.
        if is_open {
            continue;
        }
        found.add(&UNREACHABLE, || {
            let holds =
                if items > 0 { format!(", which holds {}", counted(items, "item")) } else { String::new() };
            let message = format!("the player cannot reach this room of {}{holds}", counted(size, "cell"));
            Problem::new(
                map.cell_span(zones.cell(first)),
                message,
                "open a way into it, or fill it with `1`s",
            )
            .cells(marked.iter().map(|&index| zones.cell(index)))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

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
}
