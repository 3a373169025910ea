//! Tells what an unknown cell is from where it stands.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::IVec2;

use super::assumption::{Assumption, Claim};
use super::symbols::lower_case_spawns;
use crate::cub::{Dialect, Grid, InnerSpace, Key, Kind, Legend, MAX_DECLARED_KINDS, Map, Role};
use crate::geometry::Compass;

/// How the cells with one symbol stand.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: usize,
    beside_outside: usize,
    /// These stand between two opposite walls, with floor on their other sides.
    in_doorway: usize,
    /// These border the outside, or carry on a line of wall that is no doorway.
    in_wall: usize,
    beside_spawn: usize,
}

impl Tally {
    fn is_most(self, part: usize) -> bool {
        part * 2 > self.count
    }
}

/// `dialect` lays the rows out, and lacks the symbols. There is no answer if they are too many for a legend.
pub(super) fn guess_cells(map: &Map, dialect: &Dialect, symbols: &BTreeSet<char>) -> Vec<Assumption> {
    let Some(surveyed) = read_for_survey(map, dialect, symbols) else { return Vec::new() };
    let grid = &surveyed.grid;

    // Doors and inner walls are known by the walls beside them, so the outer walls are found first.
    let mut doubtful = symbols.clone();
    for (symbol, tally) in tally_cells(grid, symbols, &doubtful) {
        if tally.is_most(tally.beside_outside) {
            doubtful.remove(&symbol);
        }
    }
    let floor_count = grid.find_role(Role::Floor).count();
    for (symbol, tally) in tally_cells(grid, symbols, &doubtful) {
        // Taking a project's own floor for a wall would shut the player in, and so hide a leak.
        let may_be_the_floor = tally.beside_spawn > 0 && tally.count > floor_count;
        if tally.beside_outside > 0 && tally.is_most(tally.in_wall) && !may_be_the_floor {
            doubtful.remove(&symbol);
        }
    }

    let mut assumptions = Vec::new();
    for (symbol, tally) in tally_cells(grid, symbols, &doubtful) {
        let Tally { count, beside_outside, in_doorway, .. } = tally;
        let (role, evidence) = if !doubtful.contains(&symbol) {
            (Role::Wall, format!("it borders the outside {beside_outside} of {count} times"))
        } else if tally.is_most(in_doorway) {
            (Role::Door, format!("it stands between two opposite walls {in_doorway} of {count} times"))
        } else {
            (Role::Prop, format!("it stands in the open {} of {count} times", count - in_doorway))
        };
        assumptions.push(Assumption {
            claim: Claim::Cell(Kind::declared(symbol, role)),
            evidence,
            weight: count,
        });
    }
    assumptions.extend(guess_numbered_wall(&surveyed, &assumptions));
    for letter in lower_case_spawns(&surveyed) {
        let claim = Claim::Cell(Kind::declared(letter, Role::Prop));
        assumptions.push(Assumption::new(claim, "a capital letter is the spawn already"));
    }
    assumptions
}

/// Where walls are numbered `1`, `2`, `3`, a `2` is no item. With no other number it is one, and may be a leak.
fn guess_numbered_wall(surveyed: &Map, about_cells: &[Assumption]) -> Option<Assumption> {
    const SYMBOL: char = '2';
    let third_wall = Claim::Cell(Kind::declared('3', Role::Wall));
    let grid = &surveyed.grid;
    let may_be_a_wall = !grid.legend().declares(SYMBOL) && surveyed.setting(Key::Item).is_none();
    if !may_be_a_wall || !about_cells.iter().any(|assumption| assumption.claim == third_wall) {
        return None;
    }
    let count = grid.find(grid.legend().cell_of(SYMBOL).into()).count();
    if count == 0 {
        return None;
    }
    let claim = Claim::Cell(Kind::declared(SYMBOL, Role::Wall));
    Some(Assumption { claim, evidence: "`3` is a wall too, and no item has a picture".into(), weight: count })
}

/// Reads the symbols as walls, so that their lines are rows, and inner spaces as floor, so that void is the outside.
fn read_for_survey(map: &Map, dialect: &Dialect, symbols: &BTreeSet<char>) -> Option<Map> {
    let mut kinds: Vec<Kind> =
        dialect.legend.kinds().iter().filter(|kind| kind.is_declared).cloned().collect();
    kinds.extend(symbols.iter().map(|&symbol| Kind::declared(symbol, Role::Wall)));
    if kinds.len() > MAX_DECLARED_KINDS {
        return None;
    }
    let legend = Arc::new(Legend::with_declared(kinds));
    Some(map.in_dialect(&Arc::new(Dialect { legend, inner_space: InnerSpace::Floor, ..dialect.clone() })))
}

/// The doubtful symbols count as floor beside other cells, and the rest as walls.
fn tally_cells(grid: &Grid, symbols: &BTreeSet<char>, doubtful: &BTreeSet<char>) -> BTreeMap<char, Tally> {
    let is_wall = |at: IVec2| grid.role(at).closes_the_map() && !doubtful.contains(&grid.kind(at).symbol);
    let is_open = |at: IVec2| grid.role(at) != Role::Void && !is_wall(at);
    let mut tallies: BTreeMap<char, Tally> = BTreeMap::new();
    for at in grid.find_role(Role::Wall) {
        let symbol = grid.kind(at).symbol;
        if !symbols.contains(&symbol) {
            continue;
        }
        let is_beside = |role: Role| Compass::ALL.iter().any(|side| grid.role(at + side.step()) == role);
        let is_between = |step: IVec2, test: &dyn Fn(IVec2) -> bool| test(at + step) && test(at - step);
        let is_wall_or_alike = |other: IVec2| is_wall(other) || grid.get(other) == grid.get(at);
        let is_in_doorway =
            IVec2::AXES.iter().any(|&step| is_between(step, &is_wall) && is_between(step.perp(), &is_open));
        let is_in_line = IVec2::AXES.iter().any(|&step| is_between(step, &is_wall_or_alike));

        let tally = tallies.entry(symbol).or_default();
        tally.count += 1;
        tally.beside_outside += usize::from(is_beside(Role::Void));
        tally.in_doorway += usize::from(is_in_doorway);
        tally.in_wall += usize::from(is_beside(Role::Void) || is_in_line && !is_in_doorway);
        tally.beside_spawn += usize::from(is_beside(Role::Spawn));
    }
    tallies
}
