//! Doors slide open and shut, and stay as they are left.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use super::body::{CELLS_IN_REACH, Obstacle};
use crate::cub::{Grid, Role};
use crate::geometry::Pose;

const SECONDS_TO_OPEN: f64 = 0.5;
const SHUT: f64 = 0.0;
const FULLY_OPEN: f64 = 1.0;

/// The player works a door whose cell is this near, so its panel may be about two cells away.
const REACH: f64 = 1.8;
/// A door is looked for at this many points along a line.
const SEARCH_POINTS: i32 = 90;
/// The lines go straight ahead first, and then a little to either side. The angles are in radians.
const SEARCH_ANGLES: [f64; 5] = [0.0, 0.2, -0.2, 0.4, -0.4];

/// The door that the player can work from where they stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorAhead {
    /// This goes from 0 to 1.
    pub openness: f64,
    pub is_moving: bool,
    /// The door is moving open, or would if it were worked.
    pub opens: bool,
}

#[derive(Default)]
pub struct Doors {
    openness: HashMap<IVec2, f64>,
    /// The openness that each moving door is bound for.
    goals: HashMap<IVec2, f64>,
}

impl Doors {
    /// How far each door is open, from 0 to 1. A door that is not listed is shut.
    pub fn openness(&self) -> &HashMap<IVec2, f64> {
        &self.openness
    }

    pub fn is_fully_open(&self, door: IVec2) -> bool {
        self.openness.get(&door) == Some(&FULLY_OPEN) && !self.goals.contains_key(&door)
    }

    pub fn are_moving(&self) -> bool {
        !self.goals.is_empty()
    }

    pub fn is_shut_one_ahead(&self, grid: &Grid, player: Pose) -> bool {
        let Some(door) = door_ahead(grid, player) else { return false };
        !self.is_fully_open(door) && !self.are_moving()
    }

    pub fn ahead(&self, grid: &Grid, player: Pose) -> Option<DoorAhead> {
        let door = door_ahead(grid, player)?;
        let openness = self.openness.get(&door).copied().unwrap_or(SHUT);
        let goal = self.goals.get(&door);
        let opens = goal.map_or(openness != FULLY_OPEN, |&goal| goal == FULLY_OPEN);
        Some(DoorAhead { openness, is_moving: goal.is_some(), opens })
    }

    pub fn advance(&mut self, seconds: f64) {
        let greatest_change = seconds / SECONDS_TO_OPEN;
        for (&door, &goal) in &self.goals {
            let openness = self.openness.entry(door).or_insert(SHUT);
            *openness = goal.clamp(*openness - greatest_change, *openness + greatest_change);
        }
        self.goals.retain(|door, goal| self.openness[door] != *goal);
    }

    /// Opens or shuts the nearest door ahead, unless that would shut it on the player.
    pub fn toggle_ahead(&mut self, grid: &Grid, player: Pose) {
        let Some(door) = door_ahead(grid, player) else { return };
        let is_open_or_opening = self.is_fully_open(door) || self.goals.get(&door) == Some(&FULLY_OPEN);
        if !is_open_or_opening {
            self.goals.insert(door, FULLY_OPEN);
        } else if !Obstacle::door(grid, door).touches_body_at(player.position) {
            self.goals.insert(door, SHUT);
        }
    }

    /// Opens at once every door that a player at this position would be stuck in.
    pub fn open_those_touching(&mut self, grid: &Grid, position: DVec2) {
        for offset in CELLS_IN_REACH {
            let cell = position.floor().as_ivec2() + offset;
            if grid.role(cell) == Role::Door && Obstacle::door(grid, cell).touches_body_at(position) {
                self.goals.remove(&cell);
                self.openness.insert(cell, FULLY_OPEN);
            }
        }
    }

    /// A door keeps its state if the new grid still has a door in its place.
    pub fn carry_over(&mut self, new_grid: &Grid, new_position: impl Fn(IVec2) -> IVec2) {
        for states in [&mut self.openness, &mut self.goals] {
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

/// Whether the player is in the door's cell, and has its panel on them or behind them.
fn has_reached_panel(grid: &Grid, door: IVec2, player: Pose, direction: DVec2) -> bool {
    if door != player.cell() {
        return false;
    }
    let is_behind = (door.as_dvec2() + 0.5 - player.position).dot(direction) < 0.0;
    is_behind || Obstacle::door(grid, door).touches_body_at(player.position)
}
