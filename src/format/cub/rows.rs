//! Turns the text of a map's rows into a grid.

use glam::IVec2;

use super::columns::{RowLayout, has_tab};
use super::limits::MAX_SIDE;
use super::remark::{remark_start, without_remark};
use super::{Cell, Dialect, Grid, Legend, Oversize, flood};

const COLUMNS_PER_SPACED_CELL: usize = 2;

/// Works out how the rows are written. They have no trailing blanks.
pub(super) fn find_layout(rows: &[&str], dialect: &Dialect) -> Result<RowLayout, Oversize> {
    let mut layout = RowLayout::default();
    if let Some(tab_width) = dialect.tab_width {
        layout.tab_width = usize::from(tab_width.get());
    }
    // A row of tabs is refused before it is expanded, which would take many times its size.
    for row in rows.iter().filter(|row| layout.has_wide_tab(row)) {
        let column_count = layout.column_count(row);
        if column_count > MAX_SIDE * COLUMNS_PER_SPACED_CELL {
            return Err(Oversize::Width(column_count));
        }
    }
    if are_spaced(rows, layout, dialect) {
        layout.columns_per_cell = COLUMNS_PER_SPACED_CELL;
    }
    Ok(layout)
}

fn are_spaced(rows: &[&str], layout: RowLayout, dialect: &Dialect) -> bool {
    let mut has_three_in_step = false;
    for &row in rows {
        let row = without_remark(row, &dialect.legend);
        let row = if dialect.tab_width.is_some() { layout.expand_tabs(row) } else { row.into() };
        if !cells_stand_alone(&row) {
            return false;
        }
        has_three_in_step = has_three_in_step || has_three_cells_in_step(&row);
    }
    // Unless the dialect expects spaced cells, two lone cells are more likely a map that is just begun.
    has_three_in_step || dialect.spaced_cells
}

pub(super) fn cells_stand_alone(row: &str) -> bool {
    let mut neighbours = row.chars().zip(row.chars().skip(1));
    neighbours.all(|(left, right)| left == ' ' || right == ' ')
}

fn has_three_cells_in_step(row: &str) -> bool {
    row.as_bytes().windows(5).any(|five| five[0] != b' ' && five[2] != b' ' && five[4] != b' ')
}

pub(super) fn has_tab_of_unknown_width(rows: &[&str], dialect: &Dialect) -> bool {
    // A tab within a remark moves no cell.
    let has_tab_among_cells = |row: &&str| has_tab(row) && has_tab(without_remark(row, &dialect.legend));
    dialect.tab_width.is_none() && rows.iter().any(has_tab_among_cells)
}

pub(super) fn build_grid(rows: &[&str], layout: RowLayout, dialect: &Dialect) -> Result<Grid, Oversize> {
    let legend = &dialect.legend;
    let width = rows.iter().map(|row| layout.cell_count(row)).max().unwrap_or(0);
    Oversize::check(width, rows.len())?;

    let mut cells = Vec::with_capacity(width * rows.len());
    for (y, row) in rows.iter().enumerate() {
        push_row(row, layout, legend, &mut cells);
        cells.resize((y + 1) * width, Cell::VOID);
    }
    if let Some(symbol) = dialect.inner_space.symbol()
        && width > 0
    {
        fill_inner_spaces(&mut cells, width, legend.cell_of(symbol));
    }
    Ok(Grid::new(IVec2::new(width as i32, rows.len() as i32), cells, legend.clone()))
}

/// Turns the void that is not connected to the grid's edge into this cell.
fn fill_inner_spaces(cells: &mut [Cell], width: usize, filling: Cell) {
    let count = cells.len();
    let sides = (0..count).step_by(width).flat_map(|row_start| [row_start, row_start + width - 1]);
    let mut without_outside = cells.to_vec();
    for index in (0..width).chain(count - width..count).chain(sides) {
        if without_outside[index] == Cell::VOID {
            flood(&mut without_outside, width, index, Cell::UNKNOWN, |_| ());
        }
    }
    for (cell, _) in cells.iter_mut().zip(without_outside).filter(|(_, left)| *left == Cell::VOID) {
        *cell = filling;
    }
}

fn push_row(row: &str, layout: RowLayout, legend: &Legend, cells: &mut Vec<Cell>) {
    let row_start = cells.len();
    push_cells(&layout.close_up(row), legend, cells);
    if let Some(remark_start) = remark_start(row, legend) {
        let first_x = layout.column_count(&row[..remark_start]) / layout.columns_per_cell;
        cells[row_start + first_x..].fill(Cell::UNKNOWN);
    }
}

fn push_cells(symbols: &str, legend: &Legend, cells: &mut Vec<Cell>) {
    if symbols.is_ascii() {
        cells.extend(symbols.bytes().map(|byte| legend.cell_of_byte(byte)));
    } else {
        cells.extend(symbols.chars().map(|symbol| legend.cell_of(symbol)));
    }
}
