//! Finds where to move a player whose cell has become solid.

use glam::{DVec2, IVec2};

use crate::format::cub::Grid;

/// Searches the rows from the nearest outwards, until no row can hold a nearer cell.
pub fn nearest_walkable_cell(grid: &Grid, position: DVec2) -> Option<IVec2> {
    let start = position.floor().as_ivec2().min(grid.size() - 1).max(IVec2::ZERO);
    let mut nearest_cell = None;
    let mut nearest_distance = f64::INFINITY;
    for rows_away in 0..grid.size().y {
        if nearest_distance < f64::from(rows_away - 1) {
            break;
        }
        for y in [start.y - rows_away, start.y + rows_away] {
            for x in walkable_columns_beside(grid, IVec2::new(start.x, y)).into_iter().flatten() {
                let cell = IVec2::new(x as i32, y);
                let distance = position.distance(cell.as_dvec2() + 0.5);
                if distance < nearest_distance {
                    nearest_cell = Some(cell);
                    nearest_distance = distance;
                }
            }
        }
    }
    nearest_cell
}

/// Returns the row's nearest walkable column west of `at`, and the nearest at or east of it.
fn walkable_columns_beside(grid: &Grid, at: IVec2) -> [Option<usize>; 2] {
    let Some((west, east)) = grid.row(at.y).split_at_checked(at.x as usize) else { return [None, None] };
    let walkable = grid.legend().walkable_cells();
    let to_the_west = west.iter().rposition(|&cell| walkable.contains(cell));
    let to_the_east = east.iter().position(|&cell| walkable.contains(cell));
    [to_the_west, to_the_east.map(|offset| west.len() + offset)]
}
