//! The player's input, from held keys and gamepad sticks.

use glam::DVec2;

pub(super) const WALK_CELLS_PER_SECOND: f64 = 3.0;
const RUNNING_FACTOR: f64 = 1.8;
pub(super) const TURN_RADIANS_PER_SECOND: f64 = 2.5;
const TILT_RADIANS_PER_SECOND: f64 = 1.0;

/// Movement input. Each axis goes from -1 to 1, but `turn` can exceed that with a sensitive stick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub forward: f64,
    pub right: f64,
    /// Positive is clockwise.
    pub turn: f64,
    /// Positive is up.
    pub tilt: f64,
    pub is_running: bool,
    /// While editing, the player walks through doors and does not collect items, and the clock stops.
    pub is_editing: bool,
}

impl Controls {
    pub fn are_moving(self) -> bool {
        self.forward != 0.0 || self.right != 0.0 || self.turn != 0.0 || self.tilt != 0.0
    }

    /// The velocity in cells per second, as (forward, right). Moving diagonally is not faster.
    pub(super) fn velocity(self) -> DVec2 {
        let direction = DVec2::new(self.forward, self.right).clamp_length_max(1.0);
        let factor = if self.is_running { RUNNING_FACTOR } else { 1.0 };
        direction * (WALK_CELLS_PER_SECOND * factor)
    }

    pub(super) fn turn_speed(self) -> f64 {
        self.turn * TURN_RADIANS_PER_SECOND
    }

    pub(super) fn tilt_speed(self) -> f64 {
        self.tilt * TILT_RADIANS_PER_SECOND
    }
}
