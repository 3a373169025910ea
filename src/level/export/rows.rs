//! Rows of `1`, `0` and one spawn, with spaces only before them.

use std::collections::BTreeMap;

use glam::IVec2;

use super::Unexportable;
use crate::check::{Puzzle, Zones, counted};
use crate::format::cub::{FLOOR_SYMBOL, Grid, Kind, Role, Run, VOID_SYMBOL, WALL_SYMBOL, spawn_symbol};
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
            Self::FilledVoid => format!("{cells} of void, inside the map or touching floor, became wall"),
        }
    }
}

/// The columns from the first of a row that is not void to the last.
#[derive(Clone, Copy)]
struct Extent {
    first: i32,
    last: i32,
}

/// Every cell stays where it is, unless floor at the top or the left edge needs a wall beyond it.
pub(super) fn plain_rows(level: &Level, changes: &mut Vec<String>) -> Result<String, Unexportable> {
    let grid = &level.map.grid;
    let (start, facing) = grid.start().ok_or_else(|| Unexportable::Lacks("a spawn".into()))?;
    let grid_of_copy = with_one_spawn(grid, start);
    let zones = Zones::new(&Puzzle::ignored(&grid_of_copy));
    let with_teleporters = level.puzzle().has_teleporters().then(|| Zones::new(&Puzzle::new(&grid_of_copy)));
    let extents = extents_of_rows(grid, &zones);
    let left_edge = extents.values().map(|extent| extent.first).fold(0, i32::min);

    let mut counts: BTreeMap<Change, usize> = BTreeMap::new();
    let mut text = String::new();
    for (&y, extent) in &extents {
        text.extend((left_edge..extent.first).map(|_| VOID_SYMBOL));
        for at in (extent.first..=extent.last).map(|x| IVec2::new(x, y)) {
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

/// Each extent takes in its row's cells, and all eight neighbours of the floor that is kept. The key is `y`.
fn extents_of_rows(grid: &Grid, zones: &Zones) -> BTreeMap<i32, Extent> {
    let mut extents: BTreeMap<i32, Extent> = BTreeMap::new();
    let mut widen = |y: i32, wanted: Extent| {
        let extent = extents.entry(y).or_insert(wanted);
        extent.first = extent.first.min(wanted.first);
        extent.last = extent.last.max(wanted.last);
    };
    let mut cells_above = None;
    for y in 0..grid.size().y {
        // Engines take a row of void for the end of the map, so it repeats the row above, in walls.
        cells_above = extent_where(grid, y, |at| grid.role(at) != Role::Void).or(cells_above);
        if let Some(cells) = cells_above {
            widen(y, cells);
        }
        if let Some(floor) = extent_where(grid, y, |at| zones.is_reached(at)) {
            for near_y in y - 1..=y + 1 {
                widen(near_y, Extent { first: floor.first - 1, last: floor.last + 1 });
            }
        }
    }
    extents
}

fn extent_where(grid: &Grid, y: i32, is_wanted: impl Fn(IVec2) -> bool) -> Option<Extent> {
    let mut wanted_columns = (0..grid.size().x).filter(|&x| is_wanted(IVec2::new(x, y)));
    let first = wanted_columns.next()?;
    Some(Extent { first, last: wanted_columns.next_back().unwrap_or(first) })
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
