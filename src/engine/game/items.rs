//! The items that the player has collected, and the clock that runs until the last one.

use std::collections::HashSet;
use std::time::Duration;

use glam::{DVec2, IVec2};

use super::{Happening, What};
use crate::format::cub::{Grid, Role};
use crate::level::Level;

/// The pickup distance from an item's centre. A player cannot pass an item in a corridor, or take one through a corner.
const REACH: f64 = 0.6;
const OWN_AND_ADJACENT_CELLS: [IVec2; 5] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The player's progress. Counts only the items that are reachable from the spawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub taken: usize,
    /// The total number of items, including those already taken.
    pub items: usize,
    pub clock: Duration,
}

impl Progress {
    pub fn is_complete(self) -> bool {
        self.items > 0 && self.taken >= self.items
    }

    pub(super) fn is_clock_running(self) -> bool {
        self.taken < self.items
    }
}

pub struct Items {
    taken_cells: HashSet<IVec2>,
    progress: Progress,
    /// Whether the run can set a best time. See `World::is_run_valid`.
    is_run_valid: bool,
}

impl Items {
    pub fn new(level: &Level) -> Self {
        Self {
            taken_cells: HashSet::new(),
            is_run_valid: true,
            progress: Progress { items: level.zones.items, ..Progress::default() },
        }
    }

    pub fn taken_cells(&self) -> &HashSet<IVec2> {
        &self.taken_cells
    }

    pub fn is_run_valid(&self) -> bool {
        self.is_run_valid
    }

    pub fn invalidate_run(&mut self) {
        self.is_run_valid = false;
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn advance_clock(&mut self, elapsed: Duration) {
        if self.progress.is_clock_running() {
            self.progress.clock += elapsed;
        }
    }

    pub fn collect_near(&mut self, grid: &Grid, level: &Level, position: DVec2, events: &mut Vec<Happening>) {
        let own_cell = position.floor().as_ivec2();
        for offset in OWN_AND_ADJACENT_CELLS {
            let cell = own_cell + offset;
            let is_within_reach = cell == own_cell || position.distance(cell.as_dvec2() + 0.5) < REACH;
            if !is_within_reach || grid.role(cell) != Role::Item {
                continue;
            }
            let is_newly_taken = self.taken_cells.insert(cell);
            if is_newly_taken && level.zones.can_be_walked_to(cell) {
                self.progress.taken += 1;
                events.push(What::ItemTaken.at(cell));
                if self.progress.is_complete() {
                    events.push(What::Won.at(cell));
                }
            }
        }
    }

    /// Moves the taken items to a new grid. One stays taken only if its cell is still an item.
    pub fn remap(&mut self, new_grid: &Grid, new_position: impl Fn(IVec2) -> IVec2) {
        let moved_cells = self.taken_cells.iter().map(|&cell| new_position(cell));
        self.taken_cells = moved_cells.filter(|&cell| new_grid.role(cell) == Role::Item).collect();
    }

    /// Counts the items again after an edit, which can add them, remove them or make them unreachable.
    pub fn recount(&mut self, level: &Level) {
        self.progress.items = level.zones.items;
        self.progress.taken =
            self.taken_cells.iter().filter(|&&cell| level.zones.can_be_walked_to(cell)).count();
    }
}
