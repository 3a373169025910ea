//! Collisions. The player is a disc that slides along obstacles.

use glam::{DVec2, IVec2};

use crate::format::cub::{DoorShape, Grid};

/// Under half a cell, so the player fits in a corridor, and over 0, so they cannot pass between diagonal walls.
const RADIUS: f64 = 0.25;
/// Well under the radius, so that one step cannot move the centre into an obstacle.
const MAX_STEP: f64 = 0.1;
/// Allows for rounding, so that a body pushed out of an obstacle no longer touches it.
const TOLERANCE: f64 = 1e-9;
/// The gap between a door's panel and each side of its cell that is parallel to it.
const DOOR_MARGIN: f64 = 0.45;

/// The cells that a body can touch. Sides come first, or the next cell's corner would catch it along a flat wall.
pub const CELLS_IN_REACH: [IVec2; 9] = [
    IVec2::new(0, 0),
    IVec2::new(1, 0),
    IVec2::new(-1, 0),
    IVec2::new(0, 1),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(1, -1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
];

/// A box that the body cannot enter, as seen from above.
#[derive(Clone, Copy)]
pub struct Obstacle {
    min: DVec2,
    max: DVec2,
}

impl Obstacle {
    pub fn whole_cell(cell: IVec2) -> Self {
        Self { min: cell.as_dvec2(), max: cell.as_dvec2() + 1.0 }
    }

    /// The area that a door blocks until it is fully open.
    pub fn door(grid: &Grid, cell: IVec2) -> Self {
        if grid.kind(cell).behavior.secret {
            return Self::whole_cell(cell);
        }
        let margin = match grid.door_shape(cell) {
            DoorShape::WestToEast => DVec2::new(0.0, DOOR_MARGIN),
            DoorShape::NorthToSouth => DVec2::new(DOOR_MARGIN, 0.0),
            DoorShape::Loose => DVec2::ZERO,
        };
        let whole_cell = Self::whole_cell(cell);
        Self { min: whole_cell.min + margin, max: whole_cell.max - margin }
    }

    pub fn touches_body_at(self, position: DVec2) -> bool {
        position.distance(self.nearest_point(position)) < RADIUS - TOLERANCE
    }

    fn nearest_point(self, position: DVec2) -> DVec2 {
        position.clamp(self.min, self.max)
    }

    /// Returns the nearest position outside the obstacle, or `None` if the body's centre is inside it.
    fn push_out(self, position: DVec2) -> Option<DVec2> {
        let nearest_point = self.nearest_point(position);
        let away = (position - nearest_point).try_normalize()?;
        Some(nearest_point + away * RADIUS)
    }
}

/// Splits a motion into steps that are short enough for `take_step`.
pub fn short_steps(motion: DVec2) -> impl Iterator<Item = DVec2> {
    let step_count = (motion.length() / MAX_STEP).ceil();
    std::iter::repeat_n(motion / step_count, step_count as usize)
}

/// Returns where the body is after the step.
pub fn take_step(start: DVec2, step: DVec2, obstacle_in: impl Fn(IVec2) -> Option<Obstacle>) -> DVec2 {
    let mut end = start + step;
    let cell = end.floor().as_ivec2();
    for offset in CELLS_IN_REACH {
        if let Some(obstacle) = obstacle_in(cell + offset)
            && obstacle.touches_body_at(end)
        {
            // Only a pose from the command line can start so near an obstacle that one step goes inside it.
            end = obstacle.push_out(end).unwrap_or(start);
        }
    }
    end
}
