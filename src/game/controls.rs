//! What the player asks for with the keys that are held.

use glam::DVec2;

const WALKING_CELLS_A_SECOND: f64 = 3.0;
const RUNNING_FACTOR: f64 = 1.8;
const TURNING_RADIANS_A_SECOND: f64 = 2.5;

/// Each direction is 1, 0, or -1 for the opposite way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub forward: f64,
    pub right: f64,
    /// A positive turn is clockwise.
    pub turn: f64,
    pub is_running: bool,
    /// While editing, the player walks through doors and leaves items where they are, and the clock stops.
    pub is_editing: bool,
}

impl Controls {
    pub fn are_moving(self) -> bool {
        self.forward != 0.0 || self.right != 0.0 || self.turn != 0.0
    }

    /// The velocity, in cells a second, of a player who faces this way. A diagonal is no faster.
    pub(super) fn velocity(self, facing: DVec2) -> DVec2 {
        let direction = (facing * self.forward + facing.perp() * self.right).normalize_or_zero();
        let factor = if self.is_running { RUNNING_FACTOR } else { 1.0 };
        direction * (WALKING_CELLS_A_SECOND * factor)
    }

    pub(super) fn radians_a_second(self) -> f64 {
        self.turn * TURNING_RADIANS_A_SECOND
    }
}
