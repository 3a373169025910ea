//! Works out, from two grids alone, where the cells of the old one are in the new one.
//!
//! A *line* is a row or a column. A *reading* of a change is a list of steps that turns the old grid into the new.
//! A step retypes one cell, or adds or removes one line of floor. So a line with two walls in it takes three steps.
//! The *simplest* readings have the fewest steps and, among those, retype the fewest cells that both grids have.
//!
//! A reading cannot say that a room was moved, flipped or redrawn. `rearrangement` looks for signs of that.

mod pairing;
mod rearrangement;
mod sheet;

use std::collections::HashSet;

use glam::IVec2;

use self::pairing::{Cost, Pairings, count_retyped_cells};
use self::rearrangement::Rearrangement;
use self::sheet::Sheet;
pub(super) use self::sheet::translated;
use super::alignment::{Alignment, Axis};
use crate::format::cub::Grid;

/// The search gives up after it has compared this many cells, which takes about a second.
const BUDGET: u64 = 1 << 33;
/// On a map with more cells than this, the search starts only from the corners, and makes no new start once a
/// reading retypes no more than `FEW_CELLS`.
const SMALL_MAP_CELLS: usize = 1 << 12;
const FEW_CELLS: usize = 16;

/// What the simplest readings of a change say.
pub(super) struct Readings {
    /// The simplest reading that moves the lines least.
    pub likeliest: Alignment,
    /// The lines that every simplest reading keeps, and puts in the same place.
    pub agreed: Alignment,
    pub rearrangement: Rearrangement,
}

impl Readings {
    /// The grids may have different legends. Cells are then compared by their symbols.
    pub fn of(old: &Grid, new: &Grid) -> Self {
        let [old, new] = [old, new].map(|grid| Sheet::new(grid, new.legend()));
        let (simplest, is_complete) = search(&old, &new);
        let likeliest = simplest.iter().min_by_key(|reading| reading.distance_moved());
        let likeliest = likeliest.expect("the search gives at least one reading").clone();
        let agreed = simplest.iter().fold(likeliest.clone(), |agreed, reading| agreed.common(reading));
        let rearrangement = if is_complete {
            Rearrangement::find(&old, &new, &likeliest, &simplest)
        } else {
            Rearrangement::everywhere()
        };
        Self { likeliest, agreed, rearrangement }
    }

    /// The likeliest shift of the whole map, and whether it is certain that no cell moved in any other way.
    pub fn as_shift(&self) -> (IVec2, bool) {
        let axes = [&self.likeliest.columns, &self.likeliest.rows];
        let longest = axes.map(|axis| axis.stretches().iter().max_by_key(|stretch| stretch.length));
        let is_certain = self.agreed == self.likeliest
            && axes.iter().all(|axis| axis.stretches().len() <= 1)
            && self.rearrangement.is_nowhere()
            && !self.rearrangement.exchanges_cells;
        (longest.map(|stretch| stretch.map_or(0, |stretch| stretch.offset())).into(), is_certain)
    }
}

/// Returns the simplest readings that it finds, and false if it gave up.
///
/// While the pairing of the columns is held, the best pairings of the rows can be found exactly, and the other way
/// around. The search takes turns at the two, from each of its starts, until it finds nothing new.
fn search(old: &Sheet, new: &Sheet) -> (Vec<Alignment>, bool) {
    // Moving any cell takes at least two steps: one line comes, and one goes.
    if old.size() == new.size() && sheet::count_differences(old.cells(), new.cells()) < 2 {
        let [columns, rows] = old.size().to_array().map(|count| Axis::overlapping(0, count, count));
        return (vec![Alignment::new(columns, rows)], true);
    }
    let transposed = [old.transposed(), new.transposed()];
    let is_small = old.cells().len().max(new.cells().len()) <= SMALL_MAP_CELLS;
    let mut starts = starts(old, new, is_small).into_iter();
    let mut turns = Vec::from_iter(starts.next());
    let mut seen = HashSet::new();
    let mut budget = BUDGET;
    let mut least_cost = Cost::MAX;
    let mut simplest = Vec::new();
    let mut is_certain = false;
    loop {
        let is_good_enough = !is_small && count_retyped_cells(least_cost) <= FEW_CELLS;
        let Some((pairs_rows, held)) = turns.pop().or_else(|| starts.next().filter(|_| !is_good_enough))
        else {
            return (simplest, is_certain);
        };
        if !seen.insert((pairs_rows, held.clone())) {
            continue;
        }
        let [old_lines, new_lines] = if pairs_rows { [old, new] } else { transposed.each_ref() };
        let Some(pairings) = Pairings::best(old_lines, new_lines, &held, least_cost, &mut budget) else {
            simplest.push(Alignment::new(equal_ends(&transposed[0], &transposed[1]), equal_ends(old, new)));
            simplest.truncate(1);
            return (simplest, false);
        };
        if pairings.cost < least_cost {
            least_cost = pairings.cost;
            simplest.clear();
            is_certain = true;
        }
        for found in pairings.extremes {
            if pairings.cost == least_cost {
                let (columns, rows) = if pairs_rows { (&held, &found) } else { (&found, &held) };
                simplest.push(Alignment::new(columns.clone(), rows.clone()));
                is_certain &= pairings.is_certain;
            }
            turns.push((!pairs_rows, found));
        }
    }
}

/// Each start says whether the rows are to be paired first, and how the other axis is held.
fn starts(old: &Sheet, new: &Sheet, is_small: bool) -> Vec<(bool, Axis)> {
    let growth = new.size() - old.size();
    let mut starts = Vec::new();
    // The axis that grew less is more likely to be right as it is held.
    for axis in if growth.x.abs() <= growth.y.abs() { [0, 1] } else { [1, 0] } {
        let [old_count, new_count] = [old, new].map(|sheet| sheet.size()[axis]);
        let count = old_count.min(new_count);
        let mut held = Vec::from([count, 0].map(|head| Axis::with_one_gap(head, old_count, new_count)));
        if is_small && growth.x != 0 && growth.y != 0 {
            let offsets = growth[axis].min(0)..growth[axis].max(0);
            held.extend(offsets.map(|offset| Axis::overlapping(offset, old_count, new_count)));
            held.extend((1..count).map(|head| Axis::with_one_gap(head, old_count, new_count)));
        }
        starts.extend(held.into_iter().map(|held| (axis == 0, held)));
    }
    starts
}

/// A rough pairing, for when the search gives up: the equal rows at the bottom, and the others from the top.
fn equal_ends(old: &Sheet, new: &Sheet) -> Axis {
    let [old_count, new_count] = [old, new].map(|sheet| sheet.size().y);
    let count = old_count.min(new_count);
    let tail = (1..=count).take_while(|back| old.row(old_count - back) == new.row(new_count - back)).count();
    Axis::with_one_gap(count - tail as i32, old_count, new_count)
}
