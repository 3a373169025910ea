//! A rectangle of `1`, `0` and one spawn.

use std::collections::BTreeMap;

use glam::IVec2;

use super::Unexportable;
use crate::check::{Puzzle, Zones, counted};
use crate::format::cub::{FLOOR_SYMBOL, Grid, Kind, Role, Run, WALL_SYMBOL, spawn_symbol};
use crate::level::Level;

/// What became of one cell. The changes are told in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    /// A part of a puzzle, in the singular and the plural, and what it became.
    LostItsBehavior([&'static str; 2], &'static str),
    /// The name is that of the cell's role.
    BecameFloor(&'static str),
    OtherFloor,
    OtherWall,
    CutOff,
    OutOfReach,
    FilledVoid,
}

impl Change {
    fn describe(self, count: usize) -> String {
        let cells = counted(count, "cell");
        match self {
            Self::LostItsBehavior([one, several], result) => {
                format!("{count} {} became plain {result}", if count == 1 { one } else { several })
            }
            Self::CutOff => format!(
                "without teleporters the level is cut in pieces: {cells} that only a teleporter reaches became wall"
            ),
            Self::BecameFloor(role_name) => format!("{} became floor", counted(count, role_name)),
            Self::OtherFloor => format!("{cells} of other floor became `0`"),
            Self::OtherWall => format!("{cells} of other wall became `1`"),
            Self::OutOfReach => format!("{cells} that the player cannot reach became wall"),
            Self::FilledVoid => format!("{cells} of void became wall, so that the map is a closed rectangle"),
        }
    }
}

/// Every cell stays where it is, unless floor at the top or the left edge needs a wall beyond it.
pub(super) fn plain_rows(level: &Level, changes: &mut Vec<String>) -> Result<String, Unexportable> {
    let grid = &level.map.grid;
    let (start, facing) = grid.start().ok_or_else(|| Unexportable::Lacks("a spawn".into()))?;
    let grid_of_copy = with_one_spawn(grid, start);
    let zones = Zones::new(&Puzzle::ignored(&grid_of_copy));
    let with_teleporters = level.puzzle().has_teleporters().then(|| Zones::new(&Puzzle::new(&grid_of_copy)));
    let (first, last) = corners(grid, &zones);

    let mut counts: BTreeMap<Change, usize> = BTreeMap::new();
    let mut text = String::new();
    for y in first.y..=last.y {
        for at in (first.x..=last.x).map(|x| IVec2::new(x, y)) {
            if at == start {
                text.push(spawn_symbol(facing));
                continue;
            }
            let symbol = if zones.is_reached(at) { FLOOR_SYMBOL } else { WALL_SYMBOL };
            text.push(symbol);
            if grid.kind(at).symbol != symbol {
                let is_cut_off = symbol == WALL_SYMBOL
                    && with_teleporters.as_ref().is_some_and(|zones| zones.is_reached(at));
                let change = if is_cut_off { Change::CutOff } else { change_at(grid, &zones, at) };
                *counts.entry(change).or_default() += 1;
            }
        }
        text.push('\n');
    }
    changes.extend(counts.into_iter().map(|(change, count)| change.describe(count)));
    Ok(text)
}

/// The copy keeps one spawn, so what only another one reaches is out of reach.
fn with_one_spawn(grid: &Grid, start: IVec2) -> Grid {
    let mut copy = grid.clone();
    for other_spawn in grid.spawns().filter(|&at| at != start) {
        copy.paint(Run::one(other_spawn, FLOOR_SYMBOL));
    }
    copy
}

/// The first and the last cell of a rectangle that holds the grid, and all eight neighbours of the floor that is kept.
fn corners(grid: &Grid, zones: &Zones) -> (IVec2, IVec2) {
    let floor = grid.find(grid.legend().cells_with_floor()).filter(|&at| zones.is_reached(at));
    floor.fold((IVec2::ZERO, grid.size() - 1), |(first, last), at| (first.min(at - 1), last.max(at + 1)))
}

fn change_at(grid: &Grid, zones: &Zones, at: IVec2) -> Change {
    match (grid.role(at), part_of_a_puzzle(grid.kind(at))) {
        (Role::Void, _) => Change::FilledVoid,
        (Role::Wall, Some(part)) => Change::LostItsBehavior(part, "wall"),
        (Role::Wall | Role::Unknown, _) => Change::OtherWall,
        _ if !zones.is_reached(at) => Change::OutOfReach,
        (_, Some(part)) => Change::LostItsBehavior(part, "floor"),
        (Role::Floor, _) => Change::OtherFloor,
        (role, _) => Change::BecameFloor(role.name()),
    }
}

/// What the kind is, in the singular and the plural.
fn part_of_a_puzzle(kind: &Kind) -> Option<[&'static str; 2]> {
    let behavior = &kind.behavior;
    let parts = [
        (behavior.exit, ["exit", "exits"]),
        (behavior.leads_to.is_some(), ["teleporter", "teleporters"]),
        (kind.is_lock(), ["locked door", "locked doors"]),
        (behavior.secret, ["secret door", "secret doors"]),
        (!behavior.gives.is_empty() && kind.role == Role::Item, ["key", "keys"]),
        (!behavior.gives.is_empty(), ["switch", "switches"]),
        (behavior.says.is_some(), ["sign", "signs"]),
    ];
    parts.into_iter().find(|(is_one, _)| *is_one).map(|(_, names)| names)
}
