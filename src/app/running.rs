//! Lets time pass in the world, and follows up what the player has found there.

use std::mem;
use std::time::Duration;

use super::event::Event;
use super::screens::menus;
use super::{App, View};
use crate::engine::game::{Controls, What};
use crate::level::project::Minimap;

impl App {
    /// What the keys and the gamepads ask for together.
    pub(super) fn controls(&self) -> Controls {
        let keys = self.held_keys.controls(self.context.modifiers, self.context.view);
        let pads = self.gamepads.controls(self.context.settings.preferences);
        Controls {
            forward: keys.forward + pads.forward,
            right: keys.right + pads.right,
            turn: keys.turn + pads.turn,
            tilt: pads.tilt,
            is_running: keys.is_running || pads.is_running,
            is_editing: keys.is_editing,
        }
    }

    pub(super) fn advance_world(&mut self, elapsed: Duration, controls: Controls) {
        let mut happenings = mem::take(&mut self.happenings);
        happenings.extend(self.context.shown.world.advance(elapsed, controls));
        self.play_sounds_of(&happenings);
        for happening in happenings.drain(..) {
            match happening.what {
                // No screen follows these, and an event would allocate.
                What::Footstep | What::DoorOpens | What::DoorShuts => {}
                What::Won => menus::show_card(happening.cell, &mut self.context),
                _ => self.context.announce(Event::Happened(happening)),
            }
        }
        self.happenings = happenings;
    }

    /// What is drawn has been seen, so this goes with each frame.
    pub(super) fn explore(&mut self) {
        if self.context.view == View::Playing && self.world().level().setup.minimap == Minimap::Explored {
            let camera = self.context.camera(self.context.frame_size);
            self.context.shown.world.explore(&camera);
        }
    }
}
