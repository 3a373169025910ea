//! Inertia: the player takes a moment to reach full speed, and a moment to stop.

use glam::DVec2;

/// The fraction of the speed that follows the controls instantly, so that the first frame already shows movement.
const IMMEDIATE_FRACTION: f64 = 0.5;
/// The acceleration of the rest, in cells per second squared. Walking reaches full speed in 0.15 s.
const ACCELERATION: f64 = 20.0;

/// The player's inertia. Vectors are (forward, right) relative to the player, so turning never causes a skid.
#[derive(Default)]
pub struct Momentum {
    lagging_velocity: DVec2,
}

impl Momentum {
    pub fn is_zero(&self) -> bool {
        self.lagging_velocity == DVec2::ZERO
    }

    /// Returns how far the player moves. The integration is exact, so the result does not depend on the frame rate.
    pub fn advance(&mut self, wanted_velocity: DVec2, seconds: f64) -> DVec2 {
        let start = self.lagging_velocity;
        let end = start.move_towards(wanted_velocity, ACCELERATION * seconds);
        self.lagging_velocity = end;
        let seconds_of_change = start.distance(end) / ACCELERATION;
        let lagging_motion = start.midpoint(end) * seconds_of_change + end * (seconds - seconds_of_change);
        lagging_motion.lerp(wanted_velocity * seconds, IMMEDIATE_FRACTION)
    }
}
