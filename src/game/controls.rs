//! What the player asks for with the keys that are held, and with the sticks of a gamepad.

use glam::DVec2;

const WALKING_CELLS_A_SECOND: f64 = 3.0;
const RUNNING_FACTOR: f64 = 1.8;
const TURNING_RADIANS_A_SECOND: f64 = 2.5;
const TILTING_RADIANS_A_SECOND: f64 = 1.0;

/// Each direction goes up to 1, and down to -1 for the opposite way. A sensitive stick can turn faster than that.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub forward: f64,
    pub right: f64,
    /// A positive turn is clockwise.
    pub turn: f64,
    /// A positive tilt looks up.
    pub tilt: f64,
    pub is_running: bool,
    /// While editing, the player walks through doors and leaves items where they are, and the clock stops.
    pub is_editing: bool,
}

impl Controls {
    pub fn are_moving(self) -> bool {
        self.forward != 0.0 || self.right != 0.0 || self.turn != 0.0 || self.tilt != 0.0
    }

    /// The velocity, in cells a second, ahead and to the right. A diagonal is no faster.
    pub(super) fn velocity(self) -> DVec2 {
        let direction = DVec2::new(self.forward, self.right).clamp_length_max(1.0);
        let factor = if self.is_running { RUNNING_FACTOR } else { 1.0 };
        direction * (WALKING_CELLS_A_SECOND * factor)
    }

    pub(super) fn radians_a_second(self) -> f64 {
        self.turn * TURNING_RADIANS_A_SECOND
    }

    pub(super) fn upward_radians_a_second(self) -> f64 {
        self.tilt * TILTING_RADIANS_A_SECOND
    }
}
