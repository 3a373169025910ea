//! Which cells changed between two maps, and where the others went.

use glam::IVec2;

use super::Alignment;
use super::align::{GridPair, Lines, count_differences};
use crate::cub::{Cell, Map};

const MAX_LISTED_CELLS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Difference {
    pub alignment: Alignment,
    /// How many cells are new or changed.
    pub count: usize,
    /// The first of them, in the new grid.
    pub cells: Vec<IVec2>,
}

impl Difference {
    /// The two maps may have different legends. Cells are then compared by their symbols.
    pub fn between(old: &Map, new: &Map) -> Self {
        let old_rows = Lines::rows_in_legend(&old.grid, new.grid.legend());
        let grids = GridPair::new(old_rows, Lines::rows_of(&new.grid));
        let alignment = grids.best_alignment();
        let old_rows_by_new = alignment.rows.reversed();

        let mut count = 0;
        let mut cells = Vec::new();
        let mut expected_row = vec![Cell::VOID; new.grid.size().x as usize];
        for y in 0..new.grid.size().y {
            expected_row.fill(Cell::VOID);
            if let Some(old_y) = old_rows_by_new.new_line(y) {
                let old_row = grids.old_rows().line(old_y as usize);
                for stretch in alignment.columns.stretches() {
                    expected_row[stretch.new_lines()].copy_from_slice(&old_row[stretch.old_lines()]);
                }
            }
            let row = new.grid.row(y);
            let count_in_row = count_differences(&expected_row, row);
            count += count_in_row;
            if count_in_row == 0 || cells.len() == MAX_LISTED_CELLS {
                continue;
            }
            for (x, (expected, cell)) in expected_row.iter().zip(row).enumerate() {
                if expected != cell && cells.len() < MAX_LISTED_CELLS {
                    cells.push(IVec2::new(x as i32, y));
                }
            }
        }
        Self { alignment, count, cells }
    }
}
