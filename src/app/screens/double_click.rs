//! The second half of a double click must not land on whatever the first half has opened or uncovered.

use std::time::Duration;

use glam::IVec2;

const LONGEST_PAUSE: Duration = Duration::from_millis(500);
const FARTHEST_SLIP_IN_PIXELS: i32 = 6;

#[derive(Default)]
pub(super) struct DoubleClickGuard {
    last_press: Option<(Duration, IVec2)>,
    has_the_top_screen_changed: bool,
}

impl DoubleClickGuard {
    pub fn note_another_top_screen(&mut self) {
        self.has_the_top_screen_changed = true;
    }

    pub fn note_a_key(&mut self) {
        self.last_press = None;
    }

    /// Gives whether the press counts.
    pub fn admit_press(&mut self, now: Duration, pixel: IVec2) -> bool {
        let is_a_second_click = self.last_press.is_some_and(|(time, last_pixel)| {
            now < time + LONGEST_PAUSE && (pixel - last_pixel).abs().max_element() <= FARTHEST_SLIP_IN_PIXELS
        });
        if is_a_second_click && self.has_the_top_screen_changed {
            return false;
        }
        *self = Self { last_press: Some((now, pixel)), has_the_top_screen_changed: false };
        true
    }
}
