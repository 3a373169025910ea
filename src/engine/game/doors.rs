//! Sliding doors. They stay open or closed until the player uses them again.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use super::body::{CELLS_IN_REACH, Obstacle};
use super::{Happening, What};
use crate::format::cub::{Grid, Role};
use crate::format::geometry::Pose;

const SECONDS_TO_OPEN: f64 = 0.5;
const CLOSED: f64 = 0.0;
const FULLY_OPEN: f64 = 1.0;

/// The greatest distance to the cell of a door that the player can use. Its panel may be about two cells away.
const REACH: f64 = 1.8;
/// The number of points tested along each search line.
const SEARCH_POINTS: i32 = 90;
/// The angles of the search lines, in radians: straight ahead first, then slightly to each side.
const SEARCH_ANGLES: [f64; 5] = [0.0, 0.2, -0.2, 0.4, -0.4];

/// The door that the player can use from their position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorAhead {
    /// From 0 (closed) to 1 (open).
    pub openness: f64,
    pub is_moving: bool,
    /// Whether the door is opening, or would open if used.
    pub opens: bool,
}

#[derive(Default)]
pub struct Doors {
    openness: HashMap<IVec2, f64>,
    /// The openness that each moving door is moving towards.
    targets: HashMap<IVec2, f64>,
}

impl Doors {
    /// How far each door is open, from 0 to 1. A door that is not listed is shut.
    pub fn openness(&self) -> &HashMap<IVec2, f64> {
        &self.openness
    }

    pub fn is_fully_open(&self, door: IVec2) -> bool {
        self.openness.get(&door) == Some(&FULLY_OPEN) && !self.targets.contains_key(&door)
    }

    pub fn are_moving(&self) -> bool {
        !self.targets.is_empty()
    }

    pub fn is_closed_door_ahead(&self, grid: &Grid, player: Pose) -> bool {
        let Some(door) = door_ahead(grid, player) else { return false };
        !self.is_fully_open(door) && !self.are_moving()
    }

    pub fn ahead(&self, grid: &Grid, player: Pose) -> Option<DoorAhead> {
        let door = door_ahead(grid, player)?;
        let openness = self.openness.get(&door).copied().unwrap_or(CLOSED);
        let target = self.targets.get(&door);
        let opens = target.map_or(openness != FULLY_OPEN, |&target| target == FULLY_OPEN);
        Some(DoorAhead { openness, is_moving: target.is_some(), opens })
    }

    pub fn advance(&mut self, seconds: f64) {
        let max_change = seconds / SECONDS_TO_OPEN;
        for (&door, &target) in &self.targets {
            let openness = self.openness.entry(door).or_insert(CLOSED);
            *openness = target.clamp(*openness - max_change, *openness + max_change);
        }
        self.targets.retain(|door, target| self.openness[door] != *target);
    }

    /// Opens or closes the nearest door ahead, unless it would close on the player.
    pub fn toggle_ahead(&mut self, grid: &Grid, player: Pose) -> Option<Happening> {
        let door = door_ahead(grid, player)?;
        let is_open_or_opening = self.is_fully_open(door) || self.targets.get(&door) == Some(&FULLY_OPEN);
        if !is_open_or_opening {
            self.targets.insert(door, FULLY_OPEN);
            return Some(What::DoorOpens.at(door));
        }
        if Obstacle::door(grid, door).touches_body_at(player.position) {
            return None;
        }
        self.targets.insert(door, CLOSED);
        Some(What::DoorShuts.at(door))
    }

    /// Instantly opens every door that a player at this position would be stuck in.
    pub fn open_touching(&mut self, grid: &Grid, position: DVec2) {
        for offset in CELLS_IN_REACH {
            let cell = position.floor().as_ivec2() + offset;
            if grid.role(cell) == Role::Door && Obstacle::door(grid, cell).touches_body_at(position) {
                self.targets.remove(&cell);
                self.openness.insert(cell, FULLY_OPEN);
            }
        }
    }

    /// Moves the door states to a new grid. A state is kept only if its cell is still a door.
    pub fn remap(&mut self, new_grid: &Grid, new_position: impl Fn(IVec2) -> IVec2) {
        for states in [&mut self.openness, &mut self.targets] {
            for (old_cell, state) in std::mem::take(states) {
                let new_cell = new_position(old_cell);
                if new_grid.role(new_cell) == Role::Door {
                    states.insert(new_cell, state);
                }
            }
        }
    }
}

fn door_ahead(grid: &Grid, player: Pose) -> Option<IVec2> {
    for angle in SEARCH_ANGLES {
        let direction = DVec2::from_angle(angle).rotate(player.direction());
        if let Some(door) = door_along(grid, player, direction) {
            return Some(door);
        }
    }
    None
}

/// The first door within reach in this direction, unless a wall comes first.
fn door_along(grid: &Grid, player: Pose, direction: DVec2) -> Option<IVec2> {
    for point in 1..=SEARCH_POINTS {
        let distance = REACH * f64::from(point) / f64::from(SEARCH_POINTS);
        let cell = (player.position + direction * distance).floor().as_ivec2();
        let role = grid.role(cell);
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
