//! Finds the spaces that do not join the outside, for dialects in which those are floor.

use super::Cell;

/// Turns into `floor` each void cell from which no path of void leads north, south, east or west off the grid.
pub(super) fn fill(cells: &mut [Cell], width: usize, floor: Cell) {
    if cells.is_empty() {
        return;
    }
    let is_outside = find_outside(cells, width);
    for (cell, is_outside) in cells.iter_mut().zip(is_outside) {
        if *cell == Cell::VOID && !is_outside {
            *cell = floor;
        }
    }
}

fn find_outside(cells: &[Cell], width: usize) -> Vec<bool> {
    let mut is_outside = vec![false; cells.len()];
    let mut pending: Vec<usize> = Vec::new();
    pending.extend(0..width);
    pending.extend(cells.len() - width..cells.len());
    pending.extend((0..cells.len()).step_by(width));
    pending.extend((width - 1..cells.len()).step_by(width));

    // Each turn takes a whole stretch of void in one row, which keeps the list of pending cells short.
    while let Some(seed) = pending.pop() {
        if cells[seed] != Cell::VOID || is_outside[seed] {
            continue;
        }
        let row_start = seed - seed % width;
        let is_void = |cell: &&Cell| **cell == Cell::VOID;
        let start = seed - cells[row_start..seed].iter().rev().take_while(is_void).count();
        let end = seed + cells[seed..row_start + width].iter().take_while(is_void).count();
        is_outside[start..end].fill(true);
        if start >= width {
            push_stretches_of_void(cells, start - width..end - width, &mut pending);
        }
        if end + width <= cells.len() {
            push_stretches_of_void(cells, start + width..end + width, &mut pending);
        }
    }
    is_outside
}

/// Pushes one cell of each stretch of void in the range.
fn push_stretches_of_void(cells: &[Cell], range: std::ops::Range<usize>, pending: &mut Vec<usize>) {
    let mut follows_void = false;
    for index in range {
        let is_void = cells[index] == Cell::VOID;
        if is_void && !follows_void {
            pending.push(index);
        }
        follows_void = is_void;
    }
}
