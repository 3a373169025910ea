//! The second half of a double click must not land on whatever the first half has opened or uncovered.

use std::time::Duration;

use glam::IVec2;

const MAX_INTERVAL: Duration = Duration::from_millis(500);
const MAX_DISTANCE_IN_PIXELS: i32 = 6;

#[derive(Default)]
pub(super) struct DoubleClickGuard {
    last_press: Option<(Duration, IVec2)>,
    has_the_top_screen_changed: bool,
}

impl DoubleClickGuard {
    pub fn on_top_screen_changed(&mut self) {
        self.has_the_top_screen_changed = true;
    }

    pub fn on_key(&mut self) {
        self.last_press = None;
    }

    /// Returns whether the press counts.
    pub fn accept_press(&mut self, now: Duration, pixel: IVec2) -> bool {
        let is_a_second_click = self.last_press.is_some_and(|(time, last_pixel)| {
            now < time + MAX_INTERVAL && (pixel - last_pixel).abs().max_element() <= MAX_DISTANCE_IN_PIXELS
        });
        if is_a_second_click && self.has_the_top_screen_changed {
            return false;
        }
        *self = Self { last_press: Some((now, pixel)), has_the_top_screen_changed: false };
        true
    }
}
