//! The tools that paint many cells at once.

use glam::IVec2;

use crate::format::cub::{self, FLOOR_SYMBOL, Grid, Oversize, Run, VOID_SYMBOL};
use crate::format::geometry::Rect;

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

/// A room is floor with walls around it. A spawn on that floor stays.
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

/// Paints the connected cells of one kind around `start`, within the grid.
pub fn flood_fill(grid: &Grid, start: IVec2, symbol: char) -> Vec<Run> {
    let Some(start) = grid.index(start) else { return Vec::new() };
    let width = grid.size().x as usize;
    let mut runs = Vec::new();
    cub::flood(&mut grid.cells().to_vec(), width, start, grid.legend().cell_of(symbol), |stretch| {
        let start = IVec2::new((stretch.start % width) as i32, (stretch.start / width) as i32);
        runs.push(Run { start, length: stretch.len() as i32, symbol });
    });
    runs
}
