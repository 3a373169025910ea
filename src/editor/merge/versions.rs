//! The three maps of a merge while it is under way, and where the cells of the base are on disk.

use std::collections::HashMap;
use std::sync::Arc;

use glam::IVec2;

use super::Merge;
use crate::editor::align::Readings;
use crate::editor::{Action, Trail};
use crate::format::cub::{Cell, Map, Painted};

pub(super) struct Versions<'a> {
    /// The base, with as much of my change as has been merged.
    pub base: Arc<Map>,
    pub mine: &'a Arc<Map>,
    /// A cell of the base lies this much further on in my grid.
    pub my_shift: IVec2,
    /// Its map is the disk's, with as much of my change as has been merged.
    pub merge: Merge,
}

impl<'a> Versions<'a> {
    pub fn new(base: &Arc<Map>, mine: &'a Arc<Map>, disk: &Arc<Map>) -> Self {
        Self { base: base.clone(), mine, my_shift: IVec2::ZERO, merge: Merge::plain(disk, Trail::default()) }
    }

    pub fn take_painted(&mut self, base: Painted, disk: Painted) {
        self.base = Arc::new(base.map);
        self.my_shift -= base.shift;
        self.merge.map = Arc::new(disk.map);
        self.merge.trail.push(Action::Shift(disk.shift));
        self.merge.doubtful_cells.iter_mut().for_each(|at| *at += disk.shift);
    }

    pub fn read_the_disk(&self) -> Readings {
        Readings::of(&self.base.grid, &self.merge.map.grid)
    }

    /// A cell beyond the base's edge goes with the nearest cell within it.
    pub fn nearest_in_base(&self, at: IVec2) -> IVec2 {
        at.min(self.base.grid.size() - 1).max(IVec2::ZERO)
    }
}

/// The characters of a map's cells, with those that its legend lacks.
pub(super) struct Symbols {
    map: Arc<Map>,
    rows_with_unknown_cells: HashMap<i32, Vec<char>>,
}

impl Symbols {
    pub fn of(map: &Arc<Map>) -> Self {
        let rows = (0..map.grid.size().y).filter(|&y| map.grid.row(y).contains(&Cell::UNKNOWN));
        Self { map: map.clone(), rows_with_unknown_cells: rows.map(|y| (y, map.row_symbols(y))).collect() }
    }

    pub fn get(&self, at: IVec2) -> char {
        match self.map.grid.get(at) {
            Cell::UNKNOWN => self.rows_with_unknown_cells[&at.y][at.x as usize],
            cell => self.map.grid.legend().kind(cell).symbol,
        }
    }
}
