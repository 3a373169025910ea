//! Draws a frame, and works out when the next is due.

use std::time::Duration;

use super::keymap::Device;
use super::overlay::Canvas;
use super::{App, View};
use crate::engine::render::Frame;

impl App {
    /// The frame must be of the size last given by `Input::Resize`.
    pub fn draw(&mut self, frame: &mut Frame) {
        self.context.notices.remove_expired();
        match self.context.viewpoint {
            // Light that came in over several frames would flicker while a colour is dragged.
            Some(pose) => self.context.shown.world.finish_light_around(pose.position),
            None => self.context.shown.world.update_light(),
        }
        self.explore();
        self.screens.draw(frame, &mut self.renderer, self.statistics, &mut self.context);
        if self.context.keymap.device() == Device::Touch && !self.screens.has_overlay() {
            self.thumbs.draw(&mut Canvas::new(frame, &mut self.screens.kit.font));
        }
        self.redraw_at = self.next_change();
    }

    /// When the picture will next differ, if nothing else happens.
    fn next_change(&self) -> Option<Duration> {
        let now = self.context.now;
        let is_flashing = !self.context.shown.flash(now).cells.is_empty();
        if is_flashing || !self.world().is_light_finished() || (self.is_running() && self.is_moving()) {
            return Some(now);
        }
        let changes = [
            self.next_change_of_the_world().map(|wait| now + wait),
            self.screens.next_change(&self.context),
            self.context.notices.next_expiry(),
            self.gamepads.next_repeat(),
            self.context.link.next_change(now),
        ];
        changes.into_iter().flatten().min()
    }

    /// How long it is until an animation in view or the level's clock moves on.
    fn next_change_of_the_world(&self) -> Option<Duration> {
        let world = self.world();
        if !self.is_running() || world.player().is_none() {
            return None;
        }
        let animation = self.renderer.next_change(&world.scene());
        if self.context.view == View::Editing || !world.is_clock_running() {
            return animation;
        }
        let next_second = Duration::from_secs(1) - Duration::new(0, world.progress().clock.subsec_nanos());
        Some(next_second.min(animation.unwrap_or(Duration::MAX)))
    }

    /// Asks for a frame as soon as possible.
    pub fn redraw(&mut self) {
        self.redraw_at = Some(self.context.now);
    }

    /// When a frame is next worth drawing, if nothing else happens.
    pub fn redraw_at(&self) -> Option<Duration> {
        self.redraw_at
    }
}
