//! The positions of one gamepad's sticks and triggers.

use glam::DVec2;

use crate::app::PadAxis;
use crate::app::keymap::PadButton;
use crate::format::geometry::Compass;

/// A worn stick rests up to this far from its middle, and some never quite reach the rim.
const DEAD_ZONE: f64 = 0.22;
const RIM: f64 = 0.95;
/// The thresholds for a trigger, or a stick in a menu. They differ so that jitter does not count as a press.
const PRESSED_FROM: f64 = 0.6;
const RELEASED_BELOW: f64 = 0.35;

/// A threshold that a movement along an axis has crossed.
pub enum Crossing {
    TriggerPulled(PadButton),
    TriggerReleased(PadButton),
    /// The left stick has left its middle.
    StickPushed(Compass),
    StickReleased,
}

#[derive(Default)]
pub struct Pad {
    left_stick: DVec2,
    right_stick: DVec2,
    pulled_triggers: Vec<PadButton>,
    pushed_towards: Option<Compass>,
}

impl Pad {
    /// The left stick and the right one, each no longer than 1.
    pub fn sticks(&self) -> [DVec2; 2] {
        [self.left_stick, self.right_stick].map(without_dead_zone)
    }

    pub fn move_axis(&mut self, axis: PadAxis, value: f64) -> Option<Crossing> {
        match axis {
            PadAxis::LeftX => self.left_stick.x = value,
            PadAxis::LeftY => self.left_stick.y = value,
            PadAxis::RightX => self.right_stick.x = value,
            PadAxis::RightY => self.right_stick.y = value,
            PadAxis::Trigger(trigger) => return self.move_trigger(trigger, value),
        }
        self.follow_the_left_stick()
    }

    fn move_trigger(&mut self, trigger: PadButton, value: f64) -> Option<Crossing> {
        let was_pulled = self.pulled_triggers.contains(&trigger);
        if !was_pulled && value >= PRESSED_FROM {
            self.pulled_triggers.push(trigger);
            return Some(Crossing::TriggerPulled(trigger));
        }
        if was_pulled && value < RELEASED_BELOW {
            self.pulled_triggers.retain(|&other| other != trigger);
            return Some(Crossing::TriggerReleased(trigger));
        }
        None
    }

    fn follow_the_left_stick(&mut self) -> Option<Crossing> {
        let stick = self.left_stick;
        let reach_towards = |direction: Compass| stick.dot(direction.step().as_dvec2());
        let was_pushed = self.pushed_towards.is_some();
        if self.pushed_towards.is_some_and(|direction| reach_towards(direction) >= RELEASED_BELOW) {
            return None;
        }
        self.pushed_towards =
            Compass::ALL.into_iter().find(|&direction| reach_towards(direction) >= PRESSED_FROM);
        match self.pushed_towards {
            Some(direction) => Some(Crossing::StickPushed(direction)),
            None if was_pushed => Some(Crossing::StickReleased),
            None => None,
        }
    }
}

/// The zone is round, so that a push keeps its direction, and the strength starts from 0 at its edge.
fn without_dead_zone(stick: DVec2) -> DVec2 {
    let strength = ((stick.length() - DEAD_ZONE) / (RIM - DEAD_ZONE)).clamp(0.0, 1.0);
    stick.normalize_or_zero() * strength
}
