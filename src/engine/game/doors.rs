//! Sliding doors. They stay open or closed until the player uses them again.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use super::body::{CELLS_IN_REACH, Obstacle};
use crate::format::cub::{Grid, Role};

const SECONDS_TO_OPEN: f64 = 0.5;
const CLOSED: f64 = 0.0;
const FULLY_OPEN: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorState {
    /// From 0 (closed) to 1 (open).
    pub openness: f64,
    pub is_moving: bool,
    /// Whether the door is opening, or would open if used.
    pub opens: bool,
}

impl DoorState {
    pub fn is_shut_or_shutting(self) -> bool {
        if self.is_moving { !self.opens } else { self.opens }
    }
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

    pub fn is_open_or_opening(&self, door: IVec2) -> bool {
        !self.state_of(door).is_shut_or_shutting()
    }

    pub fn was_ever_opened(&self, door: IVec2) -> bool {
        self.openness.contains_key(&door) || self.targets.contains_key(&door)
    }

    pub fn state_of(&self, door: IVec2) -> DoorState {
        let openness = self.openness.get(&door).copied().unwrap_or(CLOSED);
        let target = self.targets.get(&door);
        let opens = target.map_or(openness != FULLY_OPEN, |&target| target == FULLY_OPEN);
        DoorState { openness, is_moving: target.is_some(), opens }
    }

    pub fn advance(&mut self, seconds: f64) {
        let max_change = seconds / SECONDS_TO_OPEN;
        for (&door, &target) in &self.targets {
            let openness = self.openness.entry(door).or_insert(CLOSED);
            *openness = target.clamp(*openness - max_change, *openness + max_change);
        }
        self.targets.retain(|door, target| self.openness[door] != *target);
    }

    pub fn open(&mut self, door: IVec2) {
        self.targets.insert(door, FULLY_OPEN);
    }

    /// Starts to shut the door, unless it would shut on the player. Returns whether it does.
    pub fn shut(&mut self, grid: &Grid, door: IVec2, player: DVec2) -> bool {
        if Obstacle::door(grid, door).touches_body_at(player) {
            return false;
        }
        self.targets.insert(door, CLOSED);
        true
    }

    /// Makes the chosen doors as they were at the start.
    pub fn reset(&mut self, is_chosen: impl Fn(IVec2) -> bool) {
        self.openness.retain(|&door, _| !is_chosen(door));
        self.targets.retain(|&door, _| !is_chosen(door));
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
