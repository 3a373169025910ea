//! The tools that paint many cells at once.

use std::ops::Range;

use glam::IVec2;

use crate::cub::{Cell, FLOOR_SYMBOL, Grid, Oversize, Run, VOID_SYMBOL};
use crate::geometry::Rect;

/// A larger area is refused before any work is done on its cells.
pub fn can_be_a_map(area: Rect) -> bool {
    Oversize::check(area.width as usize, area.height as usize).is_ok()
}

pub fn fill(area: Rect, symbol: char) -> Vec<Run> {
    if area.is_empty() {
        return Vec::new();
    }
    (area.y..area.bottom())
        .map(|y| Run { start: IVec2::new(area.x, y), length: area.width, symbol })
        .collect()
}

/// A room is floor with walls round it. A spawn on that floor stays.
pub fn room(grid: &Grid, area: Rect, wall: char) -> Vec<Run> {
    let inside = area.inset(1);
    let mut runs = fill(area, wall);
    runs.extend(fill(inside, FLOOR_SYMBOL));
    for spawn in grid.spawns().filter(|&spawn| inside.contains(spawn)) {
        runs.push(Run::one(spawn, grid.kind(spawn).symbol));
    }
    runs
}

pub fn erase_outside(grid: &Grid, area: Rect) -> Vec<Run> {
    let whole = grid.rect();
    let margins = [
        Rect::new(0, 0, whole.width, area.y),
        Rect::new(0, area.bottom(), whole.width, whole.height - area.bottom()),
        Rect::new(0, area.y, area.x, area.height),
        Rect::new(area.right(), area.y, whole.width - area.right(), area.height),
    ];
    margins.into_iter().flat_map(|margin| fill(margin.intersect(whole), VOID_SYMBOL)).collect()
}

/// Paints the patch of like cells round `start`, within the grid.
pub fn flood_fill(grid: &Grid, start: IVec2, symbol: char) -> Vec<Run> {
    let old_cell = grid.get(start);
    if !grid.contains(start) || old_cell == grid.legend().cell_of(symbol) {
        return Vec::new();
    }
    let mut runs = Vec::new();
    let mut is_run_painted = vec![false; grid.size().element_product() as usize];
    let mut seeds = vec![start];
    while let Some(seed) = seeds.pop() {
        let columns = columns_of_like_cells(grid.row(seed.y), seed.x as usize);
        let run_start = seed.with_x(columns.start as i32);
        let index = grid.index(run_start).expect("every seed is in the grid");
        if is_run_painted[index] {
            continue;
        }
        is_run_painted[index] = true;
        runs.push(Run { start: run_start, length: columns.len() as i32, symbol });
        for y in [seed.y - 1, seed.y + 1] {
            add_seeds(grid, y, columns.clone(), old_cell, &mut seeds);
        }
    }
    runs
}

/// The columns of the unbroken stretch of like cells that holds column `x`.
fn columns_of_like_cells(row: &[Cell], x: usize) -> Range<usize> {
    let to_the_west = row[..x].iter().rev().take_while(|&&cell| cell == row[x]).count();
    let to_the_east = row[x..].iter().take_while(|&&cell| cell == row[x]).count();
    x - to_the_west..x + to_the_east
}

/// Adds one seed for each stretch of the wanted cell within those columns.
fn add_seeds(grid: &Grid, y: i32, columns: Range<usize>, wanted: Cell, seeds: &mut Vec<IVec2>) {
    let Some(cells) = grid.row(y).get(columns.clone()) else {
        return;
    };
    let mut x = columns.start;
    for stretch in cells.chunk_by(|one, other| one == other) {
        if stretch[0] == wanted {
            seeds.push(IVec2::new(x as i32, y));
        }
        x += stretch.len();
    }
}
