//! Finds the door, switch or sign that the player would use.

use glam::{DVec2, IVec2};

use super::body::Obstacle;
use crate::format::cub::{Grid, Role};
use crate::format::geometry::Pose;

/// The greatest distance to the cell of a door that the player can use. Its panel may be about two cells away.
const REACH: f64 = 1.8;
/// The number of points tested along each search line.
const SEARCH_POINTS: i32 = 90;
/// The angles of the search lines, in radians: straight ahead first, then slightly to each side.
const SEARCH_ANGLES: [f64; 5] = [0.0, 0.2, -0.2, 0.4, -0.4];

/// `can_use` is asked about walls and solid props.
pub fn aimed_cell(grid: &Grid, player: Pose, can_use: impl Fn(IVec2) -> bool) -> Option<IVec2> {
    SEARCH_ANGLES.into_iter().find_map(|angle| {
        let direction = DVec2::from_angle(angle).rotate(player.direction());
        first_along(grid, player, direction, &can_use)
    })
}

/// The first door or usable thing within reach in this direction, unless a wall comes first.
fn first_along(
    grid: &Grid,
    player: Pose,
    direction: DVec2,
    can_use: impl Fn(IVec2) -> bool,
) -> Option<IVec2> {
    let mut cell_before = player.cell();
    for point in 1..=SEARCH_POINTS {
        let distance = REACH * f64::from(point) / f64::from(SEARCH_POINTS);
        let cell = (player.position + direction * distance).floor().as_ivec2();
        // Two points in a row may lie on either side of the corner where two walls touch.
        let corners = [cell.with_x(cell_before.x), cell.with_y(cell_before.y)];
        if !corners.into_iter().any(|corner| grid.role(corner).has_floor()) {
            return None;
        }
        cell_before = cell;
        let role = grid.role(cell);
        if !role.is_walkable() && can_use(cell) {
            return Some(cell);
        }
        if !role.has_floor() {
            return None;
        }
        if role == Role::Door && !has_reached_panel(grid, cell, player, direction) {
            return Some(cell);
        }
    }
    None
}

/// Whether the player is in the door's cell, and is touching its panel or has passed it.
fn has_reached_panel(grid: &Grid, door: IVec2, player: Pose, direction: DVec2) -> bool {
    if door != player.cell() {
        return false;
    }
    let is_behind = (door.as_dvec2() + 0.5 - player.position).dot(direction) < 0.0;
    is_behind || Obstacle::door(grid, door).touches_body_at(player.position)
}
