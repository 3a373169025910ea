//! One row of a grid. Its copies share their cells until one of them changes.

use std::ops::Range;
use std::sync::Arc;

use super::{Cell, CellSet, FLOOR_SYMBOL, Legend, WALL_SYMBOL};

#[derive(Clone, Debug, Eq)]
pub(super) struct GridRow {
    cells: Arc<[Cell]>,
    /// The row is known to hold only void, plain wall and plain floor. Most rows of a huge map do.
    is_plain: bool,
}

impl PartialEq for GridRow {
    /// The cells are compared as bytes. One by one, those of a huge map would take more than a frame.
    fn eq(&self, other: &Self) -> bool {
        let [bytes, other_bytes] = [self, other].map(|row| bytemuck::cast_slice::<Cell, u8>(&row.cells));
        Arc::ptr_eq(&self.cells, &other.cells) || bytes == other_bytes
    }
}

impl GridRow {
    pub fn new(cells: &[Cell], legend: &Legend) -> Self {
        let [void, wall, floor] = plain_cells(legend);
        // This has no early exit, so that it runs in vector lanes.
        let is_plain =
            cells.iter().fold(true, |all, &cell| all & ((cell == void) | (cell == wall) | (cell == floor)));
        Self { cells: cells.into(), is_plain }
    }

    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn fill(&mut self, columns: Range<usize>, cell: Cell, legend: &Legend) {
        Arc::make_mut(&mut self.cells)[columns].fill(cell);
        self.is_plain &= plain_cells(legend).contains(&cell);
    }

    pub fn has_any(&self, wanted: CellSet, legend: &Legend) -> bool {
        if self.is_plain && !wanted.contains_any(&plain_cells(legend)) {
            return false;
        }
        wanted.contains_any(&self.cells)
    }
}

fn plain_cells(legend: &Legend) -> [Cell; 3] {
    [Cell::VOID, legend.cell_of(WALL_SYMBOL), legend.cell_of(FLOOR_SYMBOL)]
}

#[cfg(test)]
mod tests {
    use glam::IVec2;

    use crate::cub::{Map, Run};

    #[test]
    fn what_is_painted_into_a_plain_row_is_found_there_and_not_in_a_copy() {
        let before = Map::parse("111\n101\n111".into()).grid;
        let mut grid = before.clone();
        grid.paint(Run { start: IVec2::new(-4, 1), length: 6, symbol: 'N' });
        assert_eq!(Vec::from_iter(grid.spawns()), [IVec2::new(0, 1), IVec2::new(1, 1)]);
        assert_eq!(before.spawns().count(), 0);
        assert_ne!(grid, before);
    }
}
