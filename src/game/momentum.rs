//! The weight of the player's body: it takes a moment to reach full speed, and a moment to stop.

use glam::DVec2;

/// This share of the speed follows the controls at once, so that the very first frame shows a step.
const IMMEDIATE_SHARE: f64 = 0.5;
/// The rest follows at this rate, in cells a second each second. A walk is then at full speed in 0.15 s.
const ACCELERATION: f64 = 20.0;

/// Its vectors go ahead and to the right of the player, so that a turn never skids.
#[derive(Default)]
pub struct Momentum {
    lagging_velocity: DVec2,
}

impl Momentum {
    pub fn is_spent(&self) -> bool {
        self.lagging_velocity == DVec2::ZERO
    }

    /// Gives how far the body moves. The sum is exact, so it does not matter how the time is cut into frames.
    pub fn advance(&mut self, wanted_velocity: DVec2, seconds: f64) -> DVec2 {
        let start = self.lagging_velocity;
        let end = start.move_towards(wanted_velocity, ACCELERATION * seconds);
        self.lagging_velocity = end;
        let seconds_of_change = start.distance(end) / ACCELERATION;
        let lagging_motion = start.midpoint(end) * seconds_of_change + end * (seconds - seconds_of_change);
        lagging_motion.lerp(wanted_velocity * seconds, IMMEDIATE_SHARE)
    }
}
