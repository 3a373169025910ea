//! Chooses a pose with a good view of a cell.

use glam::IVec2;

use super::nearest_floor::nearest_walkable_cell;
use crate::format::cub::{Grid, Role};
use crate::format::geometry::{Compass, Pose};

/// The distance at which a whole wall and its neighbours are visible.
const BEST_DISTANCE: i32 = 3;
/// The shortest good distance. Any closer, a wall fills the view and a floor cell is below it.
const GOOD_DISTANCE: i32 = 2;

/// Returns the best view of `target`. Ties go to the smallest turn, so that a moving target is easy to follow.
pub fn viewpoint(grid: &Grid, target: IVec2, player: Pose) -> Option<Pose> {
    let mut best: Option<((i32, f64), Pose)> = None;
    for facing in Compass::ALL {
        let distance = free_cells_before(grid, target, facing);
        if distance == 0 {
            continue;
        }
        let pose = Pose::on(target - facing.step() * distance, facing);
        let score = (distance.min(GOOD_DISTANCE), pose.direction().dot(player.direction()));
        if best.is_none_or(|(best_score, _)| score > best_score) {
            best = Some((score, pose));
        }
    }
    best.map(|(_, pose)| pose).or_else(|| view_from_nearest_floor(grid, target, player))
}

/// Counts the free cells in a straight line back from the target. A door is not free, since it blocks the view.
fn free_cells_before(grid: &Grid, target: IVec2, facing: Compass) -> i32 {
    let is_free = |&distance: &i32| {
        let role = grid.role(target - facing.step() * distance);
        role.is_walkable() && role != Role::Door
    };
    (1..=BEST_DISTANCE).take_while(is_free).count() as i32
}

/// The fallback for a cell with no floor next to it, such as the corner of a room.
fn view_from_nearest_floor(grid: &Grid, target: IVec2, player: Pose) -> Option<Pose> {
    let mut cell = nearest_walkable_cell(grid, target.as_dvec2() + 0.5)?;
    if cell == target {
        return Some(Pose { position: cell.as_dvec2() + 0.5, ..player });
    }
    let step_back = cell + (cell - target).signum();
    let cells_crossed = [step_back, step_back.with_x(cell.x), step_back.with_y(cell.y)];
    if cells_crossed.iter().all(|&at| grid.role(at).is_walkable()) {
        cell = step_back;
    }
    let towards = (target - cell).as_dvec2();
    let heading = towards.x.atan2(-towards.y).rem_euclid(std::f64::consts::TAU);
    Some(Pose { position: cell.as_dvec2() + 0.5, heading, pitch: 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::cub::Map;

    /// Returns the cell and the heading in degrees.
    fn view_of(rows: &str, (x, y): (i32, i32), facing: Compass) -> ([i32; 2], i32) {
        let grid = Map::parse(rows.replace('/', "\n")).grid;
        let pose = viewpoint(&grid, IVec2::new(x, y), Pose::on(IVec2::ZERO, facing)).unwrap();
        (pose.cell().to_array(), pose.heading.to_degrees().round() as i32)
    }

    #[test]
    fn a_cell_is_seen_from_a_few_steps_away_with_the_least_turn() {
        let hall = "1111111/1000001/1000001/1001001/1000001/1000001/1111111";
        assert_eq!(view_of(hall, (2, 0), Compass::South), ([2, 3], 0));
        assert_eq!(view_of(hall, (3, 3), Compass::East), ([1, 3], 90));
        assert_eq!(view_of(hall, (3, 3), Compass::South), ([3, 1], 180));
        assert_eq!(view_of(hall, (0, 0), Compass::North), ([2, 2], 315));
    }

    #[test]
    fn no_door_stands_in_the_way() {
        assert_eq!(view_of("111111/10D001/111111", (5, 1), Compass::North), ([3, 1], 90));
        assert_eq!(view_of("111/101/111", (1, 1), Compass::West), ([1, 1], 270));
    }
}
