//! Doors slide open and shut, and stay as they are left.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use super::body::Obstacle;
use crate::cub::{DoorShape, Grid, Role};
use crate::geometry::Pose;

const SECONDS_TO_OPEN: f64 = 0.5;
/// To the door's cell, so about two cells to its panel.
const REACH: f64 = 1.8;

#[derive(Default)]
pub struct Doors {
    /// From 0 to 1, for each door that is not shut.
    pub open: HashMap<IVec2, f64>,
    /// Where each moving door is bound: 0 or 1.
    moving: HashMap<IVec2, f64>,
}

impl Doors {
    pub fn is_open(&self, door: IVec2) -> bool {
        self.open.get(&door) == Some(&1.0) && !self.moving.contains_key(&door)
    }

    pub fn are_moving(&self) -> bool {
        !self.moving.is_empty()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.moving.retain(|door, goal| {
            let (open, most) = (self.open.entry(*door).or_default(), seconds / SECONDS_TO_OPEN);
            *open = goal.clamp(*open - most, *open + most);
            open != goal
        });
    }

    /// Works the nearest door ahead, unless that would shut it on the player.
    pub fn toggle(&mut self, grid: &Grid, pose: Pose) {
        let Some(door) = self.ahead(grid, pose) else { return };
        let is_opening = self.moving.get(&door).map_or(self.is_open(door), |&goal| goal == 1.0);
        if !is_opening || !panel(grid, door).touches(pose.position) {
            self.moving.insert(door, if is_opening { 0.0 } else { 1.0 });
        }
    }

    /// Straight ahead, or else a little to either side, and not through a wall.
    pub fn ahead(&self, grid: &Grid, pose: Pose) -> Option<IVec2> {
        [0.0, 0.2, -0.2, 0.4, -0.4].into_iter().find_map(|aside| {
            let direction = DVec2::from_angle(aside).rotate(pose.direction());
            let points = (1..=90).map(|step| pose.position + direction * (REACH * f64::from(step) / 90.0));
            let mut cells =
                points.map(|point| point.floor().as_ivec2()).take_while(|&cell| grid.role(cell).has_floor());
            let is_ahead = |cell: IVec2| {
                let is_passed = (cell.as_dvec2() + 0.5 - pose.position).dot(direction) < 0.0;
                cell != pose.cell() || !is_passed && !panel(grid, cell).touches(pose.position)
            };
            cells.find(|&cell| grid.role(cell) == Role::Door && is_ahead(cell))
        })
    }

    /// Opens at once any door that the player stands in.
    pub fn make_room(&mut self, grid: &Grid, position: DVec2) {
        for step in (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1)) {
            let door = position.floor().as_ivec2() + step;
            if grid.role(door) == Role::Door && panel(grid, door).touches(position) {
                self.moving.remove(&door);
                self.open.insert(door, 1.0);
            }
        }
    }

    /// Moves each door's state to its new cell, or drops it.
    pub fn carry_over(&mut self, new_cell: impl Fn(IVec2) -> Option<IVec2>) {
        for states in [&mut self.open, &mut self.moving] {
            *states = states.iter().filter_map(|(&door, &state)| Some((new_cell(door)?, state))).collect();
        }
    }
}

/// What a door blocks until it is fully open.
pub fn panel(grid: &Grid, door: IVec2) -> Obstacle {
    let Obstacle(low, high) = Obstacle::whole(door);
    let margin = match grid.door_shape(door) {
        DoorShape::WestToEast => DVec2::new(0.0, 0.45),
        DoorShape::NorthToSouth => DVec2::new(0.45, 0.0),
        DoorShape::Loose => DVec2::ZERO,
    };
    Obstacle(low + margin, high - margin)
}
