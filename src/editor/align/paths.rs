//! The cheapest ways to turn old lines into new ones: an edit distance in which a gap of any length has one cost.
//!
//! A path starts with no lines behind it and ends with all of them. Each step keeps, inserts or removes a line.
//! A position on a path is a `LinePair`: the next old line and the next new line.

use super::band::Band;
use super::cost::{Cost, GAP, IMPOSSIBLE, INSERTED_CELL, MOVED_LINE, RETYPED_CELL};
use super::lines::{Lines, Versions, count_differences};
use crate::editor::anchors::LinePair;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Keep,
    Insert,
    Remove,
}

impl Step {
    /// A tie goes to the first of these. So among twin lines it is the last that came or went.
    const ALL: [Self; 3] = [Self::Keep, Self::Insert, Self::Remove];

    fn taken_from(self, position: LinePair) -> LinePair {
        match self {
            Self::Keep => LinePair { old: position.old + 1, new: position.new + 1 },
            Self::Insert => LinePair { old: position.old, new: position.new + 1 },
            Self::Remove => LinePair { old: position.old + 1, new: position.new },
        }
    }
}

/// A cost for each step by which a position can be reached, since the cost of the next step depends on it.
type CostByLastStep = [Cost; Step::ALL.len()];

/// How many cells must be retyped to make a new line of an old one.
#[derive(Clone, Copy, Default)]
struct RetypedCells {
    after_a_gap: u32,
    /// This leaves out the cells that continue a stroke from the line before.
    after_a_kept_line: u32,
}

pub(super) struct Paths {
    band: Band,
    end: LinePair,
    /// This has an entry for each position in the band.
    retyped_cells: Vec<RetypedCells>,
    /// For each new line, how many of its cells must be typed if it is inserted.
    inserted_cells: Vec<usize>,
    /// For each position in the band, the least cost from there to the end.
    costs_to_end: Vec<CostByLastStep>,
}

impl Paths {
    pub fn new(old: &Lines, new: &Lines, band: Band) -> Self {
        let mut paths = Self {
            end: LinePair { old: old.count(), new: new.count() },
            retyped_cells: band.pairs().map(|pair| retyped_cells(old, new, pair)).collect(),
            inserted_cells: (0..new.count()).map(|line| inserted_cells(new, line)).collect(),
            costs_to_end: Vec::new(),
            band,
        };
        paths.costs_to_end = paths.find_costs_to_end();
        paths
    }

    /// The cost of a step from the position, which has this index in the band.
    #[inline]
    fn step_cost(&self, position: LinePair, index: usize, last_step: Step, step: Step) -> Cost {
        let gap = if step == last_step { 0 } else { GAP };
        match step {
            Step::Remove => gap,
            Step::Insert => gap + INSERTED_CELL * self.inserted_cells[position.new] as Cost,
            Step::Keep => {
                let cells = self.retyped_cells[index];
                let count = if last_step == Step::Keep { cells.after_a_kept_line } else { cells.after_a_gap };
                let tie_break = if position.old == position.new { 0 } else { MOVED_LINE };
                RETYPED_CELL * Cost::from(count) + tie_break
            }
        }
    }

    fn find_costs_to_end(&self) -> Vec<CostByLastStep> {
        let mut costs = vec![[IMPOSSIBLE; 3]; self.band.pair_count()];
        for (index, position) in (0..costs.len()).rev().zip(self.band.pairs().rev()) {
            if position == self.end {
                costs[index] = [0; 3];
            }
            for step in Step::ALL {
                let Some(next_index) = self.band.index(step.taken_from(position)) else {
                    continue;
                };
                let cost_after_step = costs[next_index][step as usize];
                for last_step in Step::ALL {
                    let cost = self.step_cost(position, index, last_step, step) + cost_after_step;
                    let least = &mut costs[index][last_step as usize];
                    *least = cost.min(*least);
                }
            }
        }
        costs
    }

    fn find_costs_from_start(&self) -> Vec<CostByLastStep> {
        let mut costs = vec![[IMPOSSIBLE; 3]; self.band.pair_count()];
        costs[0][Step::Keep as usize] = 0;
        for (index, position) in self.band.pairs().enumerate() {
            for step in Step::ALL {
                let Some(next_index) = self.band.index(step.taken_from(position)) else {
                    continue;
                };
                for last_step in Step::ALL {
                    let cost_so_far = costs[index][last_step as usize];
                    let cost = cost_so_far + self.step_cost(position, index, last_step, step);
                    let least = &mut costs[next_index][step as usize];
                    *least = cost.min(*least);
                }
            }
        }
        costs
    }

    /// The lines that the cheapest path keeps.
    pub fn lines_kept_by_the_cheapest(&self) -> Vec<LinePair> {
        let mut kept = Vec::new();
        let mut position = LinePair { old: 0, new: 0 };
        let mut last_step = Step::Keep;
        while let Some(step) = self.cheapest_step(position, last_step) {
            if step == Step::Keep {
                kept.push(position);
            }
            position = step.taken_from(position);
            last_step = step;
        }
        kept
    }

    /// There is none at the end.
    fn cheapest_step(&self, position: LinePair, last_step: Step) -> Option<Step> {
        let index = self.band.index(position)?;
        let least_cost = self.costs_to_end[index][last_step as usize];
        for step in Step::ALL {
            let Some(next_index) = self.band.index(step.taken_from(position)) else {
                continue;
            };
            let cost_after_step = self.costs_to_end[next_index][step as usize];
            if self.step_cost(position, index, last_step, step) + cost_after_step == least_cost {
                return Some(step);
            }
        }
        None
    }

    /// Every pair of lines that is kept by some path that costs less than `margin` above the cheapest.
    pub fn lines_kept_within(&self, margin: Cost) -> Vec<LinePair> {
        const KEEP: usize = Step::Keep as usize;
        let least_cost = self.costs_to_end[0][KEEP];
        let costs_from_start = self.find_costs_from_start();
        let mut kept = Vec::new();
        for (index, position) in self.band.pairs().enumerate() {
            let cost_through_here = costs_from_start[index][KEEP] + self.costs_to_end[index][KEEP];
            // The start is the one position that counts as reached by keeping a line, though none lies behind it.
            if index > 0 && cost_through_here < least_cost + margin {
                kept.push(LinePair { old: position.old - 1, new: position.new - 1 });
            }
        }
        kept
    }
}

fn retyped_cells(old: &Lines, new: &Lines, pair: LinePair) -> RetypedCells {
    if pair.old == old.count() || pair.new == new.count() {
        return RetypedCells::default();
    }
    let line = Versions { old: old.line(pair.old), new: new.line(pair.new) };
    let after_a_gap = count_differences(line.old, line.new) as u32;
    if after_a_gap == 0 || pair.old == 0 || pair.new == 0 {
        return RetypedCells { after_a_gap, after_a_kept_line: after_a_gap };
    }
    let previous = Versions { old: old.line(pair.old - 1), new: new.line(pair.new - 1) };
    RetypedCells { after_a_gap, after_a_kept_line: line.count_differences_begun_after(previous) as u32 }
}

/// An inserted line is taken to be a copy of the line before it, retyped. The first is a copy of the second.
pub(super) fn copied_line(inserted_line: usize) -> usize {
    if inserted_line == 0 { 1 } else { inserted_line - 1 }
}

/// How many cells of the line must be typed if it is inserted.
pub(super) fn inserted_cells(new: &Lines, line: usize) -> usize {
    if new.count() == 1 {
        return new.length();
    }
    count_differences(new.line(line), new.line(copied_line(line)))
}
