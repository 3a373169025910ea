//! Advances the world, and reacts to what happens there.

use std::mem;
use std::time::Duration;

use super::context::Context;
use super::event::Event;
use super::screens::menus;
use super::{App, View};
use crate::engine::game::{Controls, What};
use crate::level::project::Minimap;

impl App {
    /// What the keys, the gamepads and a thumb ask for together.
    pub(super) fn controls(&self) -> Controls {
        let keys = self.held_keys.controls(self.context.modifiers, self.context.view);
        let pads = self.gamepads.controls(self.context.settings.preferences);
        let thumb = self.thumbs.controls();
        Controls {
            forward: keys.forward + pads.forward + thumb.forward,
            right: keys.right + pads.right + thumb.right,
            turn: keys.turn + pads.turn,
            tilt: pads.tilt,
            is_running: keys.is_running || pads.is_running || thumb.is_running,
            is_editing: keys.is_editing,
        }
    }

    pub(super) fn advance_world(&mut self, elapsed: Duration, controls: Controls) {
        let controls = self.steer(elapsed, controls);
        let mut happenings = mem::take(&mut self.happenings);
        happenings.extend(self.context.shown.world.advance(elapsed, controls));
        self.play_sounds_of(&happenings);
        // A frame in which the player only walks must not allocate.
        if happenings.iter().any(|happening| happening.what != What::Footstep) {
            self.context.announce(Event::Happened(happenings.clone()));
        }
        if let Some(win) = happenings.iter().find(|happening| happening.what == What::Won) {
            self.context.autopilot = None;
            menus::show_card(win.cell, &mut self.context);
        }
        happenings.clear();
        self.happenings = happenings;
    }

    /// The autopilot's controls, until the player uses their own.
    fn steer(&mut self, elapsed: Duration, own_controls: Controls) -> Controls {
        let Context { autopilot, shown, .. } = &mut self.context;
        let is_left_alone = !own_controls.are_moving() && !own_controls.is_editing;
        let next_move =
            autopilot.as_mut().filter(|_| is_left_alone).and_then(|it| it.steer(&shown.world, elapsed));
        let Some(next_move) = next_move else {
            *autopilot = None;
            return own_controls;
        };
        if next_move.uses {
            shown.world.use_what_is_ahead();
        }
        next_move.controls
    }

    /// Marks what is drawn as seen. Call it for each frame.
    pub(super) fn explore(&mut self) {
        if self.context.view == View::Playing && self.world().level().setup.minimap == Minimap::Explored {
            let camera = self.context.camera(self.context.frame_size);
            self.context.shown.world.explore(&camera);
        }
    }
}
