//! Which cells changed between two maps, and where the others went.

use glam::IVec2;

use super::Alignment;
use super::align::{Readings, translated};
use super::trail::{Move, Orientation, Trail};
use crate::format::cub::Map;

const MAX_LISTED_CELLS: usize = 20_000;
const MIN_ROOM_SIDE: i32 = 5;

#[derive(Clone, Debug, Default)]
pub struct Difference {
    pub alignment: Alignment,
    /// What a merge may assume about this change.
    pub trail: Trail,
    /// How many cells are new or changed.
    pub count: usize,
    /// The first of them, in the new grid.
    pub cells: Vec<IVec2>,
}

impl Difference {
    /// The two maps may have different legends. Cells are then compared by their symbols.
    pub fn between(old: &Map, new: &Map) -> Self {
        if old.grid == new.grid {
            return Self::default();
        }
        let readings = Readings::of(&old.grid, &new.grid);
        let origins = readings.likeliest.reversed();
        let is_in_one_legend = old.grid.legend() == new.grid.legend();
        let mut count = 0;
        let mut cells = Vec::new();
        for y in 0..new.grid.size().y {
            let old_row = origins.rows.new_line(y).map(|y| old.grid.row(y));
            let old_row = origins.columns.carried_back(old_row, new.grid.size().x);
            if is_in_one_legend && old_row == new.grid.row(y) {
                continue;
            }
            for (x, (&old_cell, &cell)) in (0..).zip(old_row.iter().zip(new.grid.row(y))) {
                if cell != translated(old_cell, old.grid.legend(), new.grid.legend()) {
                    count += 1;
                    cells.extend((count <= MAX_LISTED_CELLS).then_some(IVec2::new(x, y)));
                }
            }
        }

        let (shift, is_certain) = readings.as_shift();
        let trail = if is_certain { Trail::shifted(shift) } else { Trail::unknown() };
        // The player goes with a room that has moved, but not with a single wall.
        let is_a_moved_room = |block: &Move| {
            block.orientation == Orientation::default() && block.from.size().min_element() >= MIN_ROOM_SIDE
        };
        let block = readings.rearrangement.moves.first().copied().filter(is_a_moved_room);
        let alignment = Alignment { block, ..readings.likeliest };
        Self { alignment, trail, count, cells }
    }
}
