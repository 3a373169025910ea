//! What the player has taken and used, and the clock that runs until the level is won.

use std::collections::HashSet;
use std::time::Duration;

use glam::IVec2;

use crate::format::cub::{Grid, Kind, Role};
use crate::level::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub found: usize,
    pub total: usize,
}

/// The player's progress. It counts only what can be reached from the spawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub taken: usize,
    /// The number of items that the level needs, including those already taken.
    pub items: usize,
    /// The optional items that give no token.
    pub treasure: Tally,
    pub has_exit: bool,
    /// The player has reached an exit with all that it needs.
    pub has_left: bool,
    pub clock: Duration,
}

impl Progress {
    /// Whether the level can be won.
    pub fn has_goal(self) -> bool {
        self.items > 0 || self.has_exit
    }

    pub fn items_left(self) -> usize {
        self.items.saturating_sub(self.taken)
    }

    pub fn is_complete(self) -> bool {
        self.has_goal() && self.items_left() == 0 && (self.has_left || !self.has_exit)
    }

    pub(super) fn is_clock_running(self) -> bool {
        self.has_goal() && !self.is_complete()
    }
}

/// Whether a run counts. It only moves down this list, until the level restarts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fairness {
    /// The player walked from the spawn with the clock running, on an unchanged map. The run can set a best time.
    #[default]
    Fair,
    ShortCut,
    /// The game played some of it, so it does not even count as finishing the level.
    Watched,
}

#[derive(Default)]
pub struct Score {
    /// The items that are taken, and the switches that are used.
    taken_cells: HashSet<IVec2>,
    progress: Progress,
    fairness: Fairness,
}

impl Score {
    pub fn new(level: &Level) -> Self {
        let mut score = Self::default();
        score.recount(level);
        score
    }

    pub fn taken_cells(&self) -> &HashSet<IVec2> {
        &self.taken_cells
    }

    pub fn fairness(&self) -> Fairness {
        self.fairness
    }

    pub fn lower_fairness_to(&mut self, fairness: Fairness) {
        self.fairness = self.fairness.max(fairness);
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn advance_clock(&mut self, elapsed: Duration) {
        if self.progress.is_clock_running() {
            self.progress.clock += elapsed;
        }
    }

    /// Takes an item, or marks a switch as used. Returns whether this is the first time.
    pub fn take(&mut self, cell: IVec2, level: &Level) -> bool {
        let is_new = self.taken_cells.insert(cell);
        if is_new && level.zones.can_be_walked_to(cell) {
            let kind = level.map.grid.kind(cell);
            self.progress.taken += usize::from(kind.is_needed_item());
            self.progress.treasure.found += usize::from(is_treasure(kind));
        }
        is_new
    }

    pub fn put_back(&mut self, level: &Level, is_put_back: impl Fn(IVec2) -> bool) {
        self.taken_cells.retain(|&cell| !is_put_back(cell));
        self.recount(level);
    }

    pub fn leave_by_the_exit(&mut self) {
        self.progress.has_left = true;
    }

    /// Moves what is taken to a new grid. A cell stays taken only if it is still of the same kind.
    pub fn remap(&mut self, old_grid: &Grid, new_grid: &Grid, new_position: impl Fn(IVec2) -> IVec2) {
        let moved = |&cell: &IVec2| {
            let new_cell = new_position(cell);
            let (old, new) = (old_grid.kind(cell), new_grid.kind(new_cell));
            (old.symbol == new.symbol && old.role == new.role).then_some(new_cell)
        };
        self.taken_cells = self.taken_cells.iter().filter_map(moved).collect();
    }

    /// Counts again after an edit, which can add items, remove them or make them unreachable.
    pub fn recount(&mut self, level: &Level) {
        let count_taken = |is_wanted: fn(&Kind) -> bool| {
            let counts = |cell| is_wanted(level.map.grid.kind(cell)) && level.zones.can_be_walked_to(cell);
            self.taken_cells.iter().filter(|&&cell| counts(cell)).count()
        };
        let progress = &mut self.progress;
        progress.taken = count_taken(Kind::is_needed_item);
        progress.items = level.zones.items;
        progress.treasure =
            Tally { found: count_taken(is_treasure), total: cells_in_reach(level, is_treasure).count() };
        progress.has_exit = level.puzzle().has_exit();
        progress.has_left &= progress.has_exit && progress.items_left() == 0;
    }
}

fn is_treasure(kind: &Kind) -> bool {
    kind.role == Role::Item && !kind.is_needed_item() && kind.behavior.gives.is_empty()
}

/// The cells of the wanted kinds that the player could walk to with every door open.
pub fn cells_in_reach(level: &Level, is_wanted: fn(&Kind) -> bool) -> impl Iterator<Item = IVec2> {
    let grid = &level.map.grid;
    let kinds = grid.legend().kinds().iter().filter(move |kind| is_wanted(kind));
    let cells = kinds.flat_map(|kind| grid.find(grid.legend().cell_of(kind.symbol).into()));
    cells.filter(|&cell| level.zones.can_be_walked_to(cell))
}
