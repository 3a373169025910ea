//! Finds a place from which the 3D view shows a kind.

use glam::IVec2;

use crate::format::cub::{Grid, Role};
use crate::format::geometry::{Compass, Pose};

const BEST_DISTANCE: i32 = 3;
/// Only this many cells of the kind are tried, so that a huge map answers at once.
const MAX_CANDIDATES: usize = 2000;

/// Prefers a clear view from a few cells away, and then the cell nearest to the player. `None` if the kind is not in sight.
pub fn pose_facing(grid: &Grid, symbol: char, player: IVec2) -> Option<Pose> {
    let is_open = |at: IVec2| matches!(grid.role(at), Role::Floor | Role::Spawn);
    let cells = grid.find(grid.legend().cell_of(symbol).into()).take(MAX_CANDIDATES);
    let views = cells.flat_map(|cell| {
        Compass::ALL.map(|facing| {
            let distance =
                (1..=BEST_DISTANCE).take_while(|&steps| is_open(cell - facing.step() * steps)).count() as i32;
            (cell - facing.step() * distance, facing, distance)
        })
    });
    let (cell, facing, _) =
        views.filter(|&(_, _, distance)| distance > 0).min_by_key(|&(cell, _, distance)| {
            (-distance, cell.as_i64vec2().distance_squared(player.as_i64vec2()))
        })?;
    Some(Pose::on(cell, facing))
}
