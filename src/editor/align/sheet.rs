//! A grid's cells in one block of memory, so that columns can be turned into rows and compared as fast.

use glam::IVec2;

use crate::format::cub::{Cell, FLOOR_SYMBOL, Grid, Legend, WALL_SYMBOL};

/// A count of this many cells fits in a byte, so a loop over them runs in the widest vector lanes.
const CELLS_PER_CHUNK: usize = 224;

pub(super) struct Sheet {
    size: IVec2,
    cells: Vec<Cell>,
    floor: Cell,
    pub wall: Cell,
}

impl Sheet {
    /// Each cell is as `legend` would read its symbol.
    pub fn new(grid: &Grid, legend: &Legend) -> Self {
        let mut cells = grid.cells().to_vec();
        if grid.legend() != legend {
            for cell in &mut cells {
                *cell = translated(*cell, grid.legend(), legend);
            }
        }
        Self {
            size: grid.size(),
            cells,
            floor: legend.cell_of(FLOOR_SYMBOL),
            wall: legend.cell_of(WALL_SYMBOL),
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn row(&self, y: i32) -> &[Cell] {
        &self.cells[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// Everything beyond the sheet is void.
    pub fn get(&self, at: IVec2) -> Cell {
        let is_inside = (0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y);
        if is_inside { self.cells[(at.y * self.size.x + at.x) as usize] } else { Cell::VOID }
    }

    /// Whether the cell is neither floor nor void.
    pub fn is_solid(&self, cell: Cell) -> bool {
        cell != self.floor && cell != Cell::VOID
    }

    pub fn count_all_but_floor(&self, cells: &[Cell]) -> usize {
        let floor = [self.floor; CELLS_PER_CHUNK];
        cells.chunks(CELLS_PER_CHUNK).map(|chunk| count_differences(chunk, &floor)).sum()
    }

    pub fn transposed(&self) -> Self {
        let width = self.size.x as usize;
        let cells = (0..width).flat_map(|x| self.cells.iter().skip(x).step_by(width)).copied().collect();
        Self { size: IVec2::new(self.size.y, self.size.x), cells, ..*self }
    }

    /// The same rows, with only these columns.
    pub fn with_columns(&self, columns: &[std::ops::Range<usize>]) -> Self {
        let width: usize = columns.iter().map(|range| range.len()).sum();
        let mut cells = Vec::with_capacity(width * self.size.y as usize);
        for y in 0..self.size.y {
            for range in columns {
                cells.extend_from_slice(&self.row(y)[range.clone()]);
            }
        }
        Self { size: self.size.with_x(width as i32), cells, ..*self }
    }
}

pub(super) fn count_differences(one: &[Cell], other: &[Cell]) -> usize {
    let mut count = 0;
    for (one, other) in one.chunks(CELLS_PER_CHUNK).zip(other.chunks(CELLS_PER_CHUNK)) {
        let count_in_chunk: u8 = one.iter().zip(other).map(|(one, other)| u8::from(one != other)).sum();
        count += usize::from(count_in_chunk);
    }
    count
}

/// The cell that another legend has for the same symbol.
pub(in crate::editor) fn translated(cell: Cell, from: &Legend, to: &Legend) -> Cell {
    if cell == Cell::UNKNOWN { cell } else { to.cell_of(from.kind(cell).symbol) }
}
