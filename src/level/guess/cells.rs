//! Guesses the role of an unknown cell from its neighbours.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::IVec2;

use super::assumption::{Assumption, Claim};
use super::symbols::lower_case_spawns;
use crate::format::cub::{Dialect, Grid, InnerSpace, Key, Kind, Legend, MAX_DECLARED_KINDS, Map, Role};
use crate::format::geometry::Compass;

/// Counts of where the cells with one symbol occur.
#[derive(Clone, Copy, Default)]
struct CellStats {
    count: usize,
    beside_outside: usize,
    /// Cells between two opposite walls, with floor on the other two sides.
    in_doorway: usize,
    /// Cells that touch the outside, or that continue a wall and are not in a doorway.
    in_wall: usize,
    beside_spawn: usize,
}

impl CellStats {
    fn is_majority(self, part: usize) -> bool {
        part * 2 > self.count
    }
}

/// Guesses a role for each symbol. `dialect` gives the layout of the rows, and does not declare the symbols. Returns
/// nothing if there are too many symbols for a legend.
pub(super) fn guess_cells(map: &Map, dialect: &Dialect, symbols: &BTreeSet<char>) -> Vec<Assumption> {
    let Some(walled_map) = parse_as_walls(map, dialect, symbols) else { return Vec::new() };
    let grid = &walled_map.grid;

    // Find the outer walls first, since doors and inner walls are recognised by the walls next to them.
    let mut undecided = symbols.clone();
    for (symbol, stats) in count_cells(grid, symbols, &undecided) {
        if stats.is_majority(stats.beside_outside) {
            undecided.remove(&symbol);
        }
    }
    let floor_count = grid.find_role(Role::Floor).count();
    for (symbol, stats) in count_cells(grid, symbols, &undecided) {
        // Treating a custom floor as a wall would enclose the player, and hide a leak.
        let may_be_floor = stats.beside_spawn > 0 && stats.count > floor_count;
        if stats.beside_outside > 0 && stats.is_majority(stats.in_wall) && !may_be_floor {
            undecided.remove(&symbol);
        }
    }

    let mut assumptions = Vec::new();
    for (symbol, stats) in count_cells(grid, symbols, &undecided) {
        let CellStats { count, beside_outside, in_doorway, .. } = stats;
        let (role, evidence) = if !undecided.contains(&symbol) {
            (Role::Wall, format!("it touches the outside {beside_outside} of {count} times"))
        } else if stats.is_majority(in_doorway) {
            (Role::Door, format!("it is between two opposite walls {in_doorway} of {count} times"))
        } else {
            (Role::Prop, format!("it is inside a room {} of {count} times", count - in_doorway))
        };
        assumptions.push(Assumption {
            claim: Claim::Cell(Kind::declared(symbol, role)),
            evidence,
            weight: count,
        });
    }
    assumptions.extend(guess_numbered_wall(&walled_map, &assumptions));
    for letter in lower_case_spawns(&walled_map) {
        let claim = Claim::Cell(Kind::declared(letter, Role::Prop));
        assumptions.push(Assumption::new(claim, "the spawn is already set by a capital letter"));
    }
    assumptions
}

/// Guesses that `2` is a wall when walls are numbered `1`, `2`, `3`. Otherwise it stays an item, and may be a leak.
fn guess_numbered_wall(walled_map: &Map, cell_assumptions: &[Assumption]) -> Option<Assumption> {
    const SYMBOL: char = '2';
    let third_wall = Claim::Cell(Kind::declared('3', Role::Wall));
    let grid = &walled_map.grid;
    let may_be_wall = !grid.legend().declares(SYMBOL) && walled_map.setting(Key::Item).is_none();
    if !may_be_wall || !cell_assumptions.iter().any(|assumption| assumption.claim == third_wall) {
        return None;
    }
    let count = grid.find_symbol(SYMBOL).count();
    if count == 0 {
        return None;
    }
    let claim = Claim::Cell(Kind::declared(SYMBOL, Role::Wall));
    Some(Assumption {
        claim,
        evidence: "`3` is a wall too, and the map has no item texture".into(),
        weight: count,
    })
}

/// Parses the symbols as walls, so that their lines are rows, and inner spaces as floor, so that only the outside is
/// void.
fn parse_as_walls(map: &Map, dialect: &Dialect, symbols: &BTreeSet<char>) -> Option<Map> {
    let mut kinds: Vec<Kind> =
        dialect.legend.kinds().iter().filter(|kind| kind.is_declared).cloned().collect();
    kinds.extend(symbols.iter().map(|&symbol| Kind::declared(symbol, Role::Wall)));
    if kinds.len() > MAX_DECLARED_KINDS {
        return None;
    }
    let legend = Arc::new(Legend::with_declared(kinds));
    Some(map.in_dialect(&Arc::new(Dialect { legend, inner_space: InnerSpace::Floor, ..dialect.clone() })))
}

/// Counts where each symbol occurs. As neighbours, `undecided` symbols count as floor and the others as walls.
fn count_cells(
    grid: &Grid,
    symbols: &BTreeSet<char>,
    undecided: &BTreeSet<char>,
) -> BTreeMap<char, CellStats> {
    let is_wall = |at: IVec2| grid.role(at).closes_the_map() && !undecided.contains(&grid.kind(at).symbol);
    let is_open = |at: IVec2| grid.role(at) != Role::Void && !is_wall(at);
    let mut stats_by_symbol: BTreeMap<char, CellStats> = BTreeMap::new();
    for at in grid.find_role(Role::Wall) {
        let symbol = grid.kind(at).symbol;
        if !symbols.contains(&symbol) {
            continue;
        }
        let is_beside = |role: Role| Compass::ALL.iter().any(|side| grid.role(at + side.step()) == role);
        let is_between = |step: IVec2, test: &dyn Fn(IVec2) -> bool| test(at + step) && test(at - step);
        let is_wall_or_same = |other: IVec2| is_wall(other) || grid.get(other) == grid.get(at);
        let is_in_doorway =
            IVec2::AXES.iter().any(|&step| is_between(step, &is_wall) && is_between(step.perp(), &is_open));
        let is_in_line = IVec2::AXES.iter().any(|&step| is_between(step, &is_wall_or_same));

        let stats = stats_by_symbol.entry(symbol).or_default();
        stats.count += 1;
        stats.beside_outside += usize::from(is_beside(Role::Void));
        stats.in_doorway += usize::from(is_in_doorway);
        stats.in_wall += usize::from(is_beside(Role::Void) || is_in_line && !is_in_doorway);
        stats.beside_spawn += usize::from(is_beside(Role::Spawn));
    }
    stats_by_symbol
}
